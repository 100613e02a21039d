// Measures whether a user's own tags improve the content model. The catalog has the tags of odd-numbered users only.
// For the other users, the model is fitted on 70% of their ratings, with and without their tags of those films, and
// ranks the rest.
import { collectInputFiles } from '../../../src/cli/input-files.ts';
import { normalizeTags } from '../../../src/domain/profile.ts';
import { computeSpearman } from '../../../src/evaluation/metrics/correlation.ts';
import { expandFiles } from '../../../src/formats/files/expand-files.ts';
import { createFileFromBlob, getFileName } from '../../../src/formats/files/input-file.ts';
import { readText } from '../../../src/formats/files/text.ts';
import { SOURCE_LIMITS } from '../../../src/formats/sources/limits.ts';
import { readSources } from '../../../src/formats/sources/read-sources.ts';
import { Random } from '../../../src/math/random.ts';
import { selectTopK } from '../../../src/math/top-k.ts';
import { contentDefinition } from '../../../src/recommender/models/content/content.ts';
import { buildUserHistory } from '../../../src/recommender/models/user-history.ts';
import { shuffleValues, splitHistory, type UserRating } from '../support/hold-out.ts';
import { computeNdcgAt10, printComparison } from '../support/statistics.ts';

const MIN_TAGGED_COUNT = 5;
const [path, mode] = process.argv.slice(2);
const files = await expandFiles(await collectInputFiles([path]), SOURCE_LIMITS);
const findFile = (name: string) => files.find((file) => getFileName(file) === name)!;
const tagLines = (await readText(findFile('tags.dat'))).split('\n').filter(Boolean);
const ratingText = await readText(findFile('ratings.dat'));

const trainTagText = tagLines.filter((line) => parseInt(line) % 2 === 1).join('\n');
const ratingSample = ratingText.slice(0, ratingText.indexOf('\n', 1e5));
const { items } = await readSources([
  findFile('movies.dat'),
  createFileFromBlob(new Blob([trainTagText]), findFile('tags.dat').path),
  createFileFromBlob(new Blob([ratingSample]), findFile('ratings.dat').path),
]);
const itemIndexById = new Map(items.ids.map((id, item) => [id, item]));
const model = contentDefinition.load({ items } as never, undefined as never)!;

const testUsers = new Map<string, { tags: Map<number, string[]>; ratings: UserRating[] }>();
for (const line of tagLines.filter((line) => parseInt(line) % 4 === (mode === 'tune' ? 0 : 2))) {
  const [user, movieId, tag] = line.split('::');
  if (!testUsers.has(user)) testUsers.set(user, { tags: new Map(), ratings: [] });
  const { tags } = testUsers.get(user)!;
  tags.set(itemIndexById.get(movieId)!, normalizeTags([...(tags.get(itemIndexById.get(movieId)!) ?? []), tag]));
}
for (const [, user, movieId, rating] of ratingText.matchAll(/^(\d*[02468])::(\d+)::([\d.]+)/gm)) {
  testUsers.get(user)?.ratings.push({ item: itemIndexById.get(movieId)!, rating: Number(rating) });
}

const random = new Random(1);
const results = [...testUsers.values()].flatMap(({ tags, ratings }) => {
  const { inputRatings, testRatings, relevantItems } = splitHistory(shuffleValues(ratings, random));
  if (inputRatings.filter(({ item }) => tags.has(item)).length < MIN_TAGGED_COUNT) return [];
  if (relevantItems.size === 0 || relevantItems.size === testRatings.length) return [];
  const evaluateHistory = (history: [number, object][]) => {
    const scores = model.fit(buildUserHistory(new Map(history as never))).scoreAll();
    const correlation = computeSpearman(
      testRatings.map(({ item }) => scores[item]),
      testRatings.map(({ rating }) => rating),
    );
    for (const { item } of inputRatings) scores[item] = -Infinity;
    return [correlation, computeNdcgAt10(selectTopK(scores, 10), relevantItems)];
  };
  const buildHistory = (withTags: boolean) =>
    inputRatings.map(({ item, rating }): [number, object] => [
      item,
      { state: 'rated', rating, tags: withTags ? tags.get(item) : [] },
    ]);
  return [{ without: evaluateHistory(buildHistory(false)), with: evaluateHistory(buildHistory(true)) }];
});

['Spearman with held-out ratings', 'nDCG@10'].forEach((metric, index) => {
  printComparison(
    metric,
    results.map((result) => result.without[index]),
    results.map((result) => result.with[index]),
  );
});
