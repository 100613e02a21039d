import type { Estimate } from '../util/estimate.ts';
import type { ItemCard } from './items.ts';
import type { ModelName, Prediction, RerankWeights } from './recommendation.ts';

export interface MetricInfo {
  label: string;
  /** One-sentence user-facing description. */
  description: string;
  /** Undefined if neither direction is clearly better. */
  better?: 'higher' | 'lower';
  unit?: 'share' | 's' | 'ms' | 'MB';
}

const defineMaximizedMetric = (label: string, description: string, unit?: MetricInfo['unit']): MetricInfo => ({
  label,
  description,
  unit,
  better: 'higher',
});
const defineMinimizedMetric = (label: string, description: string, unit?: MetricInfo['unit']): MetricInfo => ({
  label,
  description,
  unit,
  better: 'lower',
});

/** All metrics that a comparison reports, by goal. The keys are the names in `hushpick evaluate --json`. */
const METRICS_BY_GOAL = {
  'Ranking utility': {
    ndcg: defineMaximizedMetric(
      'nDCG',
      'How near the top of the list the hidden likes came. 1 is the best possible list.',
    ),
    ndcgByStars: defineMaximizedMetric(
      'nDCG by stars',
      'The same for all hidden ratings, where each further star doubles the gain.',
    ),
    dcg: defineMaximizedMetric('DCG', 'The hidden likes in the list, each discounted by its place.'),
    precision: defineMaximizedMetric('Precision', 'The share of the list that was a hidden like.', 'share'),
    recall: defineMaximizedMetric('Recall', 'The share of the hidden likes that the list found.', 'share'),
    rScore: defineMaximizedMetric('R-score', 'Stars above the rater’s average in the list, halved every five places.'),
  },
  'Rating accuracy': {
    rmse: defineMinimizedMetric(
      'RMSE',
      'The typical miss of a predicted rating, in stars, with large misses counting more.',
    ),
    mae: defineMinimizedMetric('MAE', 'The average miss of a predicted rating, in stars.'),
    mse: defineMinimizedMetric('MSE', 'The average squared miss.'),
    nrmse: defineMinimizedMetric('NRMSE', 'RMSE as a share of the rating scale.', 'share'),
    nmae: defineMinimizedMetric('NMAE', 'MAE as a share of the rating scale.', 'share'),
  },
  'Rank correlation': {
    spearman: defineMaximizedMetric('Spearman', 'How well it orders each rater’s hidden ratings, from -1 to 1.'),
    kendall: defineMaximizedMetric(
      'Kendall',
      'Pairs of hidden ratings put in the right order, less those put in the wrong one.',
    ),
  },
  'Head and long tail': {
    headNdcg: defineMaximizedMetric('nDCG, head', 'nDCG among the few popular titles that hold half of all ratings.'),
    tailNdcg: defineMaximizedMetric('nDCG, tail', 'nDCG among all the other titles.'),
    headRecall: defineMaximizedMetric('Recall, head', 'Recall among the popular titles.', 'share'),
    tailRecall: defineMaximizedMetric('Recall, tail', 'Recall among the other titles.', 'share'),
    headRmse: defineMinimizedMetric('RMSE, head', 'RMSE for the popular titles.'),
    tailRmse: defineMinimizedMetric('RMSE, tail', 'RMSE for the other titles.'),
    headMae: defineMinimizedMetric('MAE, head', 'MAE for the popular titles.'),
    tailMae: defineMinimizedMetric('MAE, tail', 'MAE for the other titles.'),
  },
  'Selection bias': {
    weightedRecall: defineMaximizedMetric(
      'Weighted recall',
      'Recall where a title counts more the fewer people rated it.',
      'share',
    ),
    weightedRmse: defineMinimizedMetric('Weighted RMSE', 'RMSE where a title counts more the fewer people rated it.'),
    weightedMae: defineMinimizedMetric('Weighted MAE', 'MAE where a title counts more the fewer people rated it.'),
  },
  Coverage: {
    catalogCoverage: defineMaximizedMetric(
      'Catalog coverage',
      'The share of the catalog that reached anyone’s list.',
      'share',
    ),
    gini: defineMinimizedMetric(
      'Gini of exposure',
      'How unevenly the lists spread over the catalog. Near 1, a few titles get it all.',
    ),
    userCoverage: defineMaximizedMetric(
      'Rater coverage',
      'The share of raters for whom it can score a whole list.',
      'share',
    ),
    itemCoverage: defineMaximizedMetric(
      'Title coverage',
      'The share of titles that it can score for as many raters.',
      'share',
    ),
  },
  Confidence: {
    intervalCoverage: {
      label: 'Ranges that held',
      description: 'How often the predicted range held the real rating. It should be 80%.',
      unit: 'share',
    },
    intervalWidth: defineMinimizedMetric('Width of range', 'How wide the predicted range is, in stars.'),
  },
  Discovery: {
    novelty: defineMaximizedMetric(
      'Novelty',
      'How little known the picks are, in bits. Each bit halves the share who know them.',
    ),
    noveltyInTime: defineMaximizedMetric(
      'Novelty in time',
      'Recall of what raters were yet to find, less recall of what they already knew.',
    ),
    serendipity: defineMaximizedMetric(
      'Serendipity',
      'The share of the list that was a hidden like and not an obvious pick.',
      'share',
    ),
    diversity: defineMaximizedMetric('Diversity', 'How unlike each other the picks are, from 0 to 1.'),
  },
  Stability: {
    listChange: defineMinimizedMetric(
      'List change',
      'The share of a list that changes when the model learns from more ratings.',
      'share',
    ),
  },
  'Time and memory': {
    trainSeconds: defineMinimizedMetric(
      'Training time',
      'The time to train it once, with the choice of its settings.',
      's',
    ),
    listMilliseconds: defineMinimizedMetric(
      'Time for a list',
      'The time to fit it to one rater and make their list.',
      'ms',
    ),
    megabytes: defineMinimizedMetric('Memory', 'The size of what it learned, unpacked.', 'MB'),
  },
} satisfies Record<string, Record<string, MetricInfo>>;

type Goal = keyof typeof METRICS_BY_GOAL;
export type MetricName = { [Name in Goal]: keyof (typeof METRICS_BY_GOAL)[Name] }[Goal];

/** Metrics that do not apply to a model are absent, such as RMSE for a model that does not predict ratings. */
export type Metrics = Partial<Record<MetricName, number>>;

export const METRICS: Record<MetricName, MetricInfo> = Object.assign({}, ...Object.values(METRICS_BY_GOAL));

/** Returns the names of the metrics present in any of `results`, grouped by goal. */
export function groupMetricsByGoal(results: readonly Metrics[]): { goal: string; names: MetricName[] }[] {
  const isMeasured = (name: MetricName): boolean => results.some((result) => result[name] !== undefined);
  return Object.entries(METRICS_BY_GOAL)
    .map(([goal, metrics]) => ({ goal, names: (Object.keys(metrics) as MetricName[]).filter(isMeasured) }))
    .filter(({ names }) => names.length > 0);
}

export function formatMetric(name: MetricName, value: number | undefined): string {
  const { unit } = METRICS[name];
  if (value === undefined) return '–';
  if (unit === 'share') return `${(100 * value).toFixed(1)}%`;
  return unit ? `${value.toFixed(2)} ${unit}` : value.toFixed(3);
}

/** `time` tests on each user's latest ratings, and `date` on all ratings after a global cutoff date. */
export const SPLIT_METHODS = ['hold-out', 'folds', 'time', 'date'] as const;

export interface SplitPlan {
  method: (typeof SPLIT_METHODS)[number];
  /** Used only by the method `folds`. */
  folds: number;
}

/** The model and reranking weights of a user's For you list. */
export interface RecommenderSettings extends RerankWeights {
  model: ModelName;
}

export interface ComparisonPlan extends SplitPlan {
  /** Defaults to all models that can be trained on the data. */
  models?: ModelName[];
  /** The length of each list. */
  top: number;
  /** Maximum number of users to generate lists for in each fold. Ratings are predicted for all users. */
  raters: number;
  seed: number;
  /**
   * Also sweeps each reranking weight over its range, starting from these settings. If their model is not compared, the
   * first model is used.
   */
  sweep?: RecommenderSettings;
}

export const DEFAULT_PLAN = { folds: 5, top: 10, raters: 500, seed: 1 };

export interface SweepPoint {
  /** The weight that differs from the base settings. Undefined for the base point. */
  moved?: keyof RerankWeights;
  dials: RerankWeights;
  ndcg: number;
  novelty: number;
  diversity: number;
}

export interface ModelResult extends Metrics {
  /** Confidence interval over users, each counted once. */
  ndcgInterval?: Omit<Estimate, 'value'>;
}

export interface DataSummary {
  name: string;
  items: number;
  raters: number;
  ratings: number;
}

export interface Comparison {
  data: DataSummary;
  plan: ComparisonPlan;
  /** Rating counts in the first fold. The catalog builder takes its validation users from `training`. */
  parts: { training: number; test: number };
  /** Means over the folds. */
  models: Partial<Record<ModelName, ModelResult>>;
  curves?: { model: ModelName; points: SweepPoint[] };
}

export const ATTACK_KINDS = ['random', 'average', 'bandwagon'] as const;
export const ATTACK_INTENTS = ['push', 'nuke'] as const;

export interface AttackPlan {
  kind: (typeof ATTACK_KINDS)[number];
  intent: (typeof ATTACK_INTENTS)[number];
  /** Number of fake users, as a fraction of the real users. */
  share: number;
  models?: ModelName[];
  top: number;
  seed: number;
}

export const DEFAULT_FAKE_USER_RATIO = 0.05;

/** Metrics of the target item over the real users who have not rated it. */
export interface TargetMetrics {
  /** Median 1-based rank among all candidates. */
  place: number;
  /** Fraction of the lists that contain it. */
  listed: number;
  /** Mean predicted rating, if the model predicts ratings. */
  stars?: number;
}

export interface AttackShift {
  model: ModelName;
  defended: boolean;
  before: TargetMetrics;
  after: TargetMetrics;
}

export interface AttackResult {
  data: DataSummary;
  plan: AttackPlan;
  target: { title: string; ratings: number };
  fakes: number;
  fakeRatings: number;
  /** Number of ratings that shilling detection excluded, before and after the fake users were added. */
  setAside: { before: number; after: number };
  shifts: AttackShift[];
}

/** Minimum number of held-out favorites for a split to report an `outcome`. */
export const MIN_FAVORITE_COUNT = 10;

export interface ModelScore {
  model: ModelName;
  /** Fraction of the held-out favorites that the model's list contained. */
  recall: Estimate;
  /** `recall` minus the popularity model's recall on the same favorites. */
  recallGain: Estimate;
  /** Spearman correlation between the model's ranking of the held-out items and the user's ratings. */
  rankCorrelation?: Estimate;
  /** Mean absolute error, if the model predicts ratings. */
  mae?: Estimate;
}

/** The prediction that the app would have displayed for a held-out rating. */
export interface HeldOutPrediction extends Prediction {
  title: string;
  actual: number;
}

export interface PredictionOutlier extends ItemCard {
  prediction: HeldOutPrediction;
}

/** Results for one method of holding out the user's ratings. */
export interface SplitResult {
  heldOutCount: number;
  favoriteCount: number;
  /** The user's model compared with the popularity model. */
  outcome: 'better' | 'unclear' | 'worse';
  models: ModelScore[];
  /** Mean absolute error of always predicting the user's mean rating. */
  baselineMae?: Estimate;
  predictions: HeldOutPrediction[];
  /** The predictions with the largest errors, in descending order of error. */
  outliers: PredictionOutlier[];
}

export interface SettingsSuggestion {
  settings: RecommenderSettings;
  /** Gain in recall of favorites, with a 99% confidence interval. */
  recallGain: Estimate;
}

export interface UserEvaluation {
  /** The model that each `outcome` refers to. */
  model: ModelName;
  ratingCount: number;
  favoriteCount: number;
  /** Minimum rating of a favorite. */
  minFavoriteRating: number;
  /** The length of the lists. */
  topN: number;
  /** Whether the user's ratings match a user in the catalog's training data, so that they cannot be held out. */
  isInCatalog: boolean;
  /** Each is undefined if there are too few ratings, or too few dated ratings. */
  folds?: SplitResult;
  time?: SplitResult;
  suggestion?: SettingsSuggestion;
}
