import { expose } from 'comlink';
import { createPool } from '../../../../src/jobs/browser-kernel-pool.ts';
import { uploadRatings } from '../../../../src/math/heap-ratings.ts';
import { Als } from '../../../../src/recommender/models/implicit-mf/als.ts';
import { PROBLEM } from './problem.ts';

const { factorCount, stepCount, epochCount, regularization } = PROBLEM;
const problem = {
  getWeight: (rating) => rating,
  getRhsWeight: (rating) => 1 + rating,
  userRegularization: regularization,
  itemRegularization: regularization,
  regularizationPerRating: 0,
};

export async function trainAls(modules, threadCount, ratings, initialFactors) {
  const pool = await createPool(modules, threadCount);
  if (pool.threadCount !== threadCount)
    throw new Error(`Expected ${threadCount} threads, but the pool has ${pool.threadCount}.`);
  const als = new Als(pool, uploadRatings(pool, ratings, initialFactors.length / factorCount), factorCount);
  als.itemFactors.values.view.set(initialFactors);
  const seconds = [];
  for (let epoch = 0; epoch < epochCount; epoch++) {
    const startTime = performance.now();
    await als.updateUsers(problem, stepCount);
    await als.updateItems(problem, stepCount);
    seconds.push((performance.now() - startTime) / 1000);
  }
  return {
    seconds,
    factors: { userFactors: als.userFactors.values.copy(), itemFactors: als.itemFactors.values.copy() },
  };
}

expose(trainAls);
