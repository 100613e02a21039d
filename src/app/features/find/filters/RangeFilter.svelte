<script lang="ts">
  import { describeCondition } from '../../../../domain/constraint-text.ts';
  import { getConditionKey, type Constraint } from '../../../../domain/constraints.ts';
  import { capitalizeFirst } from '../../../../util/text.ts';
  import Button from '../../../components/Button.svelte';
  import Field from '../../../components/Field.svelte';
  import type { FacetProps } from './facet-selection.ts';
  import OptionRow from './OptionRow.svelte';
  import { parseBounds } from './parse-bounds.ts';

  const { attribute, facet, query, onchange }: FacetProps = $props();
  const directConstraints = $derived(
    query.constraints.filter((existing) => existing.attribute === attribute.name && existing.rule === undefined),
  );
  const maxCount = $derived(Math.max(...facet.options.map(({ count }) => count)));
  let minText = $state('');
  let maxText = $state('');
  let error = $state('');

  const isBinSelected = (bin: Constraint): boolean =>
    directConstraints.some((existing) => getConditionKey(existing) === getConditionKey(bin));

  function replaceRange(range?: Constraint): void {
    onchange([
      ...query.constraints.filter((existing) => !directConstraints.includes(existing)),
      ...(range ? [range] : []),
    ]);
  }

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const { lower: min, upper: max, error: parseError = '' } = parseBounds([minText, maxText], attribute);
    error = parseError;
    if (error || (directConstraints.length === 0 && (min ?? max) === undefined)) return;
    replaceRange((min ?? max) === undefined ? undefined : { kind: 'range', attribute: attribute.name, min, max });
  }
</script>

<ul class="plain-list">
  {#each facet.options as { constraint, count }, index (index)}
    <OptionRow
      text={capitalizeFirst(describeCondition(constraint, [attribute]))}
      {count}
      {maxCount}
      isSelected={isBinSelected(constraint)}
      onclick={() => replaceRange(isBinSelected(constraint) ? undefined : constraint)}
    />
  {/each}
</ul>
<form onsubmit={handleSubmit}>
  <Field label="At least"><input placeholder={attribute.unit} maxlength="40" bind:value={minText} /></Field>
  <Field label="At most"><input placeholder={attribute.unit} maxlength="40" bind:value={maxText} /></Field>
  <Button type="submit">Set</Button>
  {#if error}<p class="small" role="alert">{error}</p>{/if}
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) auto;
    align-items: end;
    gap: var(--space-2);
    padding-bottom: var(--space-2);
  }

  input {
    width: 100%;
  }

  p {
    grid-column: 1 / -1;
    color: var(--danger);
  }
</style>
