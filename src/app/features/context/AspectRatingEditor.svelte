<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { fillAspectRatings, predictOverallRating } from '../../../domain/context.ts';
  import type { Entry } from '../../../domain/profile.ts';
  import { capitalizeFirst } from '../../../util/text.ts';
  import Button from '../../components/Button.svelte';
  import RatingInput from '../../components/RatingInput.svelte';
  import { useServices } from '../../services/context.ts';
  import { engine } from '../../services/engine.svelte.ts';
  import { formatCount, formatPercent, formatRating } from '../../services/format.ts';
  import { library } from '../../services/library-instance.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { contextClient } from './context-state.ts';

  /** With fewer ratings, the aspect weights are dominated by their uniform prior. */
  const MIN_RATING_COUNT = 3;

  const { entry }: { entry: Entry } = $props();
  const { toasts } = useServices();
  const aspects = $derived((entry.work.kind === engine.info?.kind && engine.info.aspects) || []);
  const ratingsByAspect = $derived(new Map(Object.entries(entry.aspects ?? {})));
  const ratingVector = $derived(fillAspectRatings(aspects, entry.aspects));
  const weightsQuery = new LiveQuery(() => (aspects.length > 0 ? contextClient.fitAspectModel() : undefined));

  function rateAspect(aspect: string, rating?: number): void {
    const otherRatings = [...ratingsByAspect].filter(([name]) => name !== aspect);
    const nextRatings = rating === undefined ? otherRatings : [...otherRatings, [aspect, rating]];
    void toasts.showOutcome(
      rating === undefined ? `Cleared: its ${aspect}` : `Saved: ${formatRating(rating)} for its ${aspect}`,
      library.setNotes(entry, { aspects: nextRatings.length > 0 ? Object.fromEntries(nextRatings) : undefined }),
    );
  }
</script>

{#if aspects.length > 0}
  <section class="stack">
    <h3 class="overline">What was good about it?</h3>
    {#each aspects as aspect (aspect)}
      <div class={['cluster', { blank: !ratingsByAspect.has(aspect) }]}>
        <span>{capitalizeFirst(aspect)}</span>
        <RatingInput
          label="Rate its {aspect}"
          value={ratingsByAspect.get(aspect)}
          onrate={(rating) => rateAspect(aspect, rating)}
        />
        <Button
          small
          variant="quiet"
          icon={X}
          label="Clear its {aspect}"
          onclick={() => ratingsByAspect.has(aspect) && rateAspect(aspect)}
        />
      </div>
    {/each}
    {#if weightsQuery.value && weightsQuery.value.ratingCount >= MIN_RATING_COUNT}
      {const { weights, ratingCount } = $derived(weightsQuery.value)}
      <p class="small muted">
        Going by {formatCount(ratingCount, 'rating')} of yours, what counts for you is
        {aspects.map((aspect, index) => `${aspect} ${formatPercent(weights[index])}`).join(', ')}.
        {#if ratingVector}That makes this one about {formatRating(
            Math.min(Math.max(predictOverallRating(weightsQuery.value, ratingVector), 0.5), 5),
          )}.{/if}
      </p>
    {/if}
  </section>
{/if}

<style>
  section {
    --gap: var(--space-3);
  }

  span {
    flex: 1;
  }

  /* It stays while it has the focus, so that clearing does not lose the keyboard's place. */
  .blank :global(button:not(:focus)) {
    visibility: hidden;
  }
</style>
