import { sum } from 'd3-array';
import type { CsrMatrix, UserGrouping } from '../../../domain/sources.ts';
import { selectTopK } from '../../../math/top-k.ts';
import { MIN_LIKED_RATING } from '../user-history.ts';
import { LOG_LIFT_SCALE, type DemographicSection, type GroupLifts } from './model.ts';

const MAX_ITEM_COUNT = 4000;
/** A smaller group carries no signal, and its lifts would disclose what its members liked. */
const MIN_MEMBER_COUNT = 15;
/** Candidate pseudo-counts, in likes, that shrink a group's lifts toward 1. */
const PRIOR_COUNTS = [3, 6, 12, 25, 50, 100];
/** Log-likelihood gain per like of held-out users. A grouping that gains less is dropped. */
const MIN_GAIN_NATS = 0.001;

/** One row per group, and a last row for the users who are in no group. */
type LikeTable = Float32Array[];

const sumRowsElementwise = (rows: Float32Array[]): Float32Array =>
  rows.reduce((sums, row) => sums.map((total, index) => total + row[index]));

/** Returns the like counts of each half of the users. */
function countLikes(
  ratings: CsrMatrix,
  { groups, groupIndices }: UserGrouping,
  columnByItem: Int32Array,
  width: number,
): LikeTable[] {
  const { indptr, indices, values } = ratings;
  const halves = [0, 1].map(() => Array.from({ length: groups.length + 1 }, () => new Float32Array(width)));
  const userCounts = new Uint32Array(groups.length + 1);
  groupIndices.forEach((userGroup, user) => {
    const group = userGroup < 0 ? groups.length : userGroup;
    const row = halves[userCounts[group]++ % 2][group];
    for (let index = indptr[user], end = indptr[user + 1]; index < end; index++) {
      if (values[index] >= MIN_LIKED_RATING && columnByItem[indices[index]] >= 0) row[columnByItem[indices[index]]]++;
    }
  });
  return halves;
}

/** lift = (the group's likes + prior) / (the likes expected from the overall distribution + prior) */
function computeLifts(group: Float32Array, totalLikes: Float32Array, prior: number): Float32Array {
  const groupFraction = sum(group) / (sum(totalLikes) || 1);
  return group.map((likes, index) => (likes + prior) / (groupFraction * totalLikes[index] + prior));
}

/** Returns the log-likelihood gain, in nats, on `testTable` from the lifts estimated on `trainingTable`. */
function computeLikelihoodGain(trainingTable: LikeTable, testTable: LikeTable, prior: number): number {
  const totalLikes = sumRowsElementwise(trainingTable);
  let gain = 0;
  for (let group = 0; group < trainingTable.length - 1; group++) {
    const lifts = computeLifts(trainingTable[group], totalLikes, prior);
    const meanLift = sum(lifts.map((lift, index) => lift * totalLikes[index])) / sum(totalLikes);
    gain += sum(testTable[group].map((likes, index) => likes && likes * Math.log(lifts[index] / meanLift)));
  }
  return gain;
}

function trainGrouping(
  ratings: CsrMatrix,
  grouping: UserGrouping,
  columnByItem: Int32Array,
  width: number,
): GroupLifts[] {
  const [first, second] = countLikes(ratings, grouping, columnByItem, width);
  const table = first.map((row, group) => sumRowsElementwise([row, second[group]]));
  const totalLikes = sumRowsElementwise(table);
  const gains = PRIOR_COUNTS.map(
    (prior) =>
      (computeLikelihoodGain(first, second, prior) + computeLikelihoodGain(second, first, prior)) / sum(totalLikes),
  );
  const [bestIndex] = selectTopK(gains, 1);
  if (!(gains[bestIndex] >= MIN_GAIN_NATS)) return [];

  const memberCounts = new Uint32Array(grouping.groups.length);
  grouping.groupIndices.forEach((group, user) => {
    if (group >= 0 && ratings.indptr[user + 1] > ratings.indptr[user]) memberCounts[group]++;
  });
  const retainedGroups = [...memberCounts.keys()].filter((group) => memberCounts[group] >= MIN_MEMBER_COUNT);
  if (retainedGroups.length === 0) return [];
  const rawLifts = retainedGroups.flatMap((group) => [
    ...computeLifts(table[group], totalLikes, PRIOR_COUNTS[bestIndex]),
  ]);
  const lifts = Int8Array.from(rawLifts, (lift) =>
    Math.min(Math.max(Math.round(LOG_LIFT_SCALE * Math.log(lift)), -127), 127),
  );
  return [
    {
      name: grouping.name,
      label: grouping.label,
      groups: retainedGroups.map((group) => grouping.groups[group]),
      lifts,
    },
  ];
}

/** Retains only the groupings that predict the likes of held-out users. */
export function trainDemographic(
  ratings: CsrMatrix,
  groupings: readonly UserGrouping[],
  itemCount: number,
): DemographicSection | undefined {
  if (groupings.length === 0) return undefined;
  const likes = new Uint32Array(itemCount);
  for (let index = 0; index < ratings.indices.length; index++)
    if (ratings.values[index] >= MIN_LIKED_RATING) likes[ratings.indices[index]]++;
  const items = selectTopK(likes, MAX_ITEM_COUNT)
    .filter((item) => likes[item] > 0)
    .sort();
  const columnByItem = new Int32Array(itemCount).fill(-1);
  items.forEach((item, index) => (columnByItem[item] = index));
  const trainedGroupings = groupings.flatMap((grouping) =>
    trainGrouping(ratings, grouping, columnByItem, items.length),
  );
  return trainedGroupings.length > 0 ? { items, groupings: trainedGroupings } : undefined;
}
