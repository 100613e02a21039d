<!-- @component Edits the value and weight of one constraint, or negates it. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { getConstraintAttribute } from '../../../../domain/constraint-text.ts';
  import { isYear } from '../../../../domain/number-text.ts';
  import type { Constraint } from '../../../../domain/constraints.ts';
  import { negateConstraint } from '../../../../domain/negate-constraint.ts';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import Field from '../../../components/Field.svelte';
  import { engine } from '../../../services/engine.svelte.ts';
  import { formatConstraintLabel } from '../format-constraints.ts';
  import LabelPicker from './LabelPicker.svelte';
  import { parseBounds } from './parse-bounds.ts';

  const WEIGHT_OPTIONS = [
    { weight: undefined, label: 'Must' },
    { weight: 4, label: 'Strong wish' },
    { weight: 2, label: 'Wish' },
    { weight: 1, label: 'Slight wish' },
  ];
  const ALTERNATIVE_SEPARATOR = ' or ';

  interface Props {
    constraint: Constraint;
    allowSoft: boolean;
    onapply: (replacement: Constraint) => void;
    onclose: () => void;
  }

  const { allowSoft, onapply, onclose, ...props }: Props = $props();
  const original = untrack(() => $state.snapshot(props.constraint));
  const attribute = getConstraintAttribute(original, engine.attributes);
  const range = original.kind === 'range' ? original : undefined;
  const [lowerKey, upperKey] = [
    range?.above === undefined ? 'min' : 'above',
    range?.below === undefined ? 'max' : 'below',
  ] as const;
  const boundLabels = isYear(attribute)
    ? { min: 'From', above: 'After', max: 'Until', below: 'Before' }
    : { min: 'At least', above: 'Over', max: 'At most', below: 'Under' };

  let weight = $state(original.weight);
  let labels = $state.raw(original.kind === 'labels' ? original.labels : []);
  let text = $state(
    original.kind === 'text' ? [original.text, ...(original.otherTexts ?? [])].join(ALTERNATIVE_SEPARATOR) : '',
  );
  let km = $state(original.kind === 'near' ? original.km : 0);
  let lowerText = $state(String(range?.[lowerKey] ?? ''));
  let upperText = $state(String(range?.[upperKey] ?? ''));
  const bounds = $derived(parseBounds([lowerText, upperText], attribute));

  /** Returns undefined if the fields hold no valid value. */
  function buildConstraint(): Constraint | undefined {
    switch (original.kind) {
      case 'labels':
        return labels.length > 0 ? { ...original, weight, labels } : undefined;
      case 'near':
        return km > 0 ? { ...original, weight, km } : undefined;
      case 'range':
        return (bounds.lower ?? bounds.upper) === undefined
          ? undefined
          : { ...original, weight, [lowerKey]: bounds.lower, [upperKey]: bounds.upper };
      case 'text': {
        const [firstText, ...otherTexts] = original.otherTexts
          ? text.trim().split(ALTERNATIVE_SEPARATOR)
          : [text.trim()];
        return firstText
          ? { ...original, weight, text: firstText, ...(original.otherTexts && { otherTexts }) }
          : undefined;
      }
    }
  }

  const draft = $derived(buildConstraint());
  const negation = $derived(draft && negateConstraint(draft));

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (draft) onapply(draft);
  }
</script>

<Dialog title={formatConstraintLabel(original)} {onclose}>
  <form class="stack" onsubmit={handleSubmit}>
    {#if original.kind === 'labels'}
      <LabelPicker {attribute} bind:labels />
    {:else if original.kind === 'text'}
      <Field label="Words"><input maxlength="200" bind:value={text} /></Field>
    {:else if original.kind === 'near'}
      <Field label="Distance in km"><input type="number" min="0" step="any" bind:value={km} /></Field>
    {:else}
      <div class="bounds">
        <Field label={boundLabels[lowerKey]}>
          <input placeholder={attribute.unit} maxlength="40" bind:value={lowerText} />
        </Field>
        <Field label={boundLabels[upperKey]}>
          <input placeholder={attribute.unit} maxlength="40" bind:value={upperText} />
        </Field>
      </div>
      {#if bounds.error}<p class="small" role="alert">{bounds.error}</p>{/if}
    {/if}
    {#if allowSoft}
      <Field label="How much it matters" hint="A wish changes the order, and leaves nothing out.">
        <select bind:value={weight}>
          {#each WEIGHT_OPTIONS as option (option.label)}<option value={option.weight}>{option.label}</option>{/each}
        </select>
      </Field>
    {/if}
    <div class="cluster spread">
      {#if negation}
        <Button onclick={() => onapply(negation)}>The opposite: {formatConstraintLabel(negation)}</Button>
      {/if}
      <Button type="submit" variant="primary" disabled={!draft}>Apply</Button>
    </div>
  </form>
</Dialog>

<style>
  .bounds {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-2);
  }

  [role='alert'] {
    color: var(--danger);
  }
</style>
