// Matches titles and years in Letterboxd's form, and checks each match against the expected IMDb id.
// TRUTH.csv has the columns title, year and imdb. --list prints each film that was missed or matched incorrectly.
// --no-years omits the years, as Netflix does.
import { readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { findNumberAttributeByRole } from '../../../src/domain/items.ts';
import { parseYear } from '../../../src/formats/exports/dates.ts';
import { parseTable, requireColumn } from '../../../src/formats/files/table.ts';
import { Matcher } from '../../../src/matching/matcher.ts';
import { computePopularity, countItemRatings } from '../../../src/recommender/models/item-stats.ts';
import { readSource } from '../support/read-source.ts';

const MIN_RECALL = 0.97;
const MAX_ERROR_RATE = 0.005;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { list: { type: 'boolean' }, 'no-years': { type: 'boolean' } },
});
const [groundTruthPath, ...sourcePaths] = positionals;
const groundTruth = parseTable(await readFile(groundTruthPath, 'utf8'), groundTruthPath);
const columns = ['title', 'year', 'imdb'].map((name) => requireColumn(groundTruth, name));
const { description, items, ratings } = await readSource(sourcePaths);
const info = { ...description, itemCount: items.ids.length, raterCount: 0, ratingCount: 0 };
const votes = findNumberAttributeByRole(items, 'votes')?.values;
const matcher = new Matcher({ info, items }, () =>
  computePopularity(countItemRatings(ratings, items.ids.length), votes),
);
const itemByImdbId = new Map(items.outsideIds.imdb.map((id, item) => [id, item]));
const formatTitles = (item?: number) =>
  item === undefined ? '' : [items.titles[item], ...items.otherTitles[item]].join(' / ');

const counts = { present: 0, correct: 0, incorrect: 0, ambiguousHit: 0, ambiguousMiss: 0 };
for (const { cells } of groundTruth.rows) {
  const [title, year, imdb] = columns.map((column) => cells[column]);
  const expectedItem = itemByImdbId.get(imdb);
  const match = matcher.match({ kind: 'film', title, year: values['no-years'] ? undefined : parseYear(year), ids: {} });
  if (expectedItem !== undefined) counts.present++;
  let outcome: keyof typeof counts | undefined;
  if (match.status === 'matched') outcome = items.outsideIds.imdb[match.item] === imdb ? 'correct' : 'incorrect';
  if (match.status === 'unsure') outcome = match.candidates.includes(expectedItem!) ? 'ambiguousHit' : 'ambiguousMiss';
  if (outcome) counts[outcome]++;
  if (values.list && outcome !== 'correct' && (outcome || expectedItem !== undefined)) {
    const matchedItems = match.status === 'matched' ? [match.item] : match.status === 'unsure' ? match.candidates : [];
    console.log(
      [
        outcome ?? 'missed',
        `${title} (${year})`,
        formatTitles(expectedItem),
        matchedItems.map(formatTitles).join('; '),
      ].join(' | '),
    );
  }
}

const { present, correct, incorrect, ambiguousHit, ambiguousMiss } = counts;
const formatPercent = (fraction: number) => `${(100 * fraction).toFixed(2)}%`;
console.log(
  `${groundTruth.rows.length} titles, ${present} of them among the ${items.ids.length} of ${description.name}`,
);
console.log(`matched correctly: ${correct} (${formatPercent(correct / present)} of those in the catalog)`);
console.log(`matched incorrectly: ${incorrect} (${formatPercent(incorrect / (correct + incorrect))} of all matches)`);
console.log(`ambiguous: ${ambiguousHit} with the expected film among the candidates, ${ambiguousMiss} without`);
process.exitCode = correct / present >= MIN_RECALL && incorrect / (correct + incorrect) <= MAX_ERROR_RATE ? 0 : 1;
