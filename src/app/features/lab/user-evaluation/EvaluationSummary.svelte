<script lang="ts">
  import { MIN_FAVORITE_COUNT, type SplitResult, type UserEvaluation } from '../../../../domain/evaluation.ts';
  import Notice from '../../../components/Notice.svelte';
  import { formatCount, formatPercent } from '../../../services/format.ts';

  const OUTCOME_NOTICES = {
    better: { severity: 'success', title: 'It knows you better than a list of what is popular' },
    unclear: { severity: 'info', title: 'Too close to tell from a list of what is popular' },
    worse: { severity: 'warning', title: 'A list of what is popular did better' },
  } as const;
  const LEAKAGE_NOTICE = {
    severity: 'warning',
    title: 'No fair test: this catalog learned from your ratings',
  } as const;

  const { evaluation, splitResult }: { evaluation: UserEvaluation; splitResult?: SplitResult } = $props();
  const findModelMetrics = (name: string): SplitResult['models'][number] | undefined =>
    splitResult?.models.find(({ model }) => model === name);
  const activeModelMetrics = $derived(findModelMetrics(evaluation.model));
  const formatPercentagePoints = (fraction: number): string =>
    (100 * fraction).toLocaleString('en', { maximumFractionDigits: 1, signDisplay: 'exceptZero' });
</script>

{#if splitResult && activeModelMetrics}
  <Notice {...evaluation.isInCatalog ? LEAKAGE_NOTICE : OUTCOME_NOTICES[splitResult.outcome]}>
    {#if evaluation.isInCatalog}One of its raters gave the same stars as you, so the figures here are too good.{/if}
    Of your {formatCount(splitResult.favoriteCount, 'hidden favourite')}, <code>{evaluation.model}</code> put {formatPercent(
      activeModelMetrics.recall.value,
    )} in its top {evaluation.topN}, and popularity {formatPercent(findModelMetrics('popularity')?.recall.value ?? 0)}.
    With 95% confidence, the difference is between {formatPercentagePoints(activeModelMetrics.recallGain.low)} and {formatPercentagePoints(
      activeModelMetrics.recallGain.high,
    )} points.
  </Notice>
{:else}
  <Notice title="Too few ratings to tell">
    This split needs dated ratings, with {MIN_FAVORITE_COUNT} favourites among the latest fifth. Those given on one day stay
    together.
  </Notice>
{/if}
