<script lang="ts">
  import type { RatingAgreement } from '../../../../domain/social.ts';
  import Disclosure from '../../../components/Disclosure.svelte';
  import { formatCount, formatPercent, getVocabulary } from '../../../services/format.ts';

  const MIN_SHARED_COUNT = 5;
  const CORRELATION_LABELS = [
    [0.45, 'You agree very well'],
    [0.2, 'You often agree'],
    [-0.1, 'You agree now and then'],
    [-Infinity, 'You tend to disagree'],
  ] as const;

  const { name, agreement }: { name: string; agreement: RatingAgreement } = $props();
  const { coRatedCount, closeRatio, correlation, sharedFavorites, disagreements } = $derived(agreement);
</script>

{#if coRatedCount < MIN_SHARED_COUNT}
  <p class="small muted">
    Too early to say how well you agree: you have both rated {formatCount(coRatedCount, getVocabulary())}.
  </p>
{:else}
  <p class="small">
    <strong>{CORRELATION_LABELS.find(([minCorrelation]) => correlation >= minCorrelation)?.[1]}.</strong>
    <span class="muted">
      Within a star on {formatPercent(closeRatio)} of the {formatCount(coRatedCount, getVocabulary())} you both rated.
    </span>
  </p>
  <Disclosure summary="Where you and {name} agree and differ">
    {#if sharedFavorites.length > 0}<p class="small">You both love {sharedFavorites.join(' · ')}</p>{/if}
    {#if disagreements.length > 0}
      <table class="small">
        <thead><tr><th>Furthest apart</th><th>You</th><th>{name}</th></tr></thead>
        <tbody>
          {#each disagreements as { title, userRating, otherRating }, index (index)}
            <tr><td>{title}</td><td>{+userRating.toFixed(1)}</td><td>{+otherRating.toFixed(1)}</td></tr>
          {/each}
        </tbody>
      </table>
    {/if}
    <p class="small muted">
      The verdict rests on the correlation of your ratings, {correlation.toFixed(2)} on a scale from −1 to 1. It is pulled
      toward zero while you have few titles in common.
    </p>
  </Disclosure>
{/if}
