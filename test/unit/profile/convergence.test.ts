import * as fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { commitRestore, undoRestore } from '../../../src/app/features/backup/restore-actions.ts';
import { commitImport, undoImport } from '../../../src/app/features/import/import-actions.ts';
import { readBackup, writeBackup } from '../../../src/formats/backup/backup-file.ts';
import { createFilm, createRatedFeedback, openNewDevice, readStoredData } from './helpers.ts';
import { getEffectiveOperations, getExpectedEntry, isBlockedByRemoval, type Operation } from './reference-model.ts';

// Devices share no channel, unlike tabs.
vi.stubGlobal(
  'BroadcastChannel',
  class {
    postMessage = vi.fn();
    close = vi.fn();
  },
);

const START_TIME = Date.parse('2024-01-01');
/** The reference model covers these exactly. */
const MODELLED_TITLES = ['Heat', 'Fargo'];
const WORKS = [
  ...MODELLED_TITLES.map((title) => createFilm(title)),
  createFilm('Se7en'),
  createFilm('Sieben'),
  createFilm('Leo', 2023, { imdb: 'tt1' }),
  createFilm('Leo', 2023, { imdb: 'tt2' }),
];
/** The titles that each catalog matches to one item. */
const CATALOGS = [[], [['Se7en', 'Sieben']], [['Se7en', 'Sieben'], ['Leo']]];

const workArbitrary = fc.oneof(fc.constantFrom(...WORKS.slice(0, 2)), fc.constantFrom(...WORKS));
const feedbackArbitrary = fc.oneof(
  fc.integer({ min: 1, max: 5 }).map((rating) => createRatedFeedback(rating)),
  fc.constantFrom({ state: 'seen' }, { state: 'saved' }, { state: 'dismissed' }),
);
const dateArbitrary = fc.constantFrom(undefined, '2019-05-01', '2024-01-01', '2024-01-20', '2024-09-01');
const stepArbitrary = fc.record({
  action: fc.constantFrom(
    ...['edit', 'edit', 'tag', 'tag', 'remove', 'import', 'import', 'undoImport'],
    ...['restore', 'restore', 'restoreOld', 'switchCatalog'],
  ),
  deviceIndex: fc.nat(2),
  choice: fc.nat(20),
  clockChangeHours: fc.oneof(fc.nat(100), fc.constantFrom(0, -24, -9600, 9600)),
  isUndone: fc.nat(3).map((value) => value === 0),
  work: workArbitrary,
  feedback: feedbackArbitrary,
  rows: fc.uniqueArray(fc.record({ work: workArbitrary, feedback: feedbackArbitrary, date: dateArbitrary }), {
    selector: ({ work }) => work,
    maxLength: 4,
  }),
});

async function createDevice() {
  const device = { now: START_TIME, clock: '', known: new Set<Operation>() };
  const library = await openNewDevice(() => device.now);
  const write = library.database.write.bind(library.database);
  library.database.write = (change) =>
    write((reader) =>
      change({ ...reader, createClock: async (time) => (device.clock = await reader.createClock(time)) }),
    );
  return Object.assign(device, { library });
}

const getShownEntries = ({ library }) =>
  library.entries.map(({ editedAt, ...entry }) => entry).sort((a, b) => a.id.localeCompare(b.id));

/** The early creation date disables the compensation of clock skew, which has its own test. */
const takeBackup = async ({ library, known }) => ({
  backup: await readBackup(await writeBackup({ createdAt: '1970-01-01', ...(await readStoredData(library)) })),
  known: new Set<Operation>(known),
});

function expectReferenceState({ library, known }) {
  for (const title of MODELLED_TITLES) {
    const [entry, expected] = [library.findEntry(createFilm(title)), getExpectedEntry(known, title)];
    expect(entry && [entry.state, entry.rating, entry.tags?.toSorted() ?? []]).toEqual(
      expected && [expected.feedback.state, expected.feedback.rating, expected.tags],
    );
  }
  expect(library.entries.filter(({ work, linkedIds }) => work.title === 'Leo' && linkedIds)).toEqual([]);
}

async function restoreBackup(device, { backup, known }) {
  const plan = await commitRestore(device.library, backup, { isSameUser: true });
  device.known = device.known.union(known);
  return plan;
}

/** Applies `step` to the library and the model. Returns a function that undoes it in the library, if it can be undone. */
async function applyStep(device, devices, backups, { action, choice, work, feedback, rows }) {
  const { library } = device;
  const { title } = work;
  const entry = library.findEntry(work);
  const expected = getExpectedEntry(device.known, title);
  const record = (operation: Omit<Operation, 'clock'>) => {
    const recorded = { ...operation, clock: device.clock };
    device.known.add(recorded);
    return recorded;
  };

  if (action === 'edit') {
    const current = expected?.feedback;
    const isSame = entry?.state === feedback.state && entry.rating === feedback.rating;
    if (isSame) return undefined;
    const undo = await library.setFeedback(work, feedback);
    const clearsRating = feedback.state !== 'rated' && (current?.state === 'rated' || current?.clearsRating);
    record({ type: 'feedback', title, ...feedback, clearsRating });
    return undo;
  }
  if (action === 'tag' && entry) {
    const tag = `tag ${choice % 3}`;
    const isAdded = !entry.tags?.includes(tag);
    const tags = isAdded ? [...(entry.tags ?? []), tag] : entry.tags.filter((other) => other !== tag);
    const undo = await library.setNotes(entry, { tags });
    record({ type: 'tag', title, tag, isAdded, shown: expected?.feedback ?? entry });
    return undo;
  }
  if (action === 'remove' && entry) {
    const operations = getEffectiveOperations(device.known, title);
    const undo = await library.remove(entry);
    const removal = record({ type: 'remove', title });
    expect(JSON.stringify((await readStoredData(library)).entries)).not.toContain(JSON.stringify(work));
    return async () => {
      await undo();
      device.known.add(removal);
      record({ type: 'reinstate', title, operations, shown: removal });
    };
  }
  if (action === 'import') {
    const importRows = rows.map(({ work, feedback, date }) => ({ work, ...feedback, date }));
    const accepted = importRows.filter(({ work, date }) => !isBlockedByRemoval(device.known, work.title, date));
    const { importId } = await commitImport(library, importRows, 'An export');
    if (!importId) return undefined;
    for (const { work, ...row } of accepted) record({ type: 'feedback', title: work.title, importId, ...row });
    return () => undoImport(library, importId);
  }
  if (action === 'undoImport' && library.imports.length > 0) {
    const importId = library.imports[choice % library.imports.length].id;
    await undoImport(library, importId);
    record({ type: 'undo-import', importId });
  }
  if (action === 'restore' || (action === 'restoreOld' && backups.length > 0)) {
    if (action === 'restore') backups.push(await takeBackup(devices[choice % devices.length]));
    const plan = await restoreBackup(device, action === 'restore' ? backups.at(-1) : backups[choice % backups.length]);
    if (plan.entries.length + plan.imports.length > 0) return () => undoRestore(library);
  }
  if (action === 'switchCatalog') {
    const findEntries = (titles) => library.entries.filter((other) => titles.includes(other.work.title));
    const getTags = () => new Set(library.entries.flatMap(({ tags = [] }) => tags));
    const [entryCount, tagsBefore] = [findEntries(['Se7en', 'Sieben']).length, getTags()];
    const catalog = CATALOGS[choice % CATALOGS.length];
    await library.linkEntries(catalog.map(findEntries).filter((group) => group.length > 1));
    if (catalog.length > 0) expect(findEntries(['Se7en', 'Sieben'])).toHaveLength(Math.min(entryCount, 1));
    expect(getTags().isSubsetOf(tagsBefore)).toBe(true);
  }
  return undefined;
}

it('matches the reference model on every device, undoes exactly, and converges in any order of merging', () =>
  fc.assert(
    fc.property(
      fc.integer({ min: 2, max: 3 }),
      fc.array(stepArbitrary, { minLength: 5, maxLength: 30, size: 'max' }),
      async (deviceCount, steps) => {
        const devices = [];
        while (devices.length < deviceCount) devices.push(await createDevice());
        const backups = [];
        for (const step of steps) {
          const device = devices[step.deviceIndex % deviceCount];
          device.now += step.clockChangeHours * 3_600_000;
          const [entriesBefore, knownBefore] = [getShownEntries(device), new Set(device.known)];
          const undo = await applyStep(device, devices, backups, step);
          expectReferenceState(device);
          if (!undo || !step.isUndone) continue;
          device.known = knownBefore;
          await undo();
          expect(getShownEntries(device)).toEqual(entriesBefore);
          expectReferenceState(device);
        }

        // Each device merges the others' backups, starting from a different one.
        const finalBackups = await Promise.all(devices.map(takeBackup));
        for (const [index, device] of devices.entries()) {
          for (let offset = 1; offset < deviceCount; offset++)
            await restoreBackup(device, finalBackups[(index + offset) % deviceCount]);
          expectReferenceState(device);
          expect(getShownEntries(device)).toEqual(getShownEntries(devices[0]));
          expect(await readStoredData(device.library)).toEqual(await readStoredData(devices[0].library));
        }
      },
    ),
    { seed: 1, numRuns: 150 },
  ));
