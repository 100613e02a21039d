<script lang="ts">
  import type { RestorePreview } from '../../../domain/import.ts';
  import EntryChangeList from '../import/EntryChangeList.svelte';
  import { formatCount } from '../../services/format.ts';

  const { previews }: { previews: RestorePreview[] } = $props();

  const COUNT_ROWS = [
    ['added', 'title', 'added'],
    ['updated', 'title', 'updated from the backup'],
    ['removed', 'title', 'removed, as on the device that made the backup'],
    ['kept', 'title', 'left as you later changed or removed them here'],
    ['unchanged', 'title', 'already the same'],
    ['records', 'setting', 'brought over'],
  ] as const;
</script>

{#each previews as preview, index (index)}
  {#if previews.length > 1 || preview.isNew}
    <h3>{preview.name}{preview.isNew ? ' (a new profile)' : ''}</h3>
  {/if}
  <ul>
    {#each COUNT_ROWS.filter(([countKey]) => preview[countKey] > 0) as [countKey, noun, description] (countKey)}
      <li><strong>{formatCount(preview[countKey], noun)}</strong> {description}</li>
    {:else}
      <li>No titles</li>
    {/each}
  </ul>
  <EntryChangeList changes={preview.changedEntries} />
{/each}

<style>
  ul {
    padding-inline-start: var(--space-5);
  }
</style>
