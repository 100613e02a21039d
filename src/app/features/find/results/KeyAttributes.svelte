<!-- @component An item's main attribute values: price first, then constrained attributes, then the most notable
     others. -->
<script lang="ts">
  import type { AttributeInfo } from '../../../../domain/catalog.ts';
  import { formatKm, isPrice } from '../../../../domain/number-text.ts';
  import type { ItemCard } from '../../../../domain/items.ts';
  import { engine } from '../../../services/engine.svelte.ts';
  import { formatItemAttributes, formatRuntime } from '../../../services/format-attributes.ts';
  import type { ResultWithConstraints } from '../find-state.svelte.ts';

  const MAX_ATTRIBUTE_COUNT = 8;

  interface Props {
    card: ItemCard;
    searchResult: ResultWithConstraints;
    distanceKm?: number;
    /** Omits attributes that the search does not constrain. */
    onlyConstrained?: boolean;
    /** Includes the year and genres, which the cover art or a row heading would otherwise show. */
    includeHeadingAttributes?: boolean;
  }

  const { card, searchResult, distanceKm, onlyConstrained = false, includeHeadingAttributes = false }: Props = $props();

  const isConstrained = ({ name }: AttributeInfo): boolean =>
    searchResult.constraints.some(({ attribute }) => attribute === name);
  const getPriority = (attribute: AttributeInfo): number =>
    attribute.type === 'number' && isPrice(attribute)
      ? 0
      : isConstrained(attribute)
        ? 1
        : attribute.unit || attribute === engine.attributes[0]
          ? 2
          : 3;
  const getNotabilityRank = ({ name }: AttributeInfo): number => searchResult.rankedAttributes.indexOf(name);

  const facts = $derived(
    formatItemAttributes(card)
      .filter(({ attribute, text }) => {
        const { type, role } = attribute;
        const isInHeading =
          role === 'year' ||
          role === 'genre' ||
          role === 'synopsis' ||
          (attribute.name === 'runtime' && formatRuntime(card) !== undefined) ||
          (type !== 'number' && text.length > 2 && card.work.title.toLowerCase().includes(text.toLowerCase()));
        return (
          type !== 'place' &&
          (getNotabilityRank(attribute) >= 0 || (role === 'component' && isConstrained(attribute))) &&
          text !== card.work.title &&
          (includeHeadingAttributes || !isInHeading)
        );
      })
      .filter(({ attribute }) => !onlyConstrained || (isConstrained(attribute) && attribute.type === 'number'))
      .sort(
        (a, b) =>
          getPriority(a.attribute) - getPriority(b.attribute) ||
          getNotabilityRank(a.attribute) - getNotabilityRank(b.attribute),
      )
      .slice(0, MAX_ATTRIBUTE_COUNT),
  );
</script>

{#if facts.length > 0 || distanceKm !== undefined}
  <p class="small cluster">
    {#each facts as { attribute, text } (attribute.name)}
      {#if getPriority(attribute) === 0 && attribute.unit}
        <strong>{text}</strong>
      {:else}
        <span><span class="muted">{attribute.label}</span> {text}</span>
      {/if}
    {/each}
    {#if distanceKm !== undefined}<span>{formatKm(distanceKm)} <span class="muted">away</span></span>{/if}
  </p>
{/if}

<style>
  p {
    --gap: 0 var(--space-4);
    overflow-wrap: anywhere;
  }
</style>
