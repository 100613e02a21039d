<!-- @component Attribute values that distinguish the items of a custom table, which have no year or creator. -->
<script lang="ts">
  import type { ItemCard } from '../../domain/items.ts';
  import { formatItemAttributes } from '../services/format-attributes.ts';

  const MAX_ATTRIBUTE_COUNT = 5;

  const { card }: { card: ItemCard } = $props();
  const attributeTexts = $derived(
    card.work.year || card.work.creators
      ? []
      : formatItemAttributes(card, 2)
          .filter(({ attribute: { type }, text }) =>
            type === 'number' ? true : (type === 'category' || type === 'set') && !card.work.title.includes(text),
          )
          .sort((a, b) => Number(!a.attribute.unit) - Number(!b.attribute.unit))
          .slice(0, MAX_ATTRIBUTE_COUNT)
          .map(({ attribute: { label, unit }, text }) => (unit ? text : `${label} ${text}`)),
  );
</script>

{#if attributeTexts.length > 0}<p class="muted">{attributeTexts.join(' · ')}</p>{/if}

<style>
  p {
    font-size: 0.8125rem;
    line-height: 1.35;
  }
</style>
