<!-- @component Recency, season and trend controls. Options that the catalog's timestamps cannot support are hidden. -->
<script lang="ts">
  import { BULK_ENTRY_THRESHOLD, MONTHS, type ContextOptions, type ContextSettings } from '../../../domain/context.ts';
  import Slider from '../../components/Slider.svelte';
  import { formatCount } from '../../services/format.ts';
  import { resolveSeasonMonth } from './context-state.ts';
  import OptionalSelect from './OptionalSelect.svelte';

  interface Props {
    settings: ContextSettings;
    options: ContextOptions;
    onchange: (changes: ContextSettings) => Promise<void>;
  }

  const { settings, options, onchange }: Props = $props();
  const { datedCount, seasons, trendsSince } = $derived(options);
  /** Overrides the stored value until it is stored itself, so that an earlier save does not reset the slider. */
  let unsavedSettings = $state.raw<{ recency: number }>();
  const recency = $derived((unsavedSettings ?? settings).recency ?? 0);
  const months = $derived(
    MONTHS.flatMap((label, index) => (seasons[index].length > 0 ? { value: index + 1, label } : [])),
  );
  const seasonHint = $derived.by(() => {
    if (!settings.season) return 'Favours what people rate most in that month.';
    const month = resolveSeasonMonth(settings.season) - 1;
    if (seasons[month].length === 0) return `Nothing in this catalog stands out in ${MONTHS[month]}.`;
    return `Rated more often in ${MONTHS[month]}, perhaps partly by chance: ${seasons[month].join('; ')}.`;
  });

  async function saveRecency(): Promise<void> {
    const savedSettings = unsavedSettings;
    await onchange({ recency });
    if (unsavedSettings === savedSettings) unsavedSettings = undefined;
  }
</script>

<div>
  <Slider
    minLabel="Lifelong"
    maxLabel="Recent taste"
    step="0.25"
    disabled={datedCount === 0}
    value={recency}
    oninput={({ currentTarget }) => (unsavedSettings = { recency: currentTarget.valueAsNumber })}
    onchange={saveRecency}
  />
  <p class="small muted">
    {datedCount > 0
      ? `Goes by the dates of ${formatCount(datedCount, 'title')} in your library.`
      : 'Goes by the dates in your library, and there are none to use yet.'}
    A day with more than {BULK_ENTRY_THRESHOLD} titles does not count.
  </p>
</div>
{#if months.length > 0}
  <OptionalSelect
    label="In season"
    hint={seasonHint}
    emptyLabel="Any time of year"
    options={[{ value: 'now' as const, label: 'Whichever month it is' }, ...months]}
    value={settings.season}
    onchange={(season) => onchange({ season })}
  />
{/if}
{#if trendsSince}
  <OptionalSelect
    label="Rising or fading"
    hint="By this catalog’s ratings from {trendsSince} on."
    emptyLabel="Either"
    options={[
      { value: 'rising' as const, label: 'Rising: more people were turning to it' },
      { value: 'fading' as const, label: 'Fading: slipping out of sight' },
    ]}
    value={settings.trend}
    onchange={(trend) => onchange({ trend })}
  />
{/if}
