import { deriveTable } from '../../../domain/derived-tables.ts';
import { readItemStats } from '../item-stats.ts';
import type { ModelDefinition } from '../model.ts';
import { createBatchScorer } from '../scores.ts';

/** Scores an item by the fraction of users who liked it. */
export const popularityDefinition: ModelDefinition = {
  name: 'popularity',
  load(catalog) {
    const { userCount, likes } = readItemStats(catalog);
    if (userCount === 0) return undefined;
    const likeFractions = deriveTable(catalog.items, 'like fractions', () =>
      new Float32Array(likes).map((count) => count / userCount),
    );
    return {
      fit: (userHistory) => ({
        ...createBatchScorer(() => likeFractions),
        explain: (item) => ({ base: likeFractions[item], byHistory: new Float32Array(userHistory.items.length) }),
      }),
    };
  },
};
