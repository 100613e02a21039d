<script lang="ts">
  import type { MatchedItem } from '../../../domain/import.ts';
  import type { ItemMetadata } from '../../../domain/items.ts';
  import Button from '../../components/Button.svelte';
  import ExternalLink from '../../components/ExternalLink.svelte';
  import ItemRow from '../../components/ItemRow.svelte';
  import { formatCount } from '../../services/format.ts';

  interface Props {
    candidates: readonly (MatchedItem & { ratingCount?: number })[];
    onchoose: (metadata: ItemMetadata) => void;
  }

  const { candidates, onchoose }: Props = $props();
</script>

<ul class="plain-list">
  {#each candidates as { id, work: metadata, ratingCount } (id)}
    <li>
      <ItemRow work={metadata}>
        <p class="cluster small muted">
          {#if ratingCount}<span>{formatCount(ratingCount, 'rating')}</span>{/if}
          {#if metadata.ids.imdb}
            <ExternalLink href="https://www.imdb.com/title/{encodeURIComponent(metadata.ids.imdb)}/">IMDb</ExternalLink>
          {/if}
        </p>
        {#snippet actions()}<Button small onclick={() => onchoose(metadata)}>This one</Button>{/snippet}
      </ItemRow>
    </li>
  {/each}
</ul>
