import { getRowCount } from '../../../math/csr-matrix.ts';
import { searchByHillClimbing } from '../../../math/hill-climbing.ts';
import { Random } from '../../../math/random.ts';
import { getPairValues, type CoRatings } from '../co-ratings.ts';
import { packItemWeights } from '../item-weight-matrix.ts';
import type { Trainer } from '../trainer.ts';
import { generateValidationUsers, type ValidationUser } from '../validation-users.ts';
import { createItemKnnModel, ITEM_KNN_SECTION, type ItemKnnSection } from './model.ts';

const DAMPINGS = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3];
const DEFAULT_SETTINGS = { damping: 0.03, margin: 1.1 };
const MAX_VALIDATION_USER_COUNT = 300;
const INTERVAL_COVERAGE = 0.8;

function computeAbsoluteErrors(section: ItemKnnSection, validationUsers: ValidationUser[]): number[] {
  const model = createItemKnnModel(section);
  return validationUsers.flatMap(({ userHistory, testRatings }) => {
    const { predict } = model.fit(userHistory);
    return [...testRatings].slice(0, 40).map(([item, rating]) => Math.abs((predict?.(item).rating ?? NaN) - rating));
  });
}

/** Similarity is the cosine of two items' baseline residuals, shrunk where few users rated both. */
export function createItemKnnTrainer({ items, neighbors, biases }: CoRatings): Trainer<ItemKnnSection> {
  return {
    spec: ITEM_KNN_SECTION,
    async train({ heldOut, seed }, previous) {
      const values = getPairValues(neighbors);
      const itemWeights = packItemWeights(items, neighbors, (slot) => values[2 * slot]);
      const section = { ...(previous ?? DEFAULT_SETTINGS), itemWeights, mean: biases.mean, biases: biases.byItem };
      if (previous || getRowCount(heldOut) === 0) return section;

      const validationUsers = [
        ...generateValidationUsers(
          heldOut,
          Math.min(MAX_VALIDATION_USER_COUNT, getRowCount(heldOut)),
          new Random(seed),
        ),
      ];
      const computeErrorsForDamping = (damping: number): number[] =>
        computeAbsoluteErrors({ ...section, damping }, validationUsers);
      const damping = await searchByHillClimbing(DAMPINGS, DAMPINGS.indexOf(DEFAULT_SETTINGS.damping), (candidate) =>
        computeErrorsForDamping(candidate).reduce((score, error) => score - error * error, 0),
      );
      const errors = new Float64Array(computeErrorsForDamping(damping)).sort();
      return { ...section, damping, margin: errors[Math.floor(INTERVAL_COVERAGE * errors.length)] };
    },
  };
}
