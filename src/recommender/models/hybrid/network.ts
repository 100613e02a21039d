import { declareKernel, type HeapFloats, type Kernels } from '../../../math/kernels.ts';
import type { Random } from '../../../math/random.ts';

/** Fixed by src/kernels/network.ts. */
const HIDDEN_UNIT_COUNT = 32;
const LISTS_PER_STEP = 16;
const STEPS_PER_PROGRESS_REPORT = 50;
const LEARNING_RATE = 0.01;
const WEIGHT_DECAY = 0.03;

const computeNetworkScores =
  declareKernel<
    [rows: HeapFloats, count: number, width: number, weights: HeapFloats, hidden: HeapFloats, out: HeapFloats]
  >('computeNetworkScores');
const accumulateNetworkGradient =
  declareKernel<
    [
      rows: HeapFloats,
      count: number,
      width: number,
      weights: HeapFloats,
      hidden: HeapFloats,
      slopes: HeapFloats,
      gradient: HeapFloats,
    ]
  >('accumulateNetworkGradient');

export const getWeightCount = (width: number): number => (width + 1) * HIDDEN_UNIT_COUNT + width;

export function runNetwork(kernels: Kernels, weights: HeapFloats, rows: Float32Array, width: number): Float32Array {
  return kernels.withScope(() => {
    const count = rows.length / width;
    const scores = kernels.allocateFloats(count);
    kernels.call(
      computeNetworkScores,
      kernels.upload(rows),
      count,
      width,
      weights,
      kernels.allocateFloats(count * HIDDEN_UNIT_COUNT),
      scores,
    );
    return scores.copy();
  });
}

/** One user's candidates. */
export interface TrainingList {
  rows: Float32Array;
  /** 1 for a relevant item, otherwise 0. */
  gains: Float32Array;
  /** Added to a row's score in training, to correct its sampling bias. */
  offsets: Float32Array;
}

/** Replaces `scores` with the gradient of the cross-entropy between their softmax and the list's `gains`. */
function computeSoftmaxGradient(scores: Float32Array, { gains, offsets }: TrainingList): void {
  let [maxScore, total, positiveCount] = [-Infinity, 0, 0];
  for (let index = 0; index < gains.length; index++) maxScore = Math.max(maxScore, scores[index] + offsets[index]);
  for (let index = 0; index < gains.length; index++) {
    total += scores[index] = Math.exp(scores[index] + offsets[index] - maxScore);
    positiveCount += gains[index];
  }
  // Lists with many positives get more weight, but sublinearly, because every user's list matters equally.
  const weight = positiveCount ** -0.6;
  for (let index = 0; index < gains.length; index++)
    scores[index] = weight * ((positiveCount * scores[index]) / total - gains[index]);
}

/**
 * Adam with decoupled weight decay, and a learning rate that decays linearly to zero. Every list must contain a
 * positive.
 */
export function trainNetwork(
  kernels: Kernels,
  lists: readonly TrainingList[],
  {
    width,
    epochs,
    random,
    onProgress,
  }: { width: number; epochs: number; random: Random; onProgress(fraction: number): void },
): Float32Array {
  return kernels.withScope(() => {
    const size = getWeightCount(width);
    const maxListLength = lists.reduce((maximum, { gains }) => Math.max(maximum, gains.length), 0);
    const [weights, gradient] = [kernels.allocateFloats(size), kernels.allocateFloats(size)];
    const [rows, hidden, scores] = [width, HIDDEN_UNIT_COUNT, 1].map((columns) =>
      kernels.allocateFloats(maxListLength * columns),
    );
    const [values, gradientValues] = [weights.view, gradient.view];
    for (let index = 0; index < width * HIDDEN_UNIT_COUNT; index++)
      values[index] = random.nextNormal() / Math.sqrt(width);
    for (let unit = 0; unit < HIDDEN_UNIT_COUNT; unit++)
      values[width * HIDDEN_UNIT_COUNT + unit] = 0.03 * random.nextNormal();

    const [firstMoment, secondMoment] = [new Float64Array(size), new Float64Array(size)];
    const order = Array.from({ length: epochs }, () => [...random.createPermutation(lists.length)]).flat();
    const stepCount = Math.floor(order.length / LISTS_PER_STEP);
    for (let step = 1; step <= stepCount; step++) {
      for (const listIndex of order.slice((step - 1) * LISTS_PER_STEP, step * LISTS_PER_STEP)) {
        const list = lists[listIndex];
        rows.view.set(list.rows);
        kernels.call(computeNetworkScores, rows, list.gains.length, width, weights, hidden, scores);
        computeSoftmaxGradient(scores.view, list);
        kernels.call(accumulateNetworkGradient, rows, list.gains.length, width, weights, hidden, scores, gradient);
      }
      if (step % STEPS_PER_PROGRESS_REPORT === 0) onProgress(step / stepCount);
      const learningRate = LEARNING_RATE * (1 - step / stepCount);
      const biasCorrection = Math.sqrt(1 - 0.99 ** step) / (1 - 0.9 ** step);
      for (let index = 0; index < size; index++) {
        firstMoment[index] += 0.1 * (gradientValues[index] - firstMoment[index]);
        secondMoment[index] += 0.01 * (gradientValues[index] ** 2 - secondMoment[index]);
        values[index] -=
          learningRate *
          ((biasCorrection * firstMoment[index]) / (Math.sqrt(secondMoment[index]) + 1e-8) +
            WEIGHT_DECAY * values[index]);
        gradientValues[index] = 0;
      }
    }
    return weights.copy();
  });
}
