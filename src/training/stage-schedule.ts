import { MAX_TUNED_RATING_COUNT } from '../recommender/models/trainer.ts';
import type { StageTracker } from './stage-tracker.ts';

/** Costs in seconds on a laptop; only their ratios matter. */
interface StageCost {
  label: string;
  /** Hyperparameter search, which retraining skips. */
  tuning: number;
  /** Set if there is no search above `MAX_TUNED_RATING_COUNT`. */
  isFixedWhenLarge?: true;
  perMillionRatings: number;
  perHundredThousandItems: number;
  /** Seconds per million ratings of work that is divided among threads. */
  parallelPerMillionRatings: number;
}

const defineStageCost = (label: string, overrides: Partial<StageCost>): StageCost => ({
  ...{ label, tuning: 0, perMillionRatings: 0, perHundredThousandItems: 0, parallelPerMillionRatings: 0 },
  ...overrides,
});

const STAGE_COSTS = {
  occasions: defineStageCost('Looking for seasons and trends', { perMillionRatings: 0.02 }),
  arrange: defineStageCost('Sorting the ratings', { perMillionRatings: 0.02 }),
  'implicit-mf': defineStageCost('Learning tastes', {
    tuning: 0.2,
    perHundredThousandItems: 0.6,
    parallelPerMillionRatings: 0.12,
  }),
  'rating-mf': defineStageCost('Learning to predict ratings', {
    tuning: 0.2,
    perHundredThousandItems: 1.2,
    parallelPerMillionRatings: 0.22,
  }),
  baseline: defineStageCost('Learning to predict ratings', { tuning: 0.04, perMillionRatings: 0.01 }),
  'user-knn': defineStageCost('Sampling the raters', {
    tuning: 0.25,
    isFixedWhenLarge: true,
    perMillionRatings: 0.002,
    perHundredThousandItems: 0.5,
  }),
  'co-ratings': defineStageCost('Finding what is rated together', {
    parallelPerMillionRatings: 0.22,
  }),
  'item-knn': defineStageCost('Finding what is alike', { tuning: 0.08 }),
  'item-regression': defineStageCost('Learning what leads to what', {
    tuning: 0.4,
    isFixedWhenLarge: true,
    perHundredThousandItems: 1,
    parallelPerMillionRatings: 0.02,
  }),
  hybrid: defineStageCost('Learning to rank', { tuning: 2.6, perHundredThousandItems: 4 }),
} satisfies Record<string, StageCost>;

export type StageName = keyof typeof STAGE_COSTS;

/** Retraining is warm-started from the weights of the first run. */
const RETRAINING_COST_RATIO = 0.5;

/** The fraction of the `hybrid` cost that can run as background steps during `rating-mf`. */
const BACKGROUND_RANKER_SHARE = 0.7;

export interface Workload {
  ratingCount: number;
  itemCount: number;
  threads: number;
}

function estimateSeconds(name: StageName, isRepeat: boolean, { ratingCount, itemCount, threads }: Workload): number {
  const { tuning, isFixedWhenLarge, perMillionRatings, perHundredThousandItems, parallelPerMillionRatings } =
    STAGE_COSTS[name];
  const perMillion = perMillionRatings + parallelPerMillionRatings / threads;
  const seconds = (perMillion * ratingCount) / 1e6 + (perHundredThousandItems * itemCount) / 1e5;
  if (isRepeat) return RETRAINING_COST_RATIO * seconds;
  return isFixedWhenLarge && ratingCount > MAX_TUNED_RATING_COUNT ? seconds : tuning + seconds;
}

/**
 * Returns the seconds by which the ranker's background steps lengthen `rating-mf` and shorten `hybrid`. They occupy one
 * thread until they are done, or until the other threads have trained `rating-mf`.
 */
function estimateOverlapSeconds(workload: Workload): Partial<Record<StageName, number>> {
  const { ratingCount, threads } = workload;
  if (threads === 1) return {};
  const backgroundSeconds = Math.min(
    BACKGROUND_RANKER_SHARE * estimateSeconds('hybrid', false, workload),
    (STAGE_COSTS['rating-mf'].parallelPerMillionRatings * ratingCount) / 1e6 / (threads - 1),
  );
  return { 'rating-mf': backgroundSeconds / threads, hybrid: -backgroundSeconds };
}

export type RunStage = <Result>(
  name: StageName,
  task: (onProgress: (fraction: number) => void) => Result | Promise<Result>,
) => Promise<Result>;

/**
 * Divides `share` of the progress among the stages of `plan` by estimated duration. Run each stage once per occurrence
 * in `plan`.
 */
export function scheduleStages(
  stages: StageTracker,
  share: number,
  plan: readonly StageName[],
  workload: Workload,
): RunStage {
  const overlapSeconds = plan.includes('hybrid') ? estimateOverlapSeconds(workload) : {};
  const getSeconds = (name: StageName, isRepeat: boolean): number =>
    estimateSeconds(name, isRepeat, workload) + (isRepeat ? 0 : (overlapSeconds[name] ?? 0));
  const totalSeconds = plan.reduce((sum, name, index) => sum + getSeconds(name, plan.indexOf(name) < index), 0);
  const startedStages = new Set<StageName>();
  return (name, task) => {
    const seconds = getSeconds(name, startedStages.has(name));
    startedStages.add(name);
    return stages.run({ name, label: STAGE_COSTS[name].label, share: (share * seconds) / totalSeconds }, task);
  };
}
