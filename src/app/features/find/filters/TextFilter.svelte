<script lang="ts">
  import type { AttributeInfo } from '../../../../domain/catalog.ts';
  import type { Constraint } from '../../../../domain/constraints.ts';
  import Button from '../../../components/Button.svelte';

  const { attribute, onadd }: { attribute: AttributeInfo; onadd: (added: Constraint) => void } = $props();
  let text = $state('');

  function addTextConstraint(exclude: boolean): void {
    if (text.trim()) onadd({ kind: 'text', attribute: attribute.name, text: text.trim(), exclude });
    text = '';
  }

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    addTextConstraint(false);
  }
</script>

<form class="cluster" onsubmit={handleSubmit}>
  <input aria-label="Words in {attribute.label}" placeholder="Words" maxlength="200" bind:value={text} />
  <Button small type="submit">Has them</Button>
  <Button small onclick={() => addTextConstraint(true)}>Lacks them</Button>
</form>

<style>
  form {
    padding-bottom: var(--space-2);
  }

  input {
    width: 100%;
  }
</style>
