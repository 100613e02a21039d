import { memoizeOnce } from '../../util/memoize.ts';
import type { UserScorer } from './model.ts';

/** Returns the scoring methods of a `UserScorer`, for a model that computes all scores in one batch. */
export function createBatchScorer(compute: () => Float32Array): Pick<UserScorer, 'scoreAll' | 'score'> {
  const scoreAll = memoizeOnce(compute);
  return { scoreAll, score: (items) => gatherValues(scoreAll(), items) };
}

export function gatherValues(values: ArrayLike<number>, indexes: Uint32Array): Float32Array {
  const gathered = new Float32Array(indexes.length);
  for (let index = 0; index < indexes.length; index++) gathered[index] = values[indexes[index]];
  return gathered;
}
