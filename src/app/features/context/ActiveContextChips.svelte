<!-- @component The active context settings, each with a remove button. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { MONTHS, type ContextSettings } from '../../../domain/context.ts';
  import { capitalizeFirst } from '../../../util/text.ts';
  import Button from '../../components/Button.svelte';
  import { manageListFocus } from '../../components/focus.ts';
  import { useServices } from '../../services/context.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { contextClient, resolveSeasonMonth, updateContextSettings } from './context-state.ts';

  const { settings }: { settings: ContextSettings } = $props();
  const { toasts } = useServices();
  const optionsQuery = new LiveQuery(() => contextClient.getOptions());

  const chips = $derived.by(() => {
    const { mark, recency, season, trend, aspect = '' } = settings;
    const month = season ? resolveSeasonMonth(season) - 1 : 0;
    const available = optionsQuery.value;
    return [
      { name: 'mark', text: mark, hasData: available?.contextTags.some((option) => option.mark === mark) },
      { name: 'recency', text: recency && 'Recent taste', hasData: available?.datedCount },
      { name: 'season', text: season && `In season in ${MONTHS[month]}`, hasData: available?.seasons[month].length },
      { name: 'trend', text: trend && capitalizeFirst(trend), hasData: available?.trendsSince },
      {
        name: 'aspect',
        text: aspect && `Strong ${aspect}`,
        hasData: available?.aspects.some((option) => option.aspect === aspect && option.count > 0),
      },
    ].filter(({ text }) => text);
  });
</script>

<ul class="plain-list cluster" aria-label="Occasion" {@attach manageListFocus}>
  {#each chips as { name, text, hasData } (name)}
    <li>
      <article class="removable">
        <span>
          {text}{#if optionsQuery.value && !hasData}<span class="muted">&nbsp;· nothing to go on yet</span>{/if}
        </span>
        <Button
          small
          variant="quiet"
          icon={X}
          label="Remove {text}"
          onclick={() => updateContextSettings({ [name]: undefined }).catch((error) => toasts.showError(error))}
        />
      </article>
    </li>
  {/each}
</ul>
