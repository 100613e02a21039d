<script lang="ts">
  import type { RepeatedItem } from '../../../recommender/taste/taste-types.ts';
  import ItemRow from '../../components/ItemRow.svelte';
  import Panel from '../../components/Panel.svelte';
  import { formatViewingCount } from '../diary/format-diary.ts';

  const { items }: { items: RepeatedItem[] } = $props();
</script>

<Panel title="You keep going back to these">
  <ul class="plain-list">
    {#each items as { id, work, viewingCount } (id)}
      <li>
        <ItemRow {id} {work}>
          {#snippet actions()}<p class="small muted">{formatViewingCount(work.kind, viewingCount)}</p>{/snippet}
        </ItemRow>
      </li>
    {/each}
  </ul>
</Panel>
