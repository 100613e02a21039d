import { expect, test } from 'vitest';
import { EntryFacets } from '../../../../../src/app/features/library/entry-facets.ts';

const createEntry = (id, work, fields = {}) => ({ id, work: { kind: 'film', title: id, ids: {}, ...work }, ...fields });
const ENTRIES = [
  createEntry('Alien', {}, { rating: 4.5, tags: ['Rainy'] }),
  createEntry('Dune', { kind: 'book', year: 1965, genres: ['Science Fiction'] }, { rating: 4.4, tags: ['rainy'] }),
  createEntry('Heat', { year: 1995 }, { note: 'The café scene' }),
];
// Only the catalog has the genres of Alien and Heat, and the year of Alien.
const facets = new EntryFacets({
  entryIds: ['Alien', 'Heat'],
  genreSetIndices: [0, 1],
  genreSets: [['Horror', 'Sci-Fi'], ['Crime']],
  years: [1979, 1995],
});

test.each([
  [{}, 'sci-fi', 'Alien,Dune'],
  [{}, 'Science fiction', 'Alien,Dune'],
  [{}, 'scifi horror', 'Alien'],
  [{}, 'cafe', 'Heat'],
  [{ kind: 'book' }, '', 'Dune'],
  [{ genre: 'Sci-Fi' }, '', 'Alien,Dune'],
  [{ decade: '1970' }, '', 'Alien'],
  [{ stars: '4.5' }, '', 'Alien,Dune'],
  [{ tag: 'RAINY', kind: 'film', genre: '' }, '', 'Alien'],
  [{ genre: 'Crime' }, 'dune', ''],
])('the selection %j and the search "%s" match "%s"', (selection, search, expected) => {
  expect(
    facets
      .filterEntries(ENTRIES, selection, search)
      .map(({ id }) => id)
      .join(),
  ).toBe(expected);
});

test('each facet value is listed once, whatever its spelling', () => {
  expect(facets.listValues(ENTRIES, 'genre')).toEqual(['Horror', 'Sci-Fi', 'Crime']);
  expect(facets.listValues(ENTRIES, 'tag')).toHaveLength(1);
});
