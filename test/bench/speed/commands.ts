// Times the command line's everyday commands, from the start of the process to its exit.
import { spawnSync } from 'node:child_process';
import { openAsBlob, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { decodeCatalog } from '../../../src/formats/catalog/catalog-file.ts';
import { listConfigurations, printTable } from '../support/configurations.ts';
import { generateLibrary, writeLetterboxdExport } from '../support/generate-library.ts';
import { computeQuantile } from '../support/statistics.ts';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { baseline: { type: 'string' }, trials: { type: 'string', default: '3' } },
});

/** Returns the median duration, or a dash if the command fails in a baseline, which may not have it. */
function timeCommand(checkout: string, args: string[]): string {
  const durationsMs: number[] = [];
  for (let trial = 0; trial < Number(values.trials); trial++) {
    const startMs = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [join(checkout, 'dist/cli/hushpick.js'), ...args], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    if (status !== 0 && checkout === values.baseline) return '-';
    if (status !== 0) throw new Error(`${args.join(' ')} exited with code ${status}: ${stderr}`);
    durationsMs.push(performance.now() - startMs);
  }
  return computeQuantile(durationsMs, 0.5).toFixed(0);
}

const columns = new Map<string, Record<string, string>>();
const timedCatalogPaths = new Set<string>();
for (const { catalogPath, ratingCount, label } of listConfigurations(...positionals)) {
  const catalog = await decodeCatalog(await openAsBlob(catalogPath));
  const entries = generateLibrary(catalog, ratingCount);
  const [exportPath, friendPath] = [entries, entries.toReversed()].map(writeLetterboxdExport);
  const [ratingsPath, pairsPath] = ['users.csv', 'pairs.csv'].map((name) => join(dirname(exportPath), name));
  const ids = catalog.items.ids.slice(0, ratingCount);
  writeFileSync(ratingsPath, ['userId,movieId,rating', ...ids.map((id, row) => `1,${id},${1 + (row % 5)}`)].join('\n'));
  writeFileSync(pairsPath, ['userId,movieId', ...catalog.items.ids.slice(-100).map((id) => `1,${id}`)].join('\n'));

  const catalogArgs = ['--catalog', catalogPath];
  const commands: Record<string, string[]> = {
    import: ['import', exportPath, ...catalogArgs],
    recommend: ['recommend', exportPath, ...catalogArgs],
    'recommend --with': ['recommend', exportPath, '--with', friendPath, ...catalogArgs],
    predict: ['predict', '--users', ratingsPath, '--pairs', pairsPath, ...catalogArgs],
    // These read no library, so they are timed once for each catalog.
    ...(!timedCatalogPaths.has(catalogPath) && {
      'find --where': ['find', '--where', 'year>=1990', ...catalogArgs],
      'find --like': ['find', '--like', ids[0], ...catalogArgs],
      '--version': ['--version'],
    }),
  };
  timedCatalogPaths.add(catalogPath);
  const cells = Object.entries(commands).map(([name, args]) => [
    name,
    timeCommand('.', args) + (values.baseline ? ` (${timeCommand(values.baseline, args)})` : ''),
  ]);
  columns.set(label, Object.fromEntries(cells));
}
printTable(values.baseline ? 'ms (baseline)' : 'ms', columns);
