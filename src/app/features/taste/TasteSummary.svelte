<script lang="ts">
  import type { TasteSummary } from '../../../recommender/taste/taste-types.ts';
  import { formatPercent, formatRating, getVocabulary } from '../../services/format.ts';

  const { taste, hasRatings }: { taste: TasteSummary; hasRatings: boolean } = $props();

  /** One of three `labels`, for a `difference` from the population that is below, within or above `margin`. */
  const selectLabel = (difference: number, margin: number, labels: string[]): string =>
    labels[Math.abs(difference) < margin ? 1 : 1 + Math.sign(difference)];

  const formatRatingDifference = (difference: number): string =>
    Math.abs(difference) < 0.05
      ? 'just what'
      : `${formatRating(Math.abs(difference))} ${difference < 0 ? 'less' : 'more'} than`;

  const traits = $derived.by(() => {
    const { overall, globalDiversity: populationVariety, userBias } = taste;
    const { items } = getVocabulary();
    const mainstream = {
      name: 'Mainstream',
      label: selectLabel(overall.popularityPercentile - 0.5, 0.1, [
        'Off the beaten track',
        'A bit of both',
        'Drawn to the hits',
      ]),
      detail: `Your ${items} are better known than ${formatPercent(overall.popularityPercentile)} of what other people choose.`,
    };
    const variety = {
      name: 'Variety',
      label: selectLabel(overall.diversity - populationVariety, 0.04, ['True to type', 'Open-minded', 'Omnivorous']),
      detail: `You range ${selectLabel(overall.diversity - populationVariety, 0.04, ['less widely than', 'about as widely as', 'more widely than'])} ${hasRatings ? 'most people do' : 'the catalog does'}.`,
    };
    const biasTrait = userBias !== undefined && {
      name: 'Stars',
      label: selectLabel(userBias, 0.25, ['Hard to please', 'Even-handed', 'Generous']),
      detail: `On average you give ${formatRatingDifference(userBias)} others gave the same ${items}.`,
    };
    return [hasRatings && mainstream, variety, biasTrait].filter((trait) => trait !== false);
  });
</script>

<dl>
  {#each traits as { name, label, detail } (name)}
    <div>
      <dt class="overline">{name}</dt>
      <dd class="trait-label">{label}</dd>
      <dd class="small muted">{detail}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr));
    gap: var(--space-4) var(--space-6);
    margin-block: var(--space-2);
  }

  div {
    padding-top: var(--space-3);
    border-top: 1px solid var(--line-strong);
  }

  .trait-label {
    margin-block: 2px var(--space-1);
    color: var(--accent);
    font: italic 380 1.75rem/1.2 var(--serif);
  }
</style>
