import { describe, expect, it } from 'vitest';
import { commitRestore, undoRestore } from '../../../../../src/app/features/backup/restore-actions.ts';
import { takeSnapshot } from '../../../../../src/app/features/backup/snapshot.ts';
import { commitImport, undoImport } from '../../../../../src/app/features/import/import-actions.ts';
import { createProfile, deleteProfile, renameProfile } from '../../../../../src/app/features/social/profile-actions.ts';
import { getFileName } from '../../../../../src/app/features/sync/file-names.ts';
import { SyncStoppedError } from '../../../../../src/app/features/sync/synchronizer.ts';
import { writeBackup } from '../../../../../src/formats/backup/backup-file.ts';
import { SYNC_JOBS } from '../../../../../src/jobs/sync.ts';
import { createFilm, createRatedFeedback, readStoredData } from '../../../profile/helpers.ts';
import { createDevice, createDirectory, createTestKey, readProfiles, readRatings, TEST_KEY } from './devices.ts';

const rateFilm = ({ library }, title, rating = 4) =>
  library.setFeedback(createFilm(title), createRatedFeedback(rating));
const getStatuses = (outcomes) => Object.fromEntries(outcomes.map(({ name, status }) => [name, status]));
const readFileName = async (device) => getFileName((await device.readState()).deviceId);
const takeBackup = async ({ library }) => ({ createdAt: '1970-01-01', ...(await readStoredData(library)) });
const selectNone = () => undefined;

async function syncInOrder(...devices) {
  for (const device of devices) await device.sync();
}

/** Only the laptop has synced. */
async function createUnjoinedDevices() {
  const directory = createDirectory();
  const [laptop, phone] = [await createDevice('Laptop', directory), await createDevice('Phone', directory)];
  await rateFilm(laptop, 'Heat');
  await rateFilm(phone, 'Fargo');
  await laptop.sync();
  return { directory, laptop, phone };
}

async function createJoinedDevices() {
  const devices = await createUnjoinedDevices();
  await devices.phone.syncAndAnswer();
  await syncInOrder(devices.laptop, devices.phone);
  return devices;
}

describe('joining', () => {
  it('merges and writes nothing before the answer, and prompts on one device only', async () => {
    const { directory, laptop, phone } = await createUnjoinedDevices();
    expect(await phone.sync()).toMatchObject([{ status: 'prompt', deviceName: 'Laptop' }]);
    expect(await readRatings(phone)).toEqual({ Me: { Fargo: 4 } });
    expect(directory.files.size).toBe(1);
    expect([await phone.syncAndAnswer(), await laptop.syncAndAnswer()]).toEqual([1, 0]);
    expect(await readRatings(laptop)).toEqual({ Me: { Heat: 4, Fargo: 4 } });
  });

  it('keeps two users apart, and lets a third device select either', async () => {
    const { directory, laptop, phone } = await createUnjoinedDevices();
    expect([await phone.syncAndAnswer(selectNone), await laptop.syncAndAnswer()]).toEqual([1, 0]);
    const tablet = await createDevice('Tablet', directory);
    expect(await tablet.syncAndAnswer((candidates) => candidates.find(({ name }) => name === 'Me (Phone)'))).toBe(1);
    await rateFilm(tablet, 'Alien');
    await syncInOrder(tablet, laptop, phone);
    for (const device of [laptop, phone, tablet])
      expect(await readRatings(device)).toEqual({ Me: { Heat: 4 }, 'Me (Phone)': { Fargo: 4, Alien: 4 } });
  });

  it('does not prompt on an empty device, or after a restore of the other device’s backup', async () => {
    const { directory, laptop, phone } = await createUnjoinedDevices();
    await commitRestore(phone.library, await takeBackup(laptop), { isSameUser: true });
    const tablet = await createDevice('Tablet', directory);
    expect([await phone.syncAndAnswer(), await tablet.syncAndAnswer()]).toEqual([0, 0]);
    expect(await readRatings(tablet)).toEqual({ Me: { Heat: 4, Fargo: 4 } });
  });

  it('prompts before it combines profiles that another device merged', async () => {
    const { directory, laptop, phone } = await createUnjoinedDevices();
    const phoneFile = await phone.synchronizer.createFileToSend();
    await phone.syncAndAnswer(selectNone);
    directory.files.set(await readFileName(phone), phoneFile);
    await laptop.syncAndAnswer();
    expect((await phone.sync()).find(({ prompt }) => prompt).prompt).toEqual({
      kind: 'combine',
      names: ['Me (Phone)', 'Me'],
    });
    await phone.library.switchProfile(phone.library.profiles.find(({ name }) => name === 'Me').id);
    await phone.syncAndAnswer();
    expect(Object.values(await readRatings(phone))).toEqual([{ Heat: 4, Fargo: 4 }]);
  });

  it('unites two devices that created their own keys, with one passphrase entry', async () => {
    const directory = createDirectory();
    const [laptop, phone] = [
      await createDevice('A', directory),
      await createDevice('B', directory, await createTestKey()),
    ];
    await rateFilm(laptop, 'Heat');
    await rateFilm(phone, 'Fargo');
    await laptop.sync();
    expect(await phone.sync()).toMatchObject([{ status: 'foreign' }]);
    expect(await phone.syncAndAnswer(undefined, { extraKeys: [TEST_KEY] })).toBe(1);
    await syncInOrder(laptop, phone);
    await rateFilm(laptop, 'Alien');
    await syncInOrder(laptop, phone);
    for (const device of [laptop, phone])
      expect(await readRatings(device)).toEqual({ Me: { Heat: 4, Fargo: 4, Alien: 4 } });
  });
});

describe('profiles', () => {
  it('propagates new and renamed profiles, and keeps a deletion on its device', async () => {
    const { laptop, phone } = await createJoinedDevices();
    const id = await createProfile(laptop.library, 'Guest');
    await syncInOrder(laptop, phone);
    await renameProfile(phone.library, id, 'Child');
    await syncInOrder(phone, laptop);
    await deleteProfile(laptop.library, id);
    await phone.library.switchProfile(id);
    await rateFilm(phone, 'Babe');
    await syncInOrder(laptop, phone, laptop);
    expect(Object.keys(await readRatings(laptop))).toEqual(['Me']);
    expect((await readRatings(phone)).Child).toEqual({ Babe: 4 });
  });

  it('prompts if both devices create a profile with one name', async () => {
    const { laptop, phone } = await createJoinedDevices();
    for (const { library } of [laptop, phone]) await createProfile(library, 'Guest');
    await laptop.sync();
    expect([await phone.syncAndAnswer(), await laptop.syncAndAnswer()]).toEqual([1, 0]);
    expect(Object.keys(await readRatings(laptop)).sort()).toEqual(['Guest', 'Me']);
  });

  it('does not mix in another user’s backup that reuses the id of the deleted default profile', async () => {
    const { laptop, phone } = await createJoinedDevices();
    const stranger = await createDevice('Other');
    await rateFilm(stranger, 'Babe');
    await laptop.library.switchProfile(await createProfile(laptop.library, 'Guest'));
    await laptop.sync();
    await deleteProfile(laptop.library, 'first');
    await commitRestore(laptop.library, await takeBackup(stranger));
    await laptop.sync();
    await phone.syncAndAnswer(selectNone);
    expect(Object.values(await readRatings(phone))).toContainEqual({ Heat: 4, Fargo: 4 });
  });
});

describe('edits', () => {
  it('propagates a removal and the undo of an import', async () => {
    const { laptop, phone } = await createJoinedDevices();
    await commitImport(laptop.library, [{ work: createFilm('Babe'), state: 'seen' }], 'An export');
    await syncInOrder(laptop, phone);
    expect((await readRatings(phone)).Me.Babe).toBe('seen');
    await undoImport(phone.library, phone.library.imports[0].id);
    await laptop.library.remove(laptop.library.findEntry(createFilm('Fargo')));
    await syncInOrder(laptop, phone, laptop);
    for (const device of [laptop, phone]) expect(await readRatings(device)).toEqual({ Me: { Heat: 4 } });
  });

  it('lets a later edit win on a device whose clock is a year behind', async () => {
    const { laptop, phone } = await createJoinedDevices();
    laptop.clock.now += 365 * 86_400_000;
    await rateFilm(laptop, 'Heat', 1);
    await syncInOrder(laptop, phone);
    await rateFilm(phone, 'Heat', 2);
    await syncInOrder(phone, laptop);
    expect((await readRatings(laptop)).Me.Heat).toBe(2);
  });

  it('retains another device’s edit to a restored title when the restore is undone', async () => {
    const { laptop, phone } = await createJoinedDevices();
    const other = await createDevice('Other');
    await rateFilm(other, 'Alien', 1);
    await rateFilm(phone, 'Alien', 5);
    await phone.sync();
    laptop.clock.now += 60_000;
    await commitRestore(laptop.library, await takeBackup(other), { isSameUser: true });
    await laptop.sync();
    await undoRestore(laptop.library);
    await laptop.sync();
    expect((await readRatings(laptop)).Me.Alien).toBe(5);
  });

  it('retains an edit that is made while a merge is planned', async () => {
    const { laptop, phone } = await createJoinedDevices();
    await rateFilm(phone, 'Heat', 1);
    await phone.sync();
    laptop.runJob.mockImplementationOnce((name, input) => SYNC_JOBS[name](input));
    laptop.runJob.mockImplementationOnce(async (name, input) => {
      await laptop.library.setNotes(laptop.library.findEntry(createFilm('Heat')), { note: 'Again' });
      return SYNC_JOBS[name](input);
    });
    await laptop.sync();
    expect(laptop.library.findEntry(createFilm('Heat'))).toMatchObject({ rating: 1, note: 'Again' });
  });

  it('runs no job and writes no file while nothing changes', async () => {
    const { directory, laptop, phone } = await createJoinedDevices();
    const mocks = [directory.writeFile, laptop.runJob, phone.runJob];
    for (const mock of mocks) mock.mockClear();
    await syncInOrder(laptop, phone, laptop);
    for (const mock of mocks) expect(mock).not.toHaveBeenCalled();
  });
});

describe('files', () => {
  it('names each bad file, and changes nothing', async () => {
    const { directory, laptop, phone } = await createJoinedDevices();
    const name = await readFileName(phone);
    const staleFile = directory.files.get(name)!;
    await rateFilm(phone, 'Alien');
    await syncInOrder(phone, laptop);
    await rateFilm(phone, 'Babe');
    const file = await phone.synchronizer.createFileToSend();
    const stranger = await createDevice('Other', undefined, await createTestKey());
    const stem = name.replace('.hushpick-sync', '');
    const cases = [
      [name, staleFile, 'stale'],
      [`${stem}.sync-conflict-20240101-120000-ABCDEFG.hushpick-sync`, file, 'copy'],
      [`${stem} (conflicted copy 2024-01-01).hushpick-sync`, file, 'copy'],
      [`${stem} 2.hushpick-sync`, file, 'copy'],
      [`.syncthing.${name}.tmp`, file, 'incomplete'],
      [`.${name}.icloud`, new Blob(['placeholder']), 'incomplete'],
      [`${stem}-1.hushpick-sync`, new Blob([]), 'incomplete'],
      [`${stem}-2.hushpick-sync`, file.slice(0, -100), 'corrupt'],
      [`${stem}-3.hushpick-sync`, await stranger.synchronizer.createFileToSend(), 'foreign'],
      [`${stem}-4.hushpick-sync`, await writeBackup(await takeBackup(phone)), 'unrecognized'],
      [`${stem}-5.hushpick-sync`, new Blob([new Uint8Array(50e6 + 1)]), 'oversized'],
    ] as const;
    for (const [caseName, contents] of cases) directory.files.set(caseName, contents);
    const before = [await readProfiles(laptop), await laptop.readState()];
    expect(getStatuses(await laptop.sync())).toEqual({
      [await readFileName(laptop)]: 'own',
      ...Object.fromEntries(cases.map(([caseName, , status]) => [caseName, status])),
    });
    expect([await readProfiles(laptop), await laptop.readState()]).toEqual(before);
  });

  it('merges the newest of the files that were sent to the directory', async () => {
    const { directory, laptop, phone } = await createJoinedDevices();
    const names = [];
    for (const title of ['Alien', 'Babe']) {
      await rateFilm(phone, title);
      const file = await phone.synchronizer.createFileToSend();
      names.push(`${file.name}.txt`);
      directory.files.set(names.at(-1), file);
    }
    expect(getStatuses(await laptop.sync())).toMatchObject({ [names[0]]: 'stale', [names[1]]: 'merged' });
    expect((await readRatings(laptop)).Me).toMatchObject({ Alien: 4, Babe: 4 });
  });

  it('gives a copied browser profile its own file', async () => {
    const { directory, laptop, phone } = await createJoinedDevices();
    const copy = await createDevice('Copy', directory);
    const [data, sync] = [await readStoredData(laptop.library), await laptop.readState()];
    await copy.library.database.write(async () => ({ ...data, device: { sync } }));
    await rateFilm(laptop, 'Alien');
    await rateFilm(copy, 'Babe');
    await syncInOrder(laptop, copy, phone, laptop);
    expect(directory.files.size).toBe(3);
    for (const device of [laptop, copy, phone])
      expect(await readRatings(device)).toEqual({ Me: { Heat: 4, Fargo: 4, Alien: 4, Babe: 4 } });
  });

  it('writes nothing after an erase, even in the middle of a sync', async () => {
    const { directory, laptop } = await createJoinedDevices();
    await rateFilm(laptop, 'Alien');
    directory.writeFile.mockClear();
    laptop.runJob.mockImplementationOnce(async (name, input) => {
      await laptop.library.database.erase();
      return SYNC_JOBS[name](input);
    });
    await expect(laptop.sync()).rejects.toThrow(SyncStoppedError);
    expect(directory.writeFile).not.toHaveBeenCalled();
    expect(await laptop.readState()).toBeUndefined();
  });

  it('rejoins without a prompt after sync was stopped', async () => {
    const { laptop, phone } = await createJoinedDevices();
    await laptop.synchronizer.stop();
    await rateFilm(laptop, 'Alien');
    await laptop.synchronizer.start(TEST_KEY, 'Laptop');
    expect([await laptop.syncAndAnswer(), await phone.syncAndAnswer()]).toEqual([0, 0]);
    expect(await readRatings(phone)).toEqual({ Me: { Heat: 4, Fargo: 4, Alien: 4 } });
  });

  it('puts neither the key nor a device id in a backup', async () => {
    const { laptop, phone } = await createJoinedDevices();
    const text = await (await writeBackup((await laptop.library.database.read(takeSnapshot)).backup)).text();
    expect(text).toContain('Fargo');
    for (const { keys, deviceId } of [await laptop.readState(), await phone.readState()])
      for (const secret of [deviceId, ...Object.values(keys[0])]) expect(text).not.toContain(secret);
  });
});
