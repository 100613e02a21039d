import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { buildDiaryRows } from '../../../../../src/app/features/diary/diary-rows.ts';
import { NoteDraft } from '../../../../../src/app/features/diary/note-draft.svelte.ts';
import { undoRestore } from '../../../../../src/app/features/backup/restore-actions.ts';
import { commitImport, undoImport } from '../../../../../src/app/features/import/import-actions.ts';
import { MAX_VIEWING_COUNT } from '../../../../../src/domain/diary.ts';
import { SHAREABLE_CATEGORIES } from '../../../../../src/domain/social.ts';
import { readBackup, writeBackup } from '../../../../../src/formats/backup/backup-file.ts';
import { mergeStoredEntries } from '../../../../../src/profile/assertions.ts';
import { formatClock } from '../../../../../src/profile/clock.ts';
import { changeViewing, writeNote } from '../../../../../src/profile/diary-edits.ts';
import { getNoteVersionVector } from '../../../../../src/profile/notes.ts';
import { isLive, resolveEntry } from '../../../../../src/profile/resolve-entry.ts';
import { buildClusteredCatalog, createTestEngine } from '../../../../support/social-dataset.ts';
import { createFilm, createRatedFeedback, openNewDevice, openTab, readStoredData } from '../../../profile/helpers.ts';
import { restoreIntoLibrary } from '../../../profile/histories.ts';

const HEAT = createFilm('Heat');
const editViewing = (library, change) => library.editEntry(HEAT, (context) => changeViewing(context, change));
const importHeat = (library, fields) => commitImport(library, [{ work: HEAT, state: 'seen', ...fields }], 'Test');
const createBackup = async (library) =>
  readBackup(await writeBackup({ createdAt: '2024-01-01T00:00:00Z', ...(await readStoredData(library)) }));

function openDraft(library) {
  const draft = new NoteDraft(library);
  draft.load(library.findEntry(HEAT));
  return draft;
}

describe('viewings', () => {
  test('are added, moved and removed, and each edit can be undone', async () => {
    const library = await openNewDevice();
    await library.setFeedback(HEAT, { state: 'saved' });
    const undoFirst = await editViewing(library, { addedDate: '2021-05-01' });
    expect(library.entries).toMatchObject([{ state: 'seen', viewings: ['2021-05-01'] }]);
    await undoFirst();
    expect([library.entries[0].state, library.entries[0].viewings]).toEqual(['saved', undefined]);

    await library.setFeedback(HEAT, createRatedFeedback(4));
    for (const addedDate of ['2021-05-01', '2019-01-02', '2021-05-01']) await editViewing(library, { addedDate });
    const undoMove = await editViewing(library, { removedDate: '2021-05-01', addedDate: '2018-03-04' });
    expect(library.entries).toMatchObject([{ rating: 4, viewings: ['2018-03-04', '2019-01-02'] }]);
    await undoMove();
    const undoRemoval = await editViewing(library, { removedDate: '2019-01-02' });
    expect(library.entries[0].viewings).toEqual(['2021-05-01']);
    await undoRemoval();
    expect(library.entries[0].viewings).toEqual(['2019-01-02', '2021-05-01']);
  });

  test.each(['', '2021-02-30', '1899-12-31', '2999-01-01', '1 May 2020'])(
    'rejects the date "%s"',
    async (addedDate) => {
      const library = await openNewDevice();
      await expect(editViewing(library, { addedDate })).rejects.toThrow('from 1900 to today');
      expect(library.entries).toEqual([]);
    },
  );

  test('are limited to MAX_VIEWING_COUNT', async () => {
    const library = await openNewDevice();
    const viewings = Array.from({ length: MAX_VIEWING_COUNT }, (_, day) => new Date(day * 864e5).toJSON().slice(0, 10));
    await importHeat(library, { viewings });
    await expect(editViewing(library, { addedDate: '2020-01-01' })).rejects.toThrow('1,000 dates at most');
  });

  test('are not duplicated or reinstated by another import, and are retracted with their import', async () => {
    const library = await openNewDevice();
    const first = await importHeat(library, { viewings: ['2019-01-01', '2020-01-01'] });
    expect(await importHeat(library, { viewings: ['2019-01-01', '2020-01-01'] })).toMatchObject({ unchanged: 1 });
    await editViewing(library, { removedDate: '2019-01-01', addedDate: '2018-01-01' });
    const second = await importHeat(library, {
      viewings: ['2019-01-01', '2020-01-01', '2021-01-01'],
      isExplicit: true,
    });
    expect(library.entries[0].viewings).toEqual(['2018-01-01', '2020-01-01', '2021-01-01']);
    await undoImport(library, second.importId);
    expect(library.entries[0].viewings).toEqual(['2018-01-01', '2020-01-01']);
    await undoImport(library, first.importId);
    expect(library.entries[0].viewings).toEqual(['2018-01-01']);
  });

  test('become diary rows, latest first, with a count on the first row of each month', () => {
    const entries = [
      { id: 'a', viewings: ['2020-01-05', '2020-03-01'] },
      { id: 'b', viewings: ['2020-01-09'] },
      { id: 'c' },
    ];
    expect(buildDiaryRows(entries).map((row) => [row.entry.id, row.date, row.isRepeat, row.monthViewingCount])).toEqual(
      [
        ['a', '2020-03-01', true, 1],
        ['b', '2020-01-09', false, 2],
        ['a', '2020-01-05', false, undefined],
      ],
    );
  });
});

describe('a note', () => {
  test('is stored in one assertion and counts as one change, whatever the keystroke count', async () => {
    const library = await openNewDevice();
    const draft = openDraft(library);
    for (let length = 1; length <= 30; length++) await draft.save(HEAT, 'x'.repeat(length));
    await Promise.all(['a', 'ab', 'abc'].map((text) => draft.save(HEAT, text)));
    expect((await openTab()).entries).toMatchObject([{ state: 'saved', note: 'abc' }]);
    const [{ assertions }] = (await readStoredData(library)).entries;
    expect(assertions.map(({ field }) => field).sort()).toEqual(['fallback', 'feedback', 'note']);
    expect((await library.database.read((reader) => reader.getDeviceState())).tally.entries).toBe(1);
  });

  test('survives the undo that a repeated rating returns', async () => {
    const library = await openNewDevice();
    await library.setFeedback(HEAT, createRatedFeedback(4));
    await openDraft(library).save(HEAT, 'Mine');
    const undo = await library.setFeedback(HEAT, createRatedFeedback(4));
    await undo();
    expect(library.entries[0].note).toBe('Mine');
  });

  test('retains its text after a failed write, and can be written again', async () => {
    const library = await openNewDevice();
    const draft = openDraft(library);
    vi.spyOn(library.database, 'write').mockRejectedValueOnce(new Error('The disk is full.'));
    await draft.save(HEAT, 'Mine');
    draft.load(undefined);
    expect([draft.status, draft.text]).toEqual(['failed', 'Mine']);
    await draft.save(HEAT, draft.text);
    expect(library.entries[0].note).toBe('Mine');
  });

  test('has the text of both devices after concurrent edits, until an edit replaces both', async () => {
    const laptop = await openNewDevice();
    await openDraft(laptop).save(HEAT, 'Shared');
    const phone = await openNewDevice();
    await restoreIntoLibrary(phone, await createBackup(laptop));
    await openDraft(laptop).save(HEAT, 'Shared\nLaptop');
    await openDraft(phone).save(HEAT, 'Shared\nPhone');
    const staleBackup = await createBackup(laptop);
    await restoreIntoLibrary(phone, staleBackup);
    expect(phone.entries[0].note.split(/\n+/).sort()).toEqual(['Laptop', 'Phone', 'Shared']);

    await openDraft(phone).save(HEAT, 'Final');
    await restoreIntoLibrary(phone, staleBackup);
    await restoreIntoLibrary(laptop, await createBackup(phone));
    expect([laptop.entries[0].note, phone.entries[0].note]).toEqual(['Final', 'Final']);
    expect(JSON.stringify(await readStoredData(laptop))).not.toContain('Laptop');
  });

  test('is replaced by a restore in which the backup wins, and returns when that restore is undone', async () => {
    const library = await openNewDevice();
    await openDraft(library).save(HEAT, 'Earlier');
    const backup = await createBackup(library);
    await openDraft(library).save(HEAT, 'Later');
    await restoreIntoLibrary(library, backup, { preferBackup: true });
    expect(library.entries[0].note).toBe('Earlier');
    await undoRestore(library);
    expect(library.entries[0].note).toBe('Later');
  });

  test('converges in any order of merging, and loses no line that was not deleted', async () => {
    const step = fc.record({
      action: fc.constantFrom('append', 'delete', 'merge'),
      device: fc.nat(2),
      peer: fc.nat(2),
    });
    const property = fc.property(fc.array(step, { minLength: 5, maxLength: 25 }), (steps) => {
      const rows = [0, 1, 2].map(() => ({ id: 'heat', profileId: 'first', assertions: [] }));
      const getLines = (row) => (isLive(row) && resolveEntry([row]).note?.split('\n').filter(Boolean)) || [];
      const [writtenLines, deletedLines] = [new Set(), new Set()];
      steps.forEach(({ action, device, peer }, index) => {
        if (action === 'merge') return void (rows[device] = mergeStoredEntries(rows[device], rows[peer]));
        const lines = getLines(rows[device]);
        if (action === 'delete') deletedLines.add(lines.pop());
        else writtenLines.add(lines[lines.push(`<${index}>`) - 1]);
        const context = { rows: [rows[device]], work: HEAT, clock: formatClock(index, 'a'), now: 0 };
        const replaces = getNoteVersionVector(rows[device].assertions);
        rows[device] =
          writeNote(context, { text: lines.join('\n'), editorId: `${device}-${peer}`, replaces })[0] ?? rows[device];
      });
      const merged = rows.reduce((a, b) => mergeStoredEntries(a, b));
      expect(rows.reduceRight((a, b) => mergeStoredEntries(a, b))).toEqual(merged);
      expect(getLines(merged)).toEqual(expect.arrayContaining([...writtenLines.difference(deletedLines)]));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('is never replaced by an import, and an imported one is retracted with its import', async () => {
    const library = await openNewDevice();
    await library.setFeedback(HEAT, createRatedFeedback(4));
    const { importId } = await importHeat(library, { note: 'Review' });
    const superset = await importHeat(library, { note: 'Review\n\nSecond review' });
    expect(library.entries[0].note).toBe('Review\n\nSecond review');
    await undoImport(library, superset.importId);
    await undoImport(library, importId);
    expect(library.entries[0].note).toBeUndefined();

    await openDraft(library).save(HEAT, 'Mine');
    await importHeat(library, { note: 'Review', isExplicit: true });
    expect(library.entries[0].note).toBe('Mine');
  });

  test('and viewings are absent from a taste file, for matched and unmatched titles', async () => {
    const library = await openNewDevice();
    const catalog = await buildClusteredCatalog(0);
    const works = [HEAT, { kind: 'film', title: catalog.items.titles[0], ids: {} }];
    const diaryFields = { note: 'Private words', viewings: ['2011-12-13'], tags: ['shared tag'] };
    await commitImport(
      library,
      works.map((work) => ({ work, ...createRatedFeedback(5), ...diaryFields })),
      'Test',
    );
    const settings = {
      id: 'me',
      name: 'Me',
      mayPassOn: true,
      include: [...SHAREABLE_CATEGORIES],
      carry: [],
      withoutLabels: [],
      withoutEntries: [],
    };
    const preview = JSON.stringify(
      await createTestEngine(catalog, library.entries).previewSharing(settings, { files: [] }),
    );
    for (const sharedText of ['shared tag', ...works.map(({ title }) => title)]) expect(preview).toContain(sharedText);
    expect(preview).not.toMatch(/Private words|2011-12-13/);
  });
});
