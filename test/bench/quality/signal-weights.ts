// Learns the weights of src/recommender/models/hybrid/signal-weights.ts. First it simulates cold items: a catalog is
// trained on MovieLens as it stood six years before its end, and users of its last years supply the lists. Real
// histories (user,date,title,year,rating; oldest first) then adjust those weights, checked by leaving one user out.
import { readFileSync } from 'node:fs';
import { max, mean, range } from 'd3-array';
import Papa from 'papaparse';
import { openCatalog } from '../../../src/cli/catalog-option.ts';
import { loadKernels } from '../../../src/cli/kernels.ts';
import { filterRatings } from '../../../src/evaluation/splits.ts';
import { Matcher } from '../../../src/matching/matcher.ts';
import { getRowCount } from '../../../src/math/csr-matrix.ts';
import { computeNdcg } from '../../../src/math/dcg.ts';
import { Random } from '../../../src/math/random.ts';
import { selectTopK } from '../../../src/math/top-k.ts';
import { toDateFromEpochDay } from '../../../src/recommender/context/trends.ts';
import { emphasizePersonalWeights } from '../../../src/recommender/models/hybrid/signal-weights.ts';
import { Recommender } from '../../../src/recommender/ranking/recommender.ts';
import { buildRecommender, getUserRatings, shuffleValues } from '../support/hold-out.ts';
import { readSource } from '../support/read-source.ts';
import { fitWeights, scoreList, type TrainingList } from './signal-weights/listwise-fit.ts';
import { createListBuilder, TERM_NAMES, toSignalWeights } from './signal-weights/term-lists.ts';

const HIDDEN_DAY_COUNT = 6 * 365;
const SIMULATED_USER_COUNT = 200;
const MIN_HISTORY_LENGTH = 60;
/** A user whose test ratings span fewer days was entering a backlog, not watching. */
const MIN_TEST_DAY_COUNT = 120;
const SIMULATION_REGULARIZATION = 0.003;
const HISTORY_REGULARIZATION = 0.03;
const NDCG_CUTOFF = 50;
const SPLITS = [
  { inputFraction: 0.75, importance: 1 },
  { inputFraction: 0.75, inputCount: 15, importance: 0.5 },
  { inputFraction: 0.5, importance: 0.5 },
];

async function simulateColdItems(sourcePaths: string[]) {
  const source = await readSource([...sourcePaths, 'data/starter/titles']);
  const { ratings } = source;
  const days = ratings.days!;
  const cutoffDay = max(days)! - HIDDEN_DAY_COUNT;
  const retainMask = Uint8Array.from(days, (day) => Number(day < cutoffDay));
  const histories = new Map<string, { item: number; rating: number; date: string }[]>();
  for (const user of shuffleValues(range(getRowCount(ratings)), new Random(1))) {
    if (histories.size === SIMULATED_USER_COUNT) break;
    const history = getUserRatings(ratings, user).sort((a, b) => a.day! - b.day!);
    if (history.length < MIN_HISTORY_LENGTH) continue;
    const [firstTestDay, lastDay] = [history[Math.floor(0.75 * history.length)].day!, history.at(-1)!.day!];
    if (firstTestDay < cutoffDay + HIDDEN_DAY_COUNT / 2 || lastDay - firstTestDay < MIN_TEST_DAY_COUNT) continue;
    retainMask.fill(0, ratings.indptr[user], ratings.indptr[user + 1]);
    histories.set(
      String(user),
      history.map((rating) => ({ ...rating, date: toDateFromEpochDay(rating.day!).toISOString().slice(0, 10) })),
    );
  }
  const buildList = createListBuilder(
    await buildRecommender({ ...source, ratings: filterRatings(ratings, (index) => retainMask[index] === 1) }),
  );
  return [...histories].flatMap(([user, history], index) => buildList(user, history, SPLITS[index % 4 ? 0 : 1]));
}

async function readHistoryLists(historiesPath: string, catalogPath: string) {
  const catalog = await openCatalog(catalogPath);
  const matcher = new Matcher(catalog);
  const buildList = createListBuilder(new Recommender(catalog, loadKernels()));
  const { data } = Papa.parse<Record<string, string>>(readFileSync(historiesPath, 'utf8').trim(), { header: true });
  return [...Map.groupBy(data, ({ user }) => user)].flatMap(([user, rows]) => {
    const history = rows.map(({ title, year, rating, date }) => ({
      item: matcher.findItem({ kind: 'film', title, year: Number(year), ids: {} }),
      rating: Number(rating),
      date,
    }));
    return SPLITS.flatMap((split) => buildList(user, history, split));
  });
}

/** The mean over the lists of the first split, before reranking. */
function formatNdcg(lists: TrainingList[], getWeights: (user: string) => number[]) {
  const computeListNdcg = (list: TrainingList) => {
    const topRows = selectTopK(scoreList(list, getWeights(list.user)), NDCG_CUTOFF);
    const gains = topRows.map((row) => Number(list.relevantRows.includes(row)));
    return computeNdcg(gains, Array(list.relevantCount).fill(1), NDCG_CUTOFF);
  };
  return mean(
    lists.filter(({ importance }) => importance === 1),
    computeListNdcg,
  )!.toFixed(3);
}

const printWeights = (label: string, weights: number[]) =>
  console.log(label, toSignalWeights(weights.map((weight) => Number(weight.toFixed(2)))));

const [movielens, imdb, historiesPath, ...catalogPaths] = process.argv.slice(2);
const zeroWeights = TERM_NAMES.map(() => 0);
const simulatedWeights = fitWeights(await simulateColdItems([movielens, imdb]), zeroWeights, SIMULATION_REGULARIZATION);
printWeights('From simulated cold items', simulatedWeights);

if (historiesPath) {
  const listsByCatalog = await Promise.all(catalogPaths.map((path) => readHistoryLists(historiesPath, path)));
  const lists = listsByCatalog.flat();
  const weights = fitWeights(lists, simulatedWeights, HISTORY_REGULARIZATION);
  printWeights('Adjusted on the histories', weights);
  const heldOutWeights = new Map(
    Array.from(new Set(lists.map(({ user }) => user)), (user) => {
      const otherLists = lists.filter((list) => list.user !== user);
      return [user, fitWeights(otherLists, simulatedWeights, HISTORY_REGULARIZATION, weights)];
    }),
  );
  const getEmphasizedWeights = (user: string) =>
    Object.values(emphasizePersonalWeights(toSignalWeights(heldOutWeights.get(user)!)));
  console.table(
    listsByCatalog.map((catalogLists, index) => ({
      catalog: catalogPaths[index],
      'simulation only': formatNdcg(catalogLists, () => simulatedWeights),
      'one user left out': formatNdcg(catalogLists, (user) => heldOutWeights.get(user)!),
      'the same, with personal emphasis': formatNdcg(catalogLists, getEmphasizedWeights),
    })),
  );
}
