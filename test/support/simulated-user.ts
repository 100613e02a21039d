import { mergeConstraints, type Constraint } from '../../src/domain/constraints.ts';
import {
  PAGE_SIZE,
  VISIBLE_SIMPLE_CRITIQUE_COUNT,
  type ConstraintSearchResult,
  type Critique,
} from '../../src/domain/search.ts';
import { Random } from '../../src/math/random.ts';
import { matchConstraint } from '../../src/recommender/search/constraint-evaluation.ts';
import { searchCatalog } from '../../src/recommender/search/search.ts';

// A simulated user who searches for one target item and knows whether a critique holds for it. docs/find.md describes
// the method.

const VISIBLE_DYNAMIC_CRITIQUE_COUNT = 6;

export interface SimulatedUser {
  /**
   * Returns the critiques that the user considers. If none holds for the target, the user considers the remaining
   * simple critiques at no extra step.
   */
  getVisibleCritiques: (result: ConstraintSearchResult, useDynamicCritiques: boolean) => Critique[];
  selectCritique: (matchingCritiques: Critique[], random: Random) => Critique;
}

const selectNarrowestCritique = (matchingCritiques: Critique[]) =>
  matchingCritiques.reduce((best, critique) => (critique.count < best.count ? critique : best));
const listCritiques = (result: ConstraintSearchResult, useDynamicCritiques: boolean, simpleCritiqueCount: number) => [
  ...(useDynamicCritiques ? result.dynamicCritiques : []),
  ...result.simpleCritiques.slice(0, simpleCritiqueCount),
];

export const SIMULATED_USERS: Record<string, SimulatedUser> = {
  'the screen': {
    getVisibleCritiques: (result, useDynamicCritiques) =>
      listCritiques(result, useDynamicCritiques, VISIBLE_SIMPLE_CRITIQUE_COUNT),
    selectCritique: selectNarrowestCritique,
  },
  'as many buttons': {
    getVisibleCritiques: (result, useDynamicCritiques) =>
      listCritiques(
        result,
        useDynamicCritiques,
        VISIBLE_SIMPLE_CRITIQUE_COUNT + (useDynamicCritiques ? 0 : VISIBLE_DYNAMIC_CRITIQUE_COUNT),
      ),
    selectCritique: selectNarrowestCritique,
  },
  'reads everything': {
    getVisibleCritiques: (result, useDynamicCritiques) => listCritiques(result, useDynamicCritiques, Infinity),
    selectCritique: selectNarrowestCritique,
  },
  'ignores counts': {
    getVisibleCritiques: (result, useDynamicCritiques) => listCritiques(result, useDynamicCritiques, Infinity),
    selectCritique(matchingCritiques, random) {
      const maxChangeCount = Math.max(...matchingCritiques.map(({ changes }) => changes.length));
      const largestCritiques = matchingCritiques.filter(({ changes }) => changes.length === maxChangeCount);
      return largestCritiques[random.nextInt(largestCritiques.length)];
    },
  },
};

function countSessionSteps(
  catalog,
  simulatedUser: SimulatedUser,
  useDynamicCritiques: boolean,
  start: number,
  target: number,
) {
  const { items } = catalog;
  const random = new Random(target);
  const matchesTarget = ({ constraints }: Critique) =>
    constraints.every((constraint) => matchConstraint(items, constraint, Uint32Array.of(target))[0]);
  let constraints: Constraint[] = [];
  let anchor = start;
  const runSearch = (topN = PAGE_SIZE) =>
    searchCatalog(catalog, { constraints, like: { id: items.ids[anchor] }, topN }, { anchor });
  const getTargetRank = (result: ConstraintSearchResult) =>
    result.items.findIndex(({ id }) => id === items.ids[target]);

  for (let stepCount = 0; ; stepCount++) {
    const result = runSearch();
    if (getTargetRank(result) >= 0) return stepCount;
    const matchingCritiques = [simulatedUser.getVisibleCritiques(result, useDynamicCritiques), result.simpleCritiques]
      .map((critiques) => critiques.filter(matchesTarget))
      .find((critiques) => critiques.length > 0);
    // No critique separates the target from the other results, so each further page of results counts as one step.
    if (!matchingCritiques) return stepCount + Math.floor(getTargetRank(runSearch(result.count)) / PAGE_SIZE);
    constraints = mergeConstraints(constraints, simulatedUser.selectCritique(matchingCritiques, random).constraints);
    const nextResult = runSearch();
    if (getTargetRank(nextResult) >= 0) return stepCount + 1;
    anchor = items.ids.indexOf(nextResult.items[0].id);
  }
}

/**
 * Returns the step count of each session. The same `seed` gives every simulated user the same start and target items.
 */
export function simulateSessions(
  catalog,
  simulatedUser: SimulatedUser,
  useDynamicCritiques: boolean,
  sessionCount: number,
  seed: number,
) {
  const random = new Random(seed);
  const itemCount = catalog.items.ids.length;
  return Array.from({ length: sessionCount }, () => {
    const start = random.nextInt(itemCount);
    return countSessionSteps(
      catalog,
      simulatedUser,
      useDynamicCritiques,
      start,
      (start + 1 + random.nextInt(itemCount - 1)) % itemCount,
    );
  });
}
