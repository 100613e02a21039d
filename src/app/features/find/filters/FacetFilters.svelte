<!-- @component A filter for each attribute of the selected kind, with live counts. -->
<script lang="ts">
  import type { AttributeInfo } from '../../../../domain/catalog.ts';
  import { mergeConstraints, TITLE_ATTRIBUTE, USER_TAGS_ATTRIBUTE } from '../../../../domain/constraints.ts';
  import { isEstimatedPopularity } from '../../../../domain/items.ts';
  import type { Facet } from '../../../../domain/search.ts';
  import Disclosure from '../../../components/Disclosure.svelte';
  import { engine } from '../../../services/engine.svelte.ts';
  import { selectedKind } from '../../../services/selected-kind.ts';
  import type { FacetProps } from './facet-selection.ts';
  import LabelFilter from './LabelFilter.svelte';
  import RangeFilter from './RangeFilter.svelte';
  import TextFilter from './TextFilter.svelte';

  const UNLISTED_ROLES: AttributeInfo['role'][] = ['kind', 'synopsis', 'seriesNumber'];

  interface Props extends Pick<FacetProps, 'query' | 'onchange'> {
    facets: Facet[];
  }

  const { facets, query, onchange }: Props = $props();

  const attributes: AttributeInfo[] = $derived([
    ...selectedKind.attributes.filter(
      (attribute) =>
        attribute.type !== 'place' && !isEstimatedPopularity(attribute) && !UNLISTED_ROLES.includes(attribute.role),
    ),
    ...(facets.some(({ attribute }) => attribute === USER_TAGS_ATTRIBUTE.name) ? [USER_TAGS_ATTRIBUTE] : []),
    ...(engine.attributes.some(({ name }) => name === TITLE_ATTRIBUTE)
      ? []
      : [{ name: TITLE_ATTRIBUTE, label: 'Title', type: 'text' as const }]),
  ]);
</script>

<div class="filters">
  {#each attributes as attribute (attribute.name)}
    {const facet = $derived(facets.find((candidate) => candidate.attribute === attribute.name))}
    <div role="group" aria-label={attribute.label}>
      <Disclosure summary={attribute.label}>
        {#if !facet}
          <TextFilter {attribute} onadd={(added) => onchange(mergeConstraints(query.constraints, [added]))} />
        {:else if attribute.type === 'number'}
          <RangeFilter {attribute} {facet} {query} {onchange} />
        {:else}
          <LabelFilter {attribute} {facet} {query} {onchange} />
        {/if}
      </Disclosure>
    </div>
  {/each}
</div>

<style>
  .filters > div {
    padding-block: var(--space-1);
    border-bottom: 1px solid var(--line);
  }
</style>
