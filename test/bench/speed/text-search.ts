// Times requests in words, from the text to the engine's answer, on the starter repeated to ITEMS described items.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { median } from 'd3-array';
import { openCatalog } from '../../../src/cli/catalog-option.ts';
import { STARTER_VECTORS_PATH } from '../../../src/cli/encoder-paths.ts';
import { loadEncoder } from '../../../src/cli/encoder/load-encoder.ts';
import { loadKernels } from '../../../src/cli/kernels.ts';
import type { Catalog } from '../../../src/domain/catalog.ts';
import { encodeLabels, getItemKind, getLabels, hasLabels, type Attribute } from '../../../src/domain/items.ts';
import { PAGE_SIZE } from '../../../src/domain/search.ts';
import { SYNONYMS } from '../../../src/domain/synonyms.ts';
import { createFindQueries } from '../../../src/engine/queries/find.ts';
import { createSemanticQueries } from '../../../src/engine/queries/semantic.ts';
import { Session } from '../../../src/engine/session.ts';
import { getItemText } from '../../../src/recommender/search/item-texts.ts';
import { buildTextIndexes } from '../../../src/recommender/search/warmup.ts';

const { values } = parseArgs({ options: { items: { type: 'string', default: '100000' } } });

const SUBJECTS = [
  'a lonely robot',
  'smugglers at sea',
  'a widow who starts again',
  'rival magicians',
  'life on a farm',
];
const TEMPLATES = [
  '#',
  'a funny film about #',
  '#, not horror, from the 90s',
  'like alien but with #',
  'something about # to watch with my grandma',
];

function repeatFilms(catalog: Catalog, itemCount: number): Catalog {
  const { items, info } = catalog;
  const films = [...items.ids.keys()].filter(
    (item) => getItemKind(catalog, item) === 'film' && getItemText(items, item),
  );
  const rows = Array.from({ length: itemCount }, (_, index) => films[index % films.length]);
  const attributes = items.attributes.map((attribute): Attribute => {
    if (hasLabels(attribute)) return { ...attribute, ...encodeLabels(rows.map((item) => getLabels(attribute, item))) };
    const column = rows.map((item) => attribute.values[item]);
    return { ...attribute, values: attribute.type === 'number' ? Float64Array.from(column) : column };
  });
  const titles = rows.map((item) => items.titles[item]);
  return {
    info: { ...info, itemCount, kinds: undefined },
    items: {
      ids: rows.map((_, index) => `${index}`),
      titles,
      otherTitles: rows.map(() => []),
      outsideIds: {},
      attributes,
      // Each topic keeps its length. Which rows it lists does not affect the time.
      topics: items.topics && { ...items.topics, indices: items.topics.indices.map((item) => item % itemCount) },
    },
    sections: {},
  };
}

/** Returns the wall-clock time and the CPU time, which other processes do not inflate, in ms. */
async function measureTime(action: () => unknown): Promise<[number, number]> {
  const [start, startUsage] = [performance.now(), process.threadCpuUsage()];
  await action();
  const { user, system } = process.threadCpuUsage(startUsage);
  return [performance.now() - start, (user + system) / 1000];
}

function printTimes(name: string, times: [number, number][]) {
  const formatTimes = (column: number) => {
    const durations = times.map((time) => time[column]);
    return `${median(durations)!.toFixed(0)}, ${Math.max(...durations).toFixed(0)}`;
  };
  console.log(`  ${name}: ${formatTimes(0)} (CPU ${formatTimes(1)})`);
}

const catalog = repeatFilms(await openCatalog(), Number(values.items));
const session = new Session(catalog, loadKernels());
const [findQueries, semanticQueries] = [createFindQueries(session), createSemanticQueries(session)];

async function runRequest(text: string) {
  const query = { constraints: [], topN: PAGE_SIZE, skipRefinements: true, skipCritiques: true };
  const { constraints, like } = await findQueries.parseQuery(text, SYNONYMS, query);
  await findQueries.search({ ...query, constraints, like });
}

async function measureRequests(name: string, suffix: string) {
  for (const template of TEMPLATES) {
    await runRequest(template.replace('#', `a dog ${suffix}`));
    const times = [];
    for (const subject of SUBJECTS)
      times.push(await measureTime(() => runRequest(template.replace('#', `${subject} ${suffix}`))));
    printTimes(`${name}, "${template}"`, times);
  }
}

console.log(`${values.items} items. Median and slowest, in ms:`);
printTimes('indexing keywords (once)', [await measureTime(() => buildTextIndexes(catalog.items))]);
await measureRequests('keywords', 'in winter');
const loadSemanticSearch = async () => {
  await semanticQueries.addVectorFiles([new Blob([readFileSync(STARTER_VECTORS_PATH)])]);
  semanticQueries.setEncoder(await loadEncoder({ modelDirectory: process.env.HUSHPICK_MODEL_DIRECTORY }));
};
printTimes('loading the vectors and the model (once)', [await measureTime(loadSemanticSearch)]);
await measureRequests('meaning', 'in summer');
