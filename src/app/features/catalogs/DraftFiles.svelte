<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import Button from '../../components/Button.svelte';
  import type { CatalogDraft } from './catalog-draft.svelte.ts';
  import { formatFileSize } from './format-catalog.ts';

  const { draft }: { draft: CatalogDraft } = $props();
</script>

<ul class="plain-list" aria-label="Chosen files">
  {#each draft.files as file (file)}
    <li class="cluster">
      <span class="name">{file.name}</span>
      <span class="small muted">{formatFileSize(file.size)}</span>
      <Button small variant="quiet" icon={X} label="Remove {file.name}" onclick={() => draft.remove(file)} />
    </li>
  {/each}
</ul>

<style>
  li {
    padding-block: var(--space-1);
    border-bottom: 1px solid var(--line);
  }

  .name {
    flex: 1;
    overflow-wrap: anywhere;
  }
</style>
