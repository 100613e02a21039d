<script lang="ts">
  import { untrack } from 'svelte';
  import Field from '../../components/Field.svelte';
  import type { CatalogDraft } from './catalog-draft.svelte.ts';

  const { draft }: { draft: CatalogDraft } = $props();
  const initialScale = untrack(() => draft.settings.ratingScale);
  let min = $state<number | null>(initialScale?.min ?? null);
  let max = $state<number | null>(initialScale?.max ?? null);
  const scale = $derived(min !== null && max !== null && min < max ? { min, max } : undefined);
  const error = $derived(scale || (min === null && max === null) ? undefined : 'Give both ends, the lower first.');

  function onchange(): void {
    draft.settings = { ...draft.settings, ratingScale: scale };
  }
</script>

<Field label="Lowest rating">
  <input type="number" step="any" placeholder="As found" bind:value={min} {onchange} />
</Field>
<Field label="Highest rating" {error}>
  <input type="number" step="any" placeholder="As found" bind:value={max} {onchange} />
</Field>
