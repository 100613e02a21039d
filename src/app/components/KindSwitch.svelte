<!-- @component Selects the kind to list. Renders nothing for a catalog with one kind. -->
<script lang="ts">
  import { useServices } from '../services/context.ts';
  import { engine } from '../services/engine.svelte.ts';
  import { capitalizeFirst, getVocabularyByKind } from '../services/format.ts';
  import { selectedKind } from '../services/selected-kind.ts';
  import SegmentedControl from './SegmentedControl.svelte';

  const { toasts } = useServices();
  const options = $derived(
    engine.kinds.map((kind) => ({ value: kind, label: capitalizeFirst(getVocabularyByKind(kind).items) })),
  );
</script>

{#if options.length > 1}
  <SegmentedControl
    label="Kind"
    {options}
    value={selectedKind.name}
    onchange={(kind) => selectedKind.set(kind).catch((error: unknown) => toasts.showError(error))}
  />
{/if}
