import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { commitRestore, undoRestore } from '../../../../../src/app/features/backup/restore-actions.ts';
import { commitImport, undoImport } from '../../../../../src/app/features/import/import-actions.ts';
import { createProfile, renameProfile } from '../../../../../src/app/features/social/profile-actions.ts';
import { InputError } from '../../../../../src/util/errors.ts';
import { createFilm, createRatedFeedback, readStoredData } from '../../../profile/helpers.ts';
import { ANY_RECORD_TYPE } from '../../../profile/histories.ts';
import { createDevice, readProfiles, readRatings } from './devices.ts';

const MAX_ROUND_COUNT = 5;
const WORKS = [createFilm('Heat'), createFilm('Heat', 1995, { imdb: 'tt1' }), createFilm('Fargo')];

const stepArbitrary = fc.record({
  action: fc.constantFrom(
    ...['rate', 'rate', 'addUnique', 'annotate', 'remove', 'import', 'undoImport', 'record'],
    ...['createProfile', 'renameProfile', 'switchProfile', 'backUp', 'restore', 'undoRestore'],
    ...['sync', 'sync', 'sync', 'exchange', 'exchange', 'exchange', 'deliverOld', 'deliverTruncated'],
  ),
  deviceIndex: fc.nat(2),
  choice: fc.nat(59),
  clockChangeHours: fc.oneof(fc.nat(100), fc.constantFrom(0, -24, -9600, 9600)),
  work: fc.constantFrom(...WORKS),
});

function ignoreDuplicateName(error) {
  if (!(error instanceof InputError)) throw error;
}

it('converges for any order of edits, merges and deliveries, loses no title, and stops writing', async () => {
  const property = fc.asyncProperty(fc.array(stepArbitrary, { minLength: 10, maxLength: 40 }), async (steps) => {
    // Each device has its own replica of the directory.
    const devices = [await createDevice('A'), await createDevice('B'), await createDevice('C')];
    const backups = new Map();
    const uniqueTitles: string[] = [];
    const listWrites = (sources = devices) => sources.flatMap(({ directory }) => directory.writeFile.mock.calls);
    const deliverFiles = (target) => {
      for (const [name, contents] of listWrites()) target.directory.files.set(name, contents);
    };

    for (const [index, { action, deviceIndex, choice, clockChangeHours, work }] of steps.entries()) {
      const device = devices[deviceIndex];
      const { library, directory } = device;
      const select = (values) => values[choice % values.length];
      const entry = library.findEntry(work);
      const feedback = createRatedFeedback(1 + (choice % 5));
      const [name, contents] = select(listWrites()) ?? [];
      const sync = () => device.syncAndAnswer((candidates) => select([...candidates, candidates[0], undefined]));
      device.clock.now += clockChangeHours * 3_600_000;
      const actions = {
        rate: () => library.setFeedback(work, feedback),
        addUnique: () =>
          uniqueTitles.push(`Title ${index}`) && library.setFeedback(createFilm(`Title ${index}`), feedback),
        annotate: () => entry && library.setNotes(entry, { tags: [`tag ${choice % 3}`], note: `note ${choice}` }),
        remove: () => entry && library.remove(entry),
        import: () => commitImport(library, [{ work, ...feedback }], 'An export'),
        undoImport: () => library.imports.length > 0 && undoImport(library, select(library.imports).id),
        record: () => library.getRecords(ANY_RECORD_TYPE).update(() => choice % 4 || undefined, work.title),
        createProfile: () => createProfile(library, select(['Guest', 'Child'])).catch(ignoreDuplicateName),
        renameProfile: () =>
          renameProfile(library, library.profileId, select(['Guest', 'Owner'])).catch(ignoreDuplicateName),
        switchProfile: () => library.switchProfile(select(library.profiles).id),
        backUp: async () => backups.set(device, { createdAt: '1970-01-01', ...(await readStoredData(library)) }),
        restore: () => backups.has(device) && commitRestore(library, backups.get(device), { preferBackup: true }),
        undoRestore: () => undoRestore(library),
        sync,
        exchange: () => (deliverFiles(device), sync()),
        deliverOld: () => contents && (directory.files.set(name, contents), sync()),
        deliverTruncated: () => contents && (directory.files.set(name, contents.slice(0, choice * 10)), sync()),
      };
      await actions[action]();
    }

    for (let roundCount = 0, writeCount = -1; writeCount < listWrites().length; roundCount++) {
      expect(roundCount).toBeLessThanOrEqual(MAX_ROUND_COUNT);
      writeCount = listWrites().length;
      // All devices merge concurrently, which is the schedule that could alternate forever.
      devices.forEach(deliverFiles);
      for (const device of devices) await device.syncAndAnswer();
    }
    const [expected, ...others] = await Promise.all(devices.map(readProfiles));
    expect(others).toEqual([expected, expected]);
    const titles = Object.values(await readRatings(devices[0])).flatMap(Object.keys);
    expect(titles).toEqual(expect.arrayContaining(uniqueTitles));
  });
  await fc.assert(property, { seed: 17, numRuns: 25 });
}, 120_000);
