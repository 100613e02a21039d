<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { isApplicable, isHardConstraint, type Constraint } from '../../../../domain/constraints.ts';
  import Button from '../../../components/Button.svelte';
  import { engine } from '../../../services/engine.svelte.ts';
  import { selectedKind } from '../../../services/selected-kind.ts';
  import { formatConstraintLabel, getSearchableAttributes } from '../format-constraints.ts';

  interface Props {
    constraints: Constraint[];
    /** Lets the user make a constraint soft. */
    allowSoft?: boolean;
    onchange: (next: Constraint[]) => void;
    /** A list item that precedes the constraints. */
    leadingChip?: Snippet;
  }

  const { constraints, allowSoft = false, onchange, leadingChip }: Props = $props();
  let editedIndex = $state(-1);

  function replaceEditedConstraint(replacement: Constraint): void {
    onchange(constraints.with(editedIndex, replacement));
    editedIndex = -1;
  }
</script>

{#if constraints.length > 0 || leadingChip}
  <ul class="plain-list cluster" aria-label="Requirements">
    {@render leadingChip?.()}
    {#each constraints as constraint, index (index)}
      {const text = $derived(formatConstraintLabel(constraint))}
      <li class={['removable', { 'soft-constraint': !isHardConstraint(constraint) }]}>
        <button type="button" class="edit" aria-haspopup="dialog" title="Change" onclick={() => (editedIndex = index)}>
          {text}
          {#if !isHardConstraint(constraint)}<span class="muted">· wish</span>{/if}
          {#if constraint.rule}<span class="muted">· {constraint.rule}</span>{/if}
          {#if !isApplicable(constraint, getSearchableAttributes())}<span class="muted">
              · {isApplicable(constraint, engine.attributes)
                ? `not used: unknown for ${selectedKind.vocabulary.items}`
                : 'not known in this catalog'}
            </span>{/if}
          <Pencil size={12} />
        </button>
        <Button
          small
          variant="quiet"
          icon={X}
          label="Remove {text}"
          onclick={() => onchange(constraints.toSpliced(index, 1))}
        />
      </li>
    {/each}
  </ul>
{/if}

{#if editedIndex >= 0 && editedIndex < constraints.length}
  {#await import('./ConstraintDialog.svelte') then { default: ConstraintDialog }}
    <ConstraintDialog
      constraint={constraints[editedIndex]}
      {allowSoft}
      onapply={replaceEditedConstraint}
      onclose={() => (editedIndex = -1)}
    />
  {/await}
{/if}

<style>
  .soft-constraint {
    border-style: dashed;
  }

  .muted {
    font-weight: 400;
  }

  .edit {
    align-self: stretch;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    text-align: start;

    &:hover {
      text-decoration: underline;
    }

    :global(svg) {
      display: inline;
      margin-inline-start: 0.125rem;
      color: var(--muted);
    }
  }
</style>
