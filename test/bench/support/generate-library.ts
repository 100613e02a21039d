import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { getItemMetadata } from '../../../src/domain/items.ts';
import { selectTopK } from '../../../src/math/top-k.ts';
import { readItemStats } from '../../../src/recommender/models/item-stats.ts';

/**
 * Generates entries with only a title and year, as in a Letterboxd export: every second one of the most popular items,
 * then titles that are not in the catalog. An additional 10% are saved for later.
 */
export function generateLibrary(catalog, ratingCount: number) {
  const entryCount = Math.ceil(1.1 * ratingCount);
  const catalogItems = selectTopK(readItemStats(catalog).popularity, 2 * entryCount).filter(
    (_, index) => index % 2 === 0,
  );
  return Array.from({ length: entryCount }, (_, index) => {
    const { kind, title, year } =
      index < catalogItems.length
        ? getItemMetadata(catalog, catalogItems[index])
        : { kind: catalog.info.kind, title: `Home movie ${index}`, year: 1999 };
    const metadata = { kind, title, year, ids: {} };
    const date = `${2010 + (index % 15)}-0${1 + (index % 9)}-1${index % 7}`;
    const isSaved = index % 11 === 5;
    return isSaved
      ? { work: metadata, state: 'saved' as const }
      : { work: metadata, date, state: 'rated' as const, rating: 2 + (index % 7) / 2 };
  });
}

/**
 * Writes a Letterboxd export of the library's titles, with different ratings. It is written to disk because Playwright
 * decodes a buffer in the page.
 */
export function writeLetterboxdExport(entries) {
  const rows = entries.map(({ work: metadata }, index) => ({
    Date: '2026-01-01',
    Name: metadata.title,
    Year: metadata.year,
    'Letterboxd URI': `https://boxd.it/b${index}`,
    Rating: 1 + (index % 9) / 2,
  }));
  const directory = mkdtempSync(join(tmpdir(), 'hushpick-export-'));
  process.on('exit', () => rmSync(directory, { recursive: true }));
  const file = join(directory, 'ratings.csv');
  writeFileSync(file, Papa.unparse(rows));
  return file;
}
