<!-- @component The positive and negative contributions to an item's score. Any of the user's entries among them can
     be excluded. -->
<script lang="ts">
  import type { Entry } from '../../../domain/profile.ts';
  import type { Reason } from '../../../domain/recommendation.ts';
  import { formatPercent } from '../../services/format.ts';
  import { library } from '../../services/library-instance.ts';
  import { findEntryByItemId } from '../../services/recommendations.ts';
  import Disclosure from '../Disclosure.svelte';
  import { manageListFocus } from '../focus.ts';
  import ExcludeEntryButton from './ExcludeEntryButton.svelte';

  const { reasons }: { reasons: Reason[] } = $props();
  const maxWeight = $derived(Math.max(...reasons.map(({ weight }) => Math.abs(weight))) || 1);
  const groups = $derived([
    { title: 'Why you might like it', lowers: false, members: reasons.filter(({ weight }) => weight >= 0) },
    { title: 'Why you might not', lowers: true, members: reasons.filter(({ weight }) => weight < 0) },
  ]);

  /** Ids of the entries toggled here. They stay visible, so that the exclusion can be reverted. */
  let toggledIds = $state<string[]>([]);
  const excludedEntries = $derived(
    toggledIds.flatMap((id) => library.getEntry(id) ?? []).filter((entry) => entry.setAside),
  );

  function recordToggle({ id }: Entry): void {
    if (!toggledIds.includes(id)) toggledIds.push(id);
  }
</script>

<div class="stack" {@attach manageListFocus}>
  {#each groups.filter(({ members }) => members.length > 0) as { title, lowers: isNegative, members } (title)}
    <section class={{ negative: isNegative }}>
      <h3 class="overline">{title}</h3>
      {#each members as { text, weight, itemId } (itemId ?? text)}
        {const entry = $derived(itemId === undefined ? undefined : findEntryByItemId(itemId))}
        <article>
          <span class="weight-bar" aria-hidden="true">
            <span style:width={formatPercent(Math.abs(weight) / maxWeight)}></span>
          </span>
          <p>{text}</p>
          {#if entry}<ExcludeEntryButton {entry} onchange={recordToggle} />{/if}
        </article>
      {/each}
    </section>
  {/each}
  {#if excludedEntries.length > 0}
    <section>
      <h3 class="overline">Not used</h3>
      {#each excludedEntries as entry (entry.id)}
        <article>
          <p class="muted">{entry.work.title}</p>
          <ExcludeEntryButton {entry} />
        </article>
      {/each}
    </section>
  {/if}
  <Disclosure summary="How this is worked out">
    <p class="small muted">
      A pick's score is a sum, with a part for each thing in your library. These are its largest parts, as shares of all
      that moved the score. Lines about your taste split the same score a second way, by feature.
    </p>
    <table>
      <thead><tr><th>Part</th><th>Share</th></tr></thead>
      <tbody>
        {#each reasons as { text, weight }, index (index)}<tr>
            <td>{text}</td><td>{formatPercent(weight)}</td>
          </tr>{/each}
      </tbody>
    </table>
  </Disclosure>
</div>

<style>
  article {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--space-3);
    min-height: 2.75rem;
    padding-block: var(--space-1);
    border-bottom: 1px solid var(--line);
  }

  article > :global(.button) {
    margin-inline: auto calc(-1 * var(--space-3));
  }

  p {
    flex: 1 1 10rem;
    font-size: 0.9375rem;
  }

  .weight-bar {
    display: flex;
    width: 2rem;
    height: 0.375rem;
    border-radius: 1rem;
    background: var(--line);
  }

  .weight-bar span {
    min-width: 0.375rem;
    border-radius: inherit;
    background: var(--accent);
  }

  .negative .weight-bar span {
    background: var(--chart-4);
  }
</style>
