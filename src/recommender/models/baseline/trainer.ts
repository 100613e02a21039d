import { calibrateIntervals } from '../rating-predictor.ts';
import type { Trainer } from '../trainer.ts';
import { BASELINE_SECTION, createBaselineModel, type BaselineData } from './model.ts';

const MIN_VARIANCE = 0.01;

export const baselineTrainer: Trainer<BaselineData> = {
  spec: BASELINE_SECTION,
  async train({ getRatingDistribution, getBiases, itemCounts, heldOut, seed }, previous) {
    const { byItem, variance } = getBiases();
    const data = {
      ...getRatingDistribution(),
      counts: itemCounts,
      biases: byItem,
      variance: Math.max(variance, MIN_VARIANCE),
    };
    return {
      ...data,
      intervalMultipliers:
        previous?.intervalMultipliers ?? calibrateIntervals(createBaselineModel(data), heldOut, seed),
    };
  },
};
