<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import { mergeConstraints } from '../../../../domain/constraints.ts';
  import Button from '../../../components/Button.svelte';
  import { LiveQuery } from '../../../services/live-query.svelte.ts';
  import { searchClient } from '../search-records.ts';
  import { isLabelSelected, toggleLabel, type FacetProps } from './facet-selection.ts';
  import OptionRow from './OptionRow.svelte';

  const { attribute, facet, query, onchange }: FacetProps = $props();
  const { name } = $derived(attribute);
  const { constraints } = $derived(query);
  let inputText = $state('');
  const text = $derived(inputText.trim());

  const matchingOptions = new LiveQuery(() => (text ? searchClient.searchValues(query, name, text) : undefined));
  const options = $derived(
    (matchingOptions.value ?? facet.options).flatMap(({ constraint, count }) =>
      constraint.kind === 'labels' ? { label: constraint.labels[0], count } : [],
    ),
  );

  function addSubstringConstraint(): void {
    onchange(mergeConstraints(constraints, [{ kind: 'text', attribute: name, text }]));
    inputText = '';
  }
</script>

{#if facet.isTruncated || inputText}
  <input
    type="search"
    aria-label="Search {attribute.label}"
    placeholder="Search"
    maxlength="200"
    bind:value={inputText}
  />
{/if}
<ul class="plain-list">
  {#each options as { label, count } (label)}
    <OptionRow
      text={label}
      {count}
      maxCount={options[0].count}
      isSelected={isLabelSelected(constraints, name, label, false)}
      onclick={() => onchange(toggleLabel(constraints, attribute, label, false))}
    >
      <Button
        small
        variant="quiet"
        icon={Ban}
        label="Leave out {label}"
        aria-pressed={isLabelSelected(constraints, name, label, true)}
        onclick={() => onchange(toggleLabel(constraints, attribute, label, true))}
      />
    </OptionRow>
  {:else}
    <li class="small muted">None among the matches.</li>
  {/each}
</ul>
{#if text && options.length > 1}<Button small onclick={addSubstringConstraint}>Any that has “{text}”</Button>{/if}
