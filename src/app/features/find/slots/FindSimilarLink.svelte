<script lang="ts">
  import Link from '../../../components/Link.svelte';
  import type { SlotProps } from '../../../shell/slots.ts';

  const { card }: SlotProps['item-action'] = $props();
</script>

{#if card}
  <Link to="find" state={{ like: { id: card.id, title: card.work.title }, kind: card.work.kind }} variant="secondary">
    Like this, but…
  </Link>
{/if}
