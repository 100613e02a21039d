import { describe, expect, it } from 'vitest';
import { commitImport, previewImport, undoImport } from '../../../src/app/features/import/import-actions.ts';
import { createFilm, createRatedFeedback, openNewDevice, readStoredData, summarizeEntries } from './helpers.ts';

const getNoonTimestamp = (day) => Date.parse(`${day}T12:00`);
const createImportRow = (title, feedback, date?) => ({ work: createFilm(title), ...feedback, date });
const createBook = (title, creator, ids = {}, year?) => ({ kind: 'book', title, creators: [creator], ids, year });

describe('an import', () => {
  it('is idempotent, even after a conflicting import', async () => {
    const library = await openNewDevice();
    const rows = [createImportRow('Heat', createRatedFeedback(3)), createImportRow('Casino', { state: 'seen' })];
    expect(await commitImport(library, rows, 'A')).toMatchObject({ added: 2 });
    await commitImport(library, [createImportRow('Heat', createRatedFeedback(4))], 'B');
    const dataBefore = await readStoredData(library);
    expect(await commitImport(library, rows.toReversed(), 'A')).toMatchObject({ unchanged: 1, kept: 1 });
    expect(await readStoredData(library)).toEqual(dataBefore);
  });

  it('preserves later edits, deletions and corrections, and applies newer rows', async () => {
    let now = getNoonTimestamp('2024-03-01');
    const library = await openNewDevice(() => now);
    const titles = ['Heat', 'Casino', 'Babe', 'Fargo', 'Nixon'];
    const exportRows = titles.map((title) => createImportRow(title, createRatedFeedback(3), '2024-03-02'));
    await commitImport(library, exportRows, 'A');
    const getEntry = (title) => library.findEntry(createFilm(title));
    await library.setFeedback(getEntry('Heat'), createRatedFeedback(5));
    await library.setFeedback(getEntry('Nixon'), createRatedFeedback(5));
    await library.remove(getEntry('Casino'));
    await library.correctMatch(getEntry('Babe'), createFilm('The Babe', 1992));

    now = getNoonTimestamp('2024-06-01');
    const newerRows = [
      ...exportRows.slice(0, 2),
      ...titles.slice(2).map((title) => createImportRow(title, createRatedFeedback(1), '2024-05-01')),
    ];
    expect((await previewImport(library, newerRows)).outcomes).toEqual([
      'kept',
      'kept',
      'updated',
      'updated',
      'updated',
    ]);
    await commitImport(library, newerRows, 'B');
    expect(summarizeEntries(library.entries)).toEqual({ Heat: 5, Babe: 1, Fargo: 1, Nixon: 1 });
    expect(library.entries.find((libraryEntry) => libraryEntry.work.title === 'Babe').correction.year).toBe(1992);
  });

  it('does not overwrite a rating with weaker feedback, an older export or a future date', async () => {
    const library = await openNewDevice(() => getNoonTimestamp('2024-06-01'));
    await library.setFeedback(createFilm('Babe'), createRatedFeedback(4));
    await commitImport(
      library,
      [
        createImportRow('Heat', createRatedFeedback(4), '2020-01-01'),
        createImportRow('Fargo', createRatedFeedback(4), '2020-01-01'),
      ],
      'A',
    );
    const rows = [
      createImportRow('Heat', { state: 'seen', liked: true }, '2023-01-01'),
      createImportRow('Fargo', createRatedFeedback(1), '2019-01-01'),
      createImportRow('Babe', createRatedFeedback(1), '2099-01-01'),
    ];
    await commitImport(library, rows, 'B');
    expect(summarizeEntries(library.entries)).toEqual({ Heat: 4, Fargo: 4, Babe: 4 });
    expect(library.findEntry(createFilm('Heat')).liked).toBe(true);
  });

  it('is not blocked by an edit that was undone', async () => {
    const library = await openNewDevice();
    const undo = await library.setFeedback(createFilm('Heat'), createRatedFeedback(1));
    await undo();
    await commitImport(library, [createImportRow('Heat', createRatedFeedback(4), '2020-01-01')], 'A');
    expect(summarizeEntries(library.entries)).toEqual({ Heat: 4 });
  });

  it.each([
    [0, 1],
    [1, 0],
  ])('can be undone in any order, preserving edits (%i, %i)', async (firstIndex, secondIndex) => {
    let now = getNoonTimestamp('2020-01-01');
    const library = await openNewDevice(() => now);
    await library.setFeedback(createFilm('Heat'), { state: 'saved' });
    now = getNoonTimestamp('2024-01-01');
    const rows = [
      createImportRow('Heat', createRatedFeedback(3), '2021-01-01'),
      createImportRow('Babe', createRatedFeedback(3)),
      createImportRow('Fargo', createRatedFeedback(3)),
    ];
    const ids = [
      (await commitImport(library, rows, 'A')).importId,
      (
        await commitImport(
          library,
          [
            createImportRow('Heat', createRatedFeedback(4), '2022-01-01'),
            createImportRow('Babe', createRatedFeedback(4)),
          ],
          'B',
        )
      ).importId,
    ];
    await library.setFeedback(library.findEntry(createFilm('Fargo')), createRatedFeedback(5));
    await undoImport(library, ids[firstIndex]);
    expect(summarizeEntries(library.entries)).toEqual({ Heat: 3 + secondIndex, Babe: 3 + secondIndex, Fargo: 5 });
    await undoImport(library, ids[secondIndex]);
    expect([summarizeEntries(library.entries), library.imports]).toEqual([{ Heat: 'saved', Fargo: 5 }, []]);
    await commitImport(library, rows, 'A');
    expect(summarizeEntries(library.entries)).toEqual({ Heat: 3, Babe: 3, Fargo: 5 });
  });
});

describe('two items', () => {
  it.each([
    ['a shared id', createFilm('Se7en', 1995, { imdb: 'tt1' }), createFilm('Seven', 1996, { imdb: 'tt1' }), 1],
    ['a folded title and a year', createFilm('Amélie', 2001), createFilm('AMELIE', 2001, { imdb: 'tt1' }), 1],
    [
      'two editions',
      createBook('Emma', 'Jane Austen', { isbn: '1' }, 1815),
      createBook('Emma', 'Jane Austen', { isbn: '2' }),
      1,
    ],
    ['a remake', createFilm('Dune', 1984), createFilm('Dune', 2021), 2],
    ['a missing year', createFilm('Dune', 1984), { kind: 'film', title: 'Dune', ids: {} }, 2],
    ['namesakes', createFilm('Swan Song', 2021, { imdb: 'tt1' }), createFilm('Swan Song', 2021, { imdb: 'tt2' }), 2],
    ['other authors', createBook('Poems', 'John Keats'), createBook('Poems', 'Emily Dickinson'), 2],
    ['a book and its film', createFilm('Emma'), { ...createFilm('Emma'), kind: 'book' }, 2],
    ['rows of two tables', createFilm('A', 1, { table: '1' }), createFilm('B', 1, { table: '1' }), 2],
  ])('with %s', async (_case, a, b, expectedCount) => {
    const library = await openNewDevice();
    for (const work of [a, b]) await commitImport(library, [{ work, ...createRatedFeedback(3) }], 'A');
    expect(library.entries).toHaveLength(expectedCount);
  });

  it('are the same when they match one catalog item, even after a deletion', async () => {
    const library = await openNewDevice();
    const item = { id: '47', work: createFilm('Seven', 1995, { movielens: '47' }) };
    await commitImport(library, [createImportRow('Sieben', createRatedFeedback(3))], 'A');
    const rows = [{ ...createImportRow('Se7en', createRatedFeedback(3)), item }];
    expect(await previewImport(library, rows, () => '47')).toMatchObject({ unchanged: 1 });
    await library.setFeedback(item.work, createRatedFeedback(1));
    await library.remove(library.findEntry(item.work));
    expect(await previewImport(library, rows)).toMatchObject({ kept: 1 });
  });

  it('with the same title do not both merge into one entry without ids', async () => {
    const library = await openNewDevice();
    await commitImport(library, [createImportRow('Swan Song', createRatedFeedback(3))], 'A');
    const rows = ['tt1', 'tt2'].map((imdb) => ({
      work: createFilm('Swan Song', 1995, { imdb }),
      ...createRatedFeedback(3),
    }));
    expect((await commitImport(library, rows, 'B')).outcomes).toEqual(['unchanged', 'added']);
  });
});
