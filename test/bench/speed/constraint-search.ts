// Times each kind of search step through the engine's handler, on a synthetic table of homes and on each CATALOG.
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { SYNONYMS } from '../../../src/domain/synonyms.ts';
import { openCatalog } from '../../../src/cli/catalog-option.ts';
import { createPool, loadKernels } from '../../../src/cli/kernels.ts';
import type { Catalog } from '../../../src/domain/catalog.ts';
import { mergeConstraints } from '../../../src/domain/constraints.ts';
import { PAGE_SIZE } from '../../../src/domain/search.ts';
import { createFindQueries } from '../../../src/engine/queries/find.ts';
import { Session } from '../../../src/engine/session.ts';
import { Random } from '../../../src/math/random.ts';
import { buildCatalogFromRows, CITY_CENTER, createHomeRows } from '../../support/product-tables.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { homes: { type: 'string', default: '100000' }, rounds: { type: 'string', default: '20' } },
});

async function measureCatalog(catalog: Catalog) {
  const { ids, attributes } = catalog.items;
  const queries = createFindQueries(new Session(catalog, loadKernels()));
  const random = new Random(1);
  const chooseRandom = <T>(list: T[]) => list[random.nextInt(list.length)];
  const durationsByName = new Map<string, number[]>();
  async function measureTime<T>(name: string, action: () => Promise<T>) {
    const start = performance.now();
    const result = await action();
    durationsByName.set(name, [...(durationsByName.get(name) ?? []), performance.now() - start]);
    return result;
  }
  const runStep = (name: string, constraints, like?) =>
    measureTime(name, () => queries.search({ constraints, like, topN: PAGE_SIZE }));

  const { facets } = await runStep('opening Find (once)', []);
  const warmupStart = performance.now();
  await setTimeout(1);
  durationsByName.set('warm-up (once)', [performance.now() - warmupStart]);
  for (let round = 0; round < +values.rounds; round++) {
    const sampleConstraint = () => chooseRandom(chooseRandom(facets).options).constraint;
    await runStep('no constraints', []);
    await runStep('a hard constraint', [sampleConstraint()]);
    await runStep(
      'three soft constraints',
      Array.from({ length: 3 }, () => ({ ...sampleConstraint(), weight: 2 })),
    );
    await runStep('words in the title', [
      { kind: 'text', attribute: 'title', text: chooseRandom(catalog.items.titles).slice(0, 4) },
    ]);
    await runStep('12 unsatisfiable hard constraints', Array.from({ length: 12 }, sampleConstraint));
    const like = { id: chooseRandom(ids) };
    const { simpleCritiques, dynamicCritiques } = await runStep('like an item', [], like);
    await runStep(
      'a critique',
      mergeConstraints([], chooseRandom([...simpleCritiques, ...dynamicCritiques]).constraints),
      like,
    );
    const phrase = 'something short and funny from the nineties, 3 rooms under 600k';
    await measureTime('reading a phrase', () =>
      queries.parseQuery(phrase, SYNONYMS, { constraints: [], topN: PAGE_SIZE }),
    );
    const location = attributes.find(({ type }) => type === 'place');
    if (location)
      await runStep('a new point', [
        {
          kind: 'near',
          attribute: location.name,
          ...CITY_CENTER,
          latitude: CITY_CENTER.latitude + round / 1000,
          km: 20,
        },
      ]);
  }
  console.log(`${catalog.info.name}: ${ids.length} items, ${attributes.length} attributes. Median and slowest, in ms:`);
  for (const [name, durations] of durationsByName) {
    durations.sort((a, b) => a - b);
    console.log(`  ${name}: ${durations[durations.length >> 1].toFixed(0)}, ${durations.at(-1)!.toFixed(0)}`);
  }
}

if (+values.homes > 0)
  await measureCatalog(await buildCatalogFromRows('homes', createHomeRows(+values.homes), await createPool(1)));
for (const path of positionals) await measureCatalog(await openCatalog(path));
