// With "tune" it runs on the validation users that the hyperparameters were tuned on. Reported metrics use the other
// users.
import { readSource } from '../support/read-source.ts';
import { evaluateAspects } from './context/aspects.ts';
import { evaluateGroups } from './context/groups.ts';
import { evaluateMarks } from './context/marks.ts';
import { evaluateRecency } from './context/recency.ts';
import { evaluateTrends } from './context/trends.ts';

const EXPERIMENTS = {
  groups: evaluateGroups,
  recency: evaluateRecency,
  trends: evaluateTrends,
  marks: evaluateMarks,
  aspects: evaluateAspects,
};

const [name, path, mode] = process.argv.slice(2);
if (!Object.hasOwn(EXPERIMENTS, name)) {
  console.error(`Unknown experiment "${name}". Expected one of: ${Object.keys(EXPERIMENTS).join(', ')}.`);
  process.exit(2);
}
await EXPERIMENTS[name](await readSource([path]), mode === 'tune');
