import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  ATTACK_KINDS,
  DEFAULT_FAKE_USER_RATIO,
  DEFAULT_PLAN,
  SPLIT_METHODS,
  type AttackPlan,
  type ComparisonPlan,
} from '../../domain/evaluation.ts';
import { DEFAULT_RERANK_WEIGHTS, MODEL_NAMES, type ModelName } from '../../domain/recommendation.ts';
import { runExperiment } from '../../jobs/run-experiment.ts';
import { InputError } from '../../util/errors.ts';
import { createStagePrinter } from '../build-to-file.ts';
import { formatAttackLines, formatComparisonLines } from '../format-experiment.ts';
import { collectInputFiles } from '../input-files.ts';
import { createPool } from '../kernels.ts';
import { createNumberParser } from '../option-parsers.ts';
import { printLines } from '../print.ts';
import { addSourceOptions, toSourceSettings, type SourceFlags } from '../source-options.ts';

interface EvaluateFlags extends SourceFlags, Pick<ComparisonPlan, 'folds' | 'top' | 'raters' | 'seed'> {
  model?: ModelName[];
  split: ComparisonPlan['method'];
  curves?: boolean;
  attack?: AttackPlan['kind'];
  nuke?: boolean;
  fakes: number;
  threads?: number;
  json?: boolean;
}

function collectModelName(text: string, previous: ModelName[] = []): ModelName[] {
  const model = MODEL_NAMES.find((name) => name === text);
  if (!model) throw new InvalidArgumentError(`Give one of: ${MODEL_NAMES.join(', ')}.`);
  return [...new Set([...previous, model])];
}

function rejectUnusedOptions({ attack, split }: EvaluateFlags, command: Command): void {
  const isSetOnCommandLine = (option: string): boolean => command.getOptionValueSource(option) === 'cli';
  if (!attack && (isSetOnCommandLine('nuke') || isSetOnCommandLine('fakes')))
    throw new InputError('--nuke and --fakes need --attack.');
  if (split !== 'folds' && isSetOnCommandLine('folds'))
    throw new InputError(`--folds does not go with --split ${split}.`);
}

async function runEvaluateCommand(sources: string[], options: EvaluateFlags, command: Command): Promise<void> {
  rejectUnusedOptions(options, command);
  const { model: models, split: method, folds, top, raters, seed, attack, json } = options;
  const files = await collectInputFiles(sources);
  const pool = await createPool(options.threads);
  const request = { pool, onProgress: createStagePrinter(), source: toSourceSettings(options) };
  const printResult = <Result extends object>(result: Result, formatLines: (result: Result) => string[]): void =>
    json ? console.log(JSON.stringify(result)) : printLines(formatLines(result));
  try {
    if (attack) {
      const plan: AttackPlan = {
        kind: attack,
        intent: options.nuke ? 'nuke' : 'push',
        share: options.fakes,
        models,
        top,
        seed,
      };
      printResult(await runExperiment(files, { name: 'attack', plan }, request), formatAttackLines);
    } else {
      const sweep = options.curves ? { model: 'hybrid' as const, ...DEFAULT_RERANK_WEIGHTS } : undefined;
      const plan = { method, folds, models, top, raters, seed, sweep };
      printResult(await runExperiment(files, { name: 'compare', plan }, request), formatComparisonLines);
    }
  } finally {
    pool.close();
  }
}

export function registerEvaluateCommand(program: Command): void {
  const createIntegerParser = (min: number, max: number): ((text: string) => number) =>
    createNumberParser(min, max, { integer: true });
  const command = program
    .command('evaluate')
    .description('Compare models offline, or test them against fake raters.')
    .argument('<source...>', 'a data set (files, zips or folders), or a catalog, whose sample of raters is then used')
    .option('--model <name>', 'a model to evaluate; may be repeated (default: all)', collectModelName)
    .addOption(
      new Option('--split <method>', 'how the test ratings are chosen').choices(SPLIT_METHODS).default('folds'),
    )
    .option('--folds <n>', 'how many folds', createIntegerParser(2, 20), DEFAULT_PLAN.folds)
    .option('--top <n>', 'the length of each list', createIntegerParser(1, 100), DEFAULT_PLAN.top)
    .option(
      '--raters <n>',
      'the most raters to make lists for in each fold',
      createIntegerParser(10, 1e6),
      DEFAULT_PLAN.raters,
    )
    .option('--curves', 'also move each dial from end to end, for the hybrid or else the first model')
    .addOption(
      new Option('--attack <kind>', 'in place of a comparison, add fake raters of this kind')
        .choices(ATTACK_KINDS)
        .conflicts(['split', 'folds', 'raters', 'curves']),
    )
    .option('--nuke', 'the fake raters run down a favourite, in place of pushing an obscure item')
    .option(
      '--fakes <share>',
      'fake raters, as a share of the real ones',
      createNumberParser(0.001, 0.5),
      DEFAULT_FAKE_USER_RATIO,
    )
    .option('--seed <n>', 'the seed of all random choices', createIntegerParser(0, 2 ** 32 - 1), DEFAULT_PLAN.seed)
    .option('--threads <n>', 'how many threads to use (default: all cores)', createIntegerParser(1, 256))
    .option('--json', 'print the result as JSON')
    .action(runEvaluateCommand);
  addSourceOptions(command);
}
