import * as fc from 'fast-check';
import * as v from 'valibot';
import { defineRecord } from '../../../src/domain/record-type.ts';
import { commitRestore } from '../../../src/app/features/backup/restore-actions.ts';
import { commitImport, undoImport } from '../../../src/app/features/import/import-actions.ts';
import { createFilm, createRatedFeedback, openNewDevice } from './helpers.ts';

export const ANY_RECORD_TYPE = defineRecord('anything', v.unknown());

const feedback = fc.oneof(
  fc.integer({ min: 0, max: 20 }).map((quarters) => createRatedFeedback(quarters / 4)),
  fc.constantFrom({ state: 'seen' }, { state: 'seen', liked: true }, { state: 'saved' }, { state: 'dismissed' }),
);
const date = fc.constantFrom(undefined, '2019-05-01', '2024-01-01', '2024-01-20');

export const knownItemArbitrary = fc.constantFrom(
  createFilm('Heat'),
  createFilm('Babe', 1995, { imdb: 'tt1' }),
  createFilm('Fargo', 1996),
);
export const itemArbitrary = fc.oneof(
  knownItemArbitrary,
  fc.string({ unit: 'binary', minLength: 1 }).map((title) => ({ kind: 'book', title, ids: {}, creators: [title] })),
);

/**
 * Returns an arbitrary of user action sequences on one device. Each action moves the clock by `hours`, which may be
 * negative.
 */
export const createHistoryArbitrary = (work) =>
  fc.array(
    fc.record({
      action: fc.constantFrom(
        'rate',
        'rate',
        'import',
        'import',
        'remove',
        'aside',
        'tag',
        'undo',
        'unimport',
        'record',
      ),
      hours: fc.integer({ min: -24, max: 240 }),
      work,
      feedback,
      rows: fc.array(fc.record({ work, feedback, date }), { maxLength: 4 }),
      value: fc.jsonValue({ maxDepth: 2 }),
    }),
    { maxLength: 14, size: 'max' },
  );

/** Applies `history` to a new device, or continues on `device`. */
export async function simulateDevice(history, device?) {
  let now = Date.parse('2024-01-01');
  const library = device ?? (await openNewDevice(() => now));
  const undos = [];
  for (const { action, hours, work, feedback, rows, value } of history) {
    now += hours * 3_600_000;
    const entry = library.findEntry(work);
    if (action === 'rate') undos.push(await library.setFeedback(work, feedback));
    if (action === 'remove' && entry) undos.push(await library.remove(entry));
    if (action === 'aside' && entry) undos.push(await library.setExcluded(entry, !entry.setAside));
    // A field that is unknown to this version.
    if (action === 'tag' && entry) undos.push(await library.setNotes(entry, { later: [value] }));
    if (action === 'undo') await undos.pop()?.();
    if (action === 'unimport' && library.imports[0]) await undoImport(library, library.imports[0].id);
    if (action === 'record') await library.getRecords(ANY_RECORD_TYPE).set(value, work.title);
    if (action === 'import') {
      const exportRows = rows.map((row) => ({ work: row.work, ...row.feedback, date: row.date }));
      await commitImport(library, exportRows, 'An export');
    }
  }
  return library;
}

export const restoreIntoLibrary = (library, backup, options = {}) =>
  commitRestore(library, backup, { isSameUser: true, ...options });
