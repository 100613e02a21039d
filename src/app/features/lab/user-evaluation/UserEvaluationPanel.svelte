<script lang="ts">
  import { untrack } from 'svelte';
  import { MIN_FAVORITE_COUNT, type UserEvaluation } from '../../../../domain/evaluation.ts';
  import Link from '../../../components/Link.svelte';
  import Notice from '../../../components/Notice.svelte';
  import Panel from '../../../components/Panel.svelte';
  import SegmentedControl from '../../../components/SegmentedControl.svelte';
  import { engine } from '../../../services/engine.svelte.ts';
  import { formatCount, formatRating } from '../../../services/format.ts';
  import { Job } from '../../../services/job.svelte.ts';
  import JobStatus from '../components/JobStatus.svelte';
  import { getUserSettings, startUserEvaluation } from '../experiments.svelte.ts';
  import EvaluationSummary from './EvaluationSummary.svelte';
  import SettingSuggestionNotice from './SettingSuggestionNotice.svelte';
  import SplitResultCharts from './SplitResultCharts.svelte';

  const SPLIT_OPTIONS = [
    { value: 'folds', label: 'A fifth at a time' },
    { value: 'time', label: 'Your latest fifth' },
  ] as const;

  const job = new Job<UserEvaluation>();
  const evaluation = $derived(job.result);
  const inputsKey = $derived(JSON.stringify([engine.revision, getUserSettings()]));
  let split = $state<'folds' | 'time'>('folds');
  const splitResult = $derived(evaluation?.[split]);

  $effect(() => {
    void inputsKey;
    untrack(() => void startUserEvaluation(job));
    return () => job.cancel();
  });
</script>

<Panel
  title="How well does it know me?"
  subtitle="Some of your ratings are hidden, and each model is asked to find them again."
>
  {#if !evaluation}
    <JobStatus {job} label="Run the check" onstart={() => startUserEvaluation(job)} />
  {:else if !evaluation.folds}
    <Notice title="Too few ratings to tell">
      It takes {MIN_FAVORITE_COUNT} ratings of {formatRating(evaluation.minFavoriteRating)} or more. Of your
      {formatCount(evaluation.ratingCount, 'rating')} in this catalog, that is {evaluation.favoriteCount}.
      {#snippet actions()}<Link to="sharpen" variant="secondary">Rate a few more</Link>{/snippet}
    </Notice>
  {:else}
    <SegmentedControl label="What is hidden" options={SPLIT_OPTIONS} bind:value={split} />
    <EvaluationSummary {evaluation} {splitResult} />
    {#if evaluation.suggestion}<SettingSuggestionNotice suggestion={evaluation.suggestion} />{/if}
  {/if}
</Panel>
{#if evaluation && splitResult}<SplitResultCharts {evaluation} {splitResult} />{/if}
