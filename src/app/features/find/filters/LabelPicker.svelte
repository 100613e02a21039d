<!-- @component Selects any number of the labels of `attribute`. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { AttributeInfo } from '../../../../domain/catalog.ts';
  import Button from '../../../components/Button.svelte';
  import SearchBox from '../../../components/SearchBox.svelte';
  import { LiveQuery } from '../../../services/live-query.svelte.ts';
  import { selectedKind } from '../../../services/selected-kind.ts';
  import { searchClient } from '../search-records.ts';

  let { attribute, labels = $bindable() }: { attribute: AttributeInfo; labels: string[] } = $props();
  const initialLabels = untrack(() => labels);
  let text = $state('');

  const matchingOptions = new LiveQuery(() =>
    searchClient.searchValues(
      { kind: selectedKind.name, constraints: [], includeSeen: true, topN: 0 },
      attribute.name,
      text,
    ),
  );
  const matchingLabels = $derived(
    (matchingOptions.value ?? []).flatMap(({ constraint }) => (constraint.kind === 'labels' ? constraint.labels : [])),
  );

  function toggleLabel(label: string): void {
    labels = labels.includes(label) ? labels.filter((other) => other !== label) : [...labels, label];
  }
</script>

<SearchBox label="Search {attribute.label}" bind:value={text} />
<div class="cluster" role="group" aria-label={attribute.label}>
  {#each new Set([...initialLabels, ...matchingLabels, ...labels]) as label (label)}
    <Button small aria-pressed={labels.includes(label)} onclick={() => toggleLabel(label)}>{label}</Button>
  {/each}
</div>
