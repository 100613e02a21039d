import { expect, test } from 'vitest';
import { matchExport } from '../../../../src/engine/match-export.ts';
import { createCatalogFromItems } from '../../matching/catalogs.ts';
import { assertToleratesCorruption } from '../files/fuzz.ts';
import { createZip } from '../files/helpers.ts';
import { formatEntryLine, tryReadExportFiles } from './helpers.ts';
import { EXPORT_SAMPLES, formatSampleCsv } from './samples.ts';

const HEAT = { title: 'Heat', year: 1995, ids: { imdb: 'tt0113277', tmdb: '949' } };
const catalog = createCatalogFromItems([HEAT, { title: 'Fargo', year: 1996 }]);

const EXPORTS = [
  ...EXPORT_SAMPLES.map(({ service, path, rows }) => [service, { [path]: formatSampleCsv(rows) }, {}]),
  ['Trakt', { 'ratings.json': JSON.stringify([{ rating: 8, rated_at: '2020-01-02T03:04:05Z', movie: HEAT }]) }, {}],
  [
    'a Netflix request',
    {
      'ViewingActivity.csv': 'Profile Name,Start Time,Duration,Title\nMe,2021-01-02 03:04:05,01:30:00,Heat\n',
      'Ratings.csv': 'Profile Name,Title Name,Thumbs Value\nMe,Fargo,2\nKids,Heat,1\n',
    },
    { profile: 'Me' },
  ],
  [
    'any other table',
    { 'a.csv': 'Film;Jahr;Note\nHeat;1995;7,5\nFargo;1996;9\n' },
    { columns: { title: '1', year: '2', rating: '3', ratingMax: 10 } },
  ],
  [
    'a zip',
    {
      'a.zip': await createZip(
        { 'ratings.csv': formatSampleCsv(EXPORT_SAMPLES[0].rows) },
        { lastModDate: new Date(1e12) },
      ),
    },
    {},
  ],
] as const;

test.each(EXPORTS)(
  '%s, corrupted at any offset, is parsed with every row accounted for, or rejected',
  async (_, files, options) => {
    async function readRows(inputFiles) {
      const result = await tryReadExportFiles(inputFiles, options);
      if ('question' in result) return;
      const { entries, skipped, rowCount } = matchExport(result, catalog);
      expect(
        entries.reduce((rows, { duplicateLocations }) => rows + 1 + duplicateLocations.length, skipped.length),
      ).toBe(rowCount);
      for (const { work, state, rating, date = '2000-01-01' } of entries) {
        expect(work.title).toMatch(/\S/);
        expect(state === 'rated' ? rating >= 0 && rating <= 5 : rating === undefined).toBe(true);
        expect(date).toMatch(/^\d{4}-\d\d-\d\d$/);
      }
      return result.entries.map(formatEntryLine);
    }
    await assertToleratesCorruption(files, readRows, 100);
  },
);
