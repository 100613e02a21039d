import { Option, type Command } from 'commander';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { formatCsvLine } from '../../formats/lists/csv.ts';
import { readRatingLog, type RatingLog } from '../../formats/sources/rating-log.ts';
import { predictPairs, type PairPredictions } from '../../jobs/predict-pairs.ts';
import { baselineDefinition } from '../../recommender/models/baseline/model.ts';
import { ratingMfDefinition } from '../../recommender/models/rating-mf/model.ts';
import { InputError } from '../../util/errors.ts';
import { createCatalogOption, openCatalog } from '../catalog-option.ts';
import { collectInputFiles } from '../input-files.ts';
import { loadKernels } from '../kernels.ts';
import { printNotice } from '../print.ts';

const MODELS = { 'rating-mf': ratingMfDefinition, baseline: baselineDefinition };
const LINES_PER_CHUNK = 10_000;
const STEPS_PER_RATING_POINT = 1000;

interface PredictFlags {
  users: string;
  pairs: string;
  catalog?: string;
  model: keyof typeof MODELS;
}

async function readRatingFile(path: string, ratings: boolean): Promise<RatingLog> {
  const files = await collectInputFiles([path]);
  if (files.length !== 1) throw new InputError(`Expected one file, but ${path} holds ${files.length}.`);
  return readRatingLog(files[0], { ratings });
}

function* generateCsvChunks(pairs: RatingLog, { ratings, low, high }: PairPredictions): Generator<string> {
  // Formats each id and each possible rating once, instead of once per line for millions of lines.
  const [users, items] = [pairs.userIds, pairs.itemIds].map((ids) => ids.map((id) => formatCsvLine([id]).slice(0, -2)));
  const formattedRatings = Array.from({ length: 5 * STEPS_PER_RATING_POINT + 1 }, (_, step) =>
    String(step / STEPS_PER_RATING_POINT),
  );
  const formatRating = (value: number): string => formattedRatings[Math.round(value * STEPS_PER_RATING_POINT)];
  yield 'userId,movieId,prediction,low,high\n';
  for (let chunkStart = 0; chunkStart < ratings.length; chunkStart += LINES_PER_CHUNK) {
    let lines = '';
    for (let index = chunkStart; index < Math.min(chunkStart + LINES_PER_CHUNK, ratings.length); index++) {
      lines += `${users[pairs.users[index]]},${items[pairs.items[index]]},${formatRating(ratings[index])},${formatRating(low[index])},${formatRating(high[index])}\n`;
    }
    yield lines;
  }
}

async function runPredictCommand(options: PredictFlags): Promise<void> {
  const catalog = await openCatalog(options.catalog);
  const model = MODELS[options.model].load(catalog, loadKernels());
  if (!model) throw new InputError('This catalog was built without ratings, so it cannot predict any.');
  const histories = await readRatingFile(options.users, true);
  const pairs = await readRatingFile(options.pairs, false);
  const predictions = predictPairs(model, catalog.items.ids, histories, pairs);
  const { unknownItemCount, unknownUserCount } = predictions;
  if (unknownItemCount > 0)
    printNotice(`The catalog lacks ${unknownItemCount} of the ${pairs.itemIds.length} items in ${options.pairs}.`);
  if (unknownUserCount > 0)
    printNotice(`${options.users} has no ratings for ${unknownUserCount} of the ${pairs.userIds.length} users.`);
  if (pairs.blankRowCount > 0) printNotice(`Rows of ${options.pairs} left out for a blank id: ${pairs.blankRowCount}.`);
  await pipeline(Readable.from(generateCsvChunks(pairs, predictions)), process.stdout, { end: false });
}

export function registerPredictCommand(program: Command): void {
  program
    .command('predict')
    .description('Predict ratings, each with a range that holds the real one four times in five. Prints CSV.')
    .requiredOption('--users <file>', 'a userId,movieId,rating file, whose users are all treated as new people')
    .requiredOption('--pairs <file>', 'a userId,movieId file of the ratings to predict')
    .addOption(createCatalogOption())
    .addOption(
      new Option('--model <name>', 'the model that predicts').choices(Object.keys(MODELS)).default('rating-mf'),
    )
    .action(runPredictCommand);
}
