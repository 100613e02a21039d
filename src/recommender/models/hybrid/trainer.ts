import type { Kernels } from '../../../math/kernels.ts';
import type { Random } from '../../../math/random.ts';
import { standardizeFeatures, type RankerSection } from './hybrid.ts';
import { trainNetwork, type TrainingList } from './network.ts';
import { RANKER_FEATURE_COUNT } from './ranker-features.ts';

const EPOCH_COUNT = 8;
/** With fewer lists than this, the fixed blend is more reliable than a trained ranker. */
const MIN_LIST_COUNT = 200;

function computeFeatureScaling(lists: readonly TrainingList[]): Omit<RankerSection, 'weights'> {
  const [sums, sumsOfSquares] = [new Float64Array(RANKER_FEATURE_COUNT), new Float64Array(RANKER_FEATURE_COUNT)];
  let rowCount = 0;
  for (const { rows } of lists) {
    for (let start = 0; start < rows.length; start += RANKER_FEATURE_COUNT, rowCount++) {
      for (let index = 0; index < RANKER_FEATURE_COUNT; index++) {
        sums[index] += rows[start + index];
        sumsOfSquares[index] += rows[start + index] ** 2;
      }
    }
  }
  const means = new Float32Array(sums.map((sum) => sum / rowCount));
  const scales = means.map((mean, index) => {
    const variance = sumsOfSquares[index] / rowCount - mean ** 2;
    return variance > 1e-5 ? 1 / Math.sqrt(variance) : 0;
  });
  // The first feature is the constant that provides the hidden units' biases.
  [means[0], scales[0]] = [0, 1];
  return { means, scales };
}

/** Standardizes `lists` in place. Returns undefined if there are fewer than `MIN_LIST_COUNT`. */
export function trainRanker(
  lists: TrainingList[],
  kernels: Kernels,
  random: Random,
  onProgress: (fraction: number) => void,
): RankerSection | undefined {
  if (lists.length < MIN_LIST_COUNT) return undefined;
  const scaling = computeFeatureScaling(lists);
  for (const { rows } of lists) standardizeFeatures(rows, scaling);
  return {
    ...scaling,
    weights: trainNetwork(kernels, lists, { width: RANKER_FEATURE_COUNT, epochs: EPOCH_COUNT, random, onProgress }),
  };
}
