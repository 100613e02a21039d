import {
  formatMetric,
  groupMetricsByGoal,
  METRICS,
  type AttackResult,
  type Comparison,
  type DataSummary,
  type TargetMetrics,
} from '../domain/evaluation.ts';

/** The first column is left-aligned, and the others are right-aligned. */
function formatTable(rows: string[][]): string[] {
  const getColumnWidth = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, index) => (index === 0 ? cell.padEnd(getColumnWidth(index)) : cell.padStart(getColumnWidth(index))))
      .join('  ')
      .trimEnd(),
  );
}

function formatDataSummary({ name, items, raters, ratings }: DataSummary): string {
  const [itemCount, userCount, ratingCount] = [items, raters, ratings].map((count) => count.toLocaleString('en'));
  return `${name}: ${ratingCount} ratings of ${itemCount} items by ${userCount} raters`;
}

export function formatComparisonLines({ data, plan, parts, models, curves }: Comparison): string[] {
  const results = Object.values(models);
  const rows = groupMetricsByGoal(results).flatMap(({ goal, names }) => [
    [goal],
    ...names.map((name) => [`  ${METRICS[name].label}`, ...results.map((result) => formatMetric(name, result[name]))]),
  ]);
  const split = plan.method === 'folds' ? `${plan.folds} folds` : plan.method;
  const lines = [
    formatDataSummary(data),
    `Split: ${split}, with ${parts.training} ratings to train and validate on and ${parts.test} to test. Lists of ${plan.top}.`,
    '',
    ...formatTable([['', ...Object.keys(models)], ...rows]),
  ];
  if (!curves) return lines;
  const points = curves.points.map(({ dials, ndcg, novelty, diversity }) => [
    `  ${dials.novelty.toFixed(2)}, ${dials.diversity.toFixed(2)}`,
    ...[ndcg, novelty, diversity].map((value) => value.toFixed(3)),
  ]);
  return [
    ...lines,
    '',
    ...formatTable([[`Dials of ${curves.model} (novelty, diversity)`, 'nDCG', 'Novelty', 'Diversity'], ...points]),
  ];
}

export function formatAttackLines({
  data,
  plan,
  target,
  fakes,
  fakeRatings,
  setAside,
  shifts,
}: AttackResult): string[] {
  const formatExposureCells = ({
    place: medianRank,
    listed: listedShare,
    stars: predictedRating,
  }: TargetMetrics): string[] => [
    String(medianRank),
    `${Math.round(100 * listedShare)}%`,
    predictedRating?.toFixed(2) ?? '–',
  ];
  const rows = shifts.map(({ model, defended, before, after }) => [
    model,
    defended ? 'on' : 'off',
    ...formatExposureCells(before).map((text, index) => `${text} → ${formatExposureCells(after)[index]}`),
  ]);
  return [
    formatDataSummary(data),
    `${fakes} fake raters (${plan.kind}) ${plan.intent} ${target.title}, which has ${target.ratings} real ratings.`,
    `They gave ${fakeRatings} ratings. The defence set aside ${setAside.after}, and ${setAside.before} without them.`,
    '',
    ...formatTable([['Model', 'Defence', 'Median place', `In the top ${plan.top}`, 'Predicted stars'], ...rows]),
  ];
}
