<script lang="ts">
  import type { ItemMetadata } from '../../../domain/items.ts';
  import type { Entry } from '../../../domain/profile.ts';
  import type { ItemDetails } from '../../../engine/queries/recommendations.ts';
  import CoverArt from '../../components/cover-art/CoverArt.svelte';
  import ExternalLink from '../../components/ExternalLink.svelte';
  import FeedbackControls from '../../components/FeedbackControls.svelte';
  import Notice from '../../components/Notice.svelte';
  import Panel from '../../components/Panel.svelte';
  import ExcludeEntryButton from '../../components/recommendations/ExcludeEntryButton.svelte';
  import PredictedRating from '../../components/recommendations/PredictedRating.svelte';
  import ReasonList from '../../components/recommendations/ReasonList.svelte';
  import { formatRuntime, getSynopsis } from '../../services/format-attributes.ts';
  import { formatKindLabel } from '../../services/format.ts';
  import Slot from '../../shell/Slot.svelte';
  import DiaryEditor from '../diary/DiaryEditor.svelte';
  import { formatDay } from '../diary/format-diary.ts';
  import AttributeList from './AttributeList.svelte';
  import { buildExternalLinks, buildWatchLink } from './external-links.ts';

  const { work, details, entry }: { work: ItemMetadata; details?: ItemDetails; entry?: Entry } = $props();
  const links = $derived(buildExternalLinks(work));
  const watchLink = $derived(buildWatchLink(work));
  const synopsis = $derived(details && getSynopsis(details));
  const headingParts = $derived([
    formatKindLabel(work.kind),
    work.year,
    ...(work.genres ?? []),
    details && formatRuntime(details),
  ]);
  const slotProps = $derived({ work, card: details, entry });
  // A rated item is in the model's input, so its prediction would be meaningless.
  const unratedDetails = $derived(entry?.state === 'rated' ? undefined : details);
</script>

<div class="item">
  <div class="cover" aria-hidden="true"><CoverArt {work} /></div>
  <header>
    <p class="overline">{headingParts.filter(Boolean).join(' · ')}</p>
    <h1>{work.title}</h1>
    {#if work.creators?.length && !details}<p class="muted">{work.creators.join(', ')}</p>{/if}
    {#if unratedDetails?.prediction}<div class="prediction-summary">
        <PredictedRating prediction={unratedDetails.prediction} />
      </div>{/if}
  </header>
  <div class="body stack">
    {#if synopsis}<p class="synopsis">{synopsis}</p>{/if}
    <FeedbackControls {work} id={details?.id} {entry} large />
    {#if entry}
      <p class="cluster small muted">
        <span>
          In your library{entry.date ? ` since ${formatDay(entry.date)}` : ''}{entry.original &&
          entry.original.value !== entry.rating
            ? `, imported as ${entry.original.value} of ${entry.original.max}`
            : ''}.
          {entry.setAside ? 'Not used for picks.' : ''}
        </span>
        <ExcludeEntryButton {entry} />
      </p>
    {/if}
    {#if details}
      <AttributeList {details} />
    {:else}
      <Notice>This catalog doesn’t know this one. It is safe in your library, and a bigger catalog may know it.</Notice>
    {/if}
    {#if watchLink}
      <p class="links cluster">
        <span class="overline">Where to watch</span>
        <ExternalLink href={watchLink.href}>{watchLink.site}</ExternalLink>
      </p>
    {/if}
    {#if links.length > 0}
      <p class="links cluster">
        <span class="overline">Look it up</span>
        {#each links as { site, href } (site)}<ExternalLink {href}>{site}</ExternalLink>{/each}
      </p>
    {/if}
    <DiaryEditor {work} {entry} />
    <div class="more cluster"><Slot name="item-action" props={slotProps} /></div>
  </div>
  <div class="sidebar stack">
    {#if unratedDetails}
      <Panel title="Would you like it?">
        {#if unratedDetails.prediction}<PredictedRating prediction={unratedDetails.prediction} showScale />{/if}
        <ReasonList reasons={unratedDetails.reasons} />
      </Panel>
    {/if}
    <Slot name="item-panel" props={slotProps} />
  </div>
</div>

<style>
  .item {
    display: grid;
    grid-template: 'cover header' auto 'body body' auto 'side side' auto / 7rem minmax(0, 1fr);
    gap: var(--space-5) clamp(var(--space-4), 3vw, 2.5rem);
  }

  .cover {
    grid-area: cover;
  }

  header {
    grid-area: header;
    align-self: end;
  }

  h1 {
    margin-top: var(--space-2);
    font-size: clamp(1.626rem, 1rem + 2.4vw, 2.75rem);
  }

  .synopsis {
    max-width: 40rem;
    font: 400 var(--text-lg) / 1.45 var(--serif);
  }

  .prediction-summary {
    margin-top: var(--space-2);
  }

  .body {
    --gap: var(--space-5);
    grid-area: body;
  }

  .sidebar {
    grid-area: side;
  }

  .more > :global(.button) {
    min-height: 2.26rem;
    padding-inline: var(--space-3);
    font-size: var(--text-sm);
  }

  .more:not(:has(:global(*))) {
    display: none;
  }

  .links {
    --gap: var(--space-2) var(--space-4);
  }

  @media (width >= 48rem) {
    .item {
      grid-template: 'cover header' auto 'cover body' 1fr 'side side' auto / 15rem minmax(0, 1fr);
    }
  }

  @media (width >= 72rem) {
    .prediction-summary {
      display: none;
    }

    .item:has(.sidebar > :global(*)) {
      grid-template: 'cover header side' auto 'cover body side' 1fr / 15rem minmax(0, 1fr) 26rem;
    }
  }
</style>
