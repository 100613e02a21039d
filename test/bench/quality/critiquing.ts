// Counts the steps that a simulated user needs with unit critiques alone, and with dynamic critiques too.
import { parseArgs } from 'node:util';
import { openCatalog } from '../../../src/cli/catalog-option.ts';
import { computeMean } from '../../../src/evaluation/running-means.ts';
import { SIMULATED_USERS, simulateSessions } from '../../support/simulated-user.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sessions: { type: 'string', default: '300' },
    seed: { type: 'string', default: '2' },
    user: { type: 'string', multiple: true },
  },
});

for (const path of positionals) {
  const catalog = await openCatalog(path);
  console.log(`${catalog.info.name}, ${catalog.info.itemCount} items, ${values.sessions} sessions`);
  for (const name of values.user ?? Object.keys(SIMULATED_USERS)) {
    const [simple, dynamic] = [false, true].map((useDynamic) =>
      simulateSessions(catalog, SIMULATED_USERS[name], useDynamic, +values.sessions, +values.seed),
    );
    const ratio = computeMean(dynamic) / computeMean(simple);
    // The delta method's standard error for a ratio of paired means.
    const standardError =
      Math.sqrt(
        computeMean(dynamic.map((stepCount, index) => (stepCount - ratio * simple[index]) ** 2)) / simple.length,
      ) / computeMean(simple);
    const reduction = `${(100 * (1 - ratio)).toFixed(1)}% ± ${(196 * standardError).toFixed(1)} fewer`;
    console.log(
      `  ${name}: simple ${computeMean(simple).toFixed(2)}, dynamic ${computeMean(dynamic).toFixed(2)}, ${reduction}`,
    );
  }
}
