<!-- @component One select for each facet that has a value in the library. -->
<script lang="ts">
  import Field from '../../components/Field.svelte';
  import { capitalizeFirst } from '../../services/format.ts';
  import { library } from '../../services/library-instance.ts';
  import { FACET_NAMES, type EntryFacets, type FacetName, type FacetSelection } from './entry-facets.ts';
  import { formatFacetValue } from './format-facet.ts';

  interface Props {
    facets: EntryFacets;
    selection: FacetSelection;
    onchange: (selection: FacetSelection) => void;
  }

  const { facets, selection, onchange }: Props = $props();
  const collator = new Intl.Collator('en');

  function listSortedValues(facet: FacetName): string[] {
    const isNumeric = facet === 'decade' || facet === 'stars';
    return facets
      .listValues(library.entries, facet)
      .sort(isNumeric ? (a, b) => Number(b) - Number(a) : collator.compare);
  }
</script>

<div role="group" aria-label="Filters">
  {#each FACET_NAMES as facet (facet)}
    {const values = $derived(listSortedValues(facet))}
    {const selectedValue = $derived(selection[facet] ?? '')}
    {#if selectedValue || values.length > (facet === 'kind' ? 1 : 0)}
      <Field label={capitalizeFirst(facet)}>
        <select bind:value={() => selectedValue, (value) => onchange({ [facet]: value })}>
          <option value="">Any</option>
          {#each !selectedValue || values.includes(selectedValue) ? values : [selectedValue, ...values] as value (value)}
            <option {value}>{formatFacetValue(facet, value)}</option>
          {/each}
        </select>
      </Field>
    {/if}
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(8rem, 1fr));
    gap: var(--space-3);
  }

  select {
    width: 100%;
  }
</style>
