import { describe, expect, it } from 'vitest';
import { ContactStore } from '../../../../../src/app/features/social/contact-store.ts';
import { createProfile, deleteProfile, renameProfile } from '../../../../../src/app/features/social/profile-actions.ts';
import { groupEntriesByTag, renameTag, setTags } from '../../../../../src/app/features/social/tag-actions.ts';
import { resolveEntries } from '../../../../../src/profile/entry-table.ts';
import { readBackup, writeBackup } from '../../../../../src/formats/backup/backup-file.ts';
import {
  createFilm,
  createRatedFeedback,
  openNewDevice,
  readStoredData,
  summarizeEntries,
} from '../../../profile/helpers.ts';
import { restoreIntoLibrary } from '../../../profile/histories.ts';

const createContactPreview = (id, text = `the file of ${id}`) => ({ id, text, mayPassOn: true });
const roundTripBackup = async (library) =>
  readBackup(await writeBackup({ createdAt: '2024-01-01T00:00:00Z', ...(await readStoredData(library)) }));
const getProfileNames = async (library) =>
  (await readStoredData(library)).profiles.flatMap(({ name, deleted }) => (deleted ? [] : name)).sort();
const getTagsByTitle = (library) => Object.fromEntries(library.entries.map(({ work, tags }) => [work.title, tags]));

/** Creates a library whose active profile, Sam, has a friend, a guest, a tag, and group and sharing settings. */
async function createTwoProfileLibrary() {
  const library = await openNewDevice();
  await library.setFeedback(createFilm('Heat'), createRatedFeedback(2));
  const sam = await createProfile(library, 'Sam');
  await library.switchProfile(sam);
  await library.setFeedback(createFilm('Casino'), createRatedFeedback(5));
  await setTags(library, library.entries[0], ['long']);
  const contacts = new ContactStore(library);
  await contacts.save(createContactPreview('kim'), 'Kim', 'friend');
  await contacts.save(createContactPreview('lee'), 'Lee', 'guest');
  await contacts.update('kim', { trust: 0.75 });
  await contacts.group.set({ profiles: [sam], companions: ['lee'], strategy: 'fair-turns', rewatches: true });
  const sharingLists = { include: ['tags'], withoutLabels: ['Horror'], withoutEntries: ['x'], carry: ['kim'] };
  await contacts.sharing.set({ id: 'sam', name: 'Sam', mayPassOn: true, ...sharingLists });
  return { library, sam, contacts };
}

describe('profiles', () => {
  it('are isolated from each other', async () => {
    const { library, contacts } = await createTwoProfileLibrary();
    expect(summarizeEntries(library.entries)).toEqual({ Casino: 5 });
    await library.switchProfile('first');
    expect(summarizeEntries(library.entries)).toEqual({ Heat: 2 });
    expect([contacts.all, contacts.group.get(), contacts.sharing.get()]).toEqual([[], undefined, undefined]);
  });

  it('require unique, non-blank names', async () => {
    const { library, sam } = await createTwoProfileLibrary();
    await expect(createProfile(library, ' sám ')).rejects.toThrow(/already/);
    await expect(renameProfile(library, 'first', 'SAM')).rejects.toThrow(/already/);
    await expect(createProfile(library, ' ')).rejects.toThrow(/Give a name/);
    await renameProfile(library, sam, 'SAM');
    expect(await getProfileNames(library)).toEqual(['Me', 'SAM']);
  });

  it('are erased completely on deletion, and restored from a backup', async () => {
    const { library, sam } = await createTwoProfileLibrary();
    await expect(deleteProfile(library, sam)).rejects.toThrow(/in use/);
    await library.switchProfile('first');
    const [dataBefore, backup] = [await readStoredData(library), await roundTripBackup(library)];
    await deleteProfile(library, sam);
    expect(JSON.stringify(await readStoredData(library))).not.toMatch(/Sam|Casino|Kim|Lee|long/);
    expect(summarizeEntries(resolveEntries((await readStoredData(library)).entries))).toEqual({ Heat: 2 });
    await restoreIntoLibrary(library, backup);
    expect(await readStoredData(library)).toEqual(dataBefore);
  });

  it.each(['first', 'second'])(
    'are not deleted on another device by a backup made after deleting the %s',
    async (profilePosition) => {
      const { library, sam } = await createTwoProfileLibrary();
      const earlierBackup = await roundTripBackup(library);
      if (profilePosition === 'second') await library.switchProfile('first');
      await deleteProfile(library, profilePosition === 'first' ? 'first' : sam);
      const laterBackup = await roundTripBackup(library);
      const otherDevice = await openNewDevice();
      await restoreIntoLibrary(otherDevice, earlierBackup);
      await restoreIntoLibrary(otherDevice, laterBackup);
      expect(await getProfileNames(otherDevice)).toEqual(['Me', 'Sam']);
      expect(summarizeEntries(resolveEntries((await readStoredData(otherDevice)).entries))).toEqual({
        Heat: 2,
        Casino: 5,
      });
    },
  );
});

it('round-trips profiles, friends, guests, trust, settings and tags through a backup', async () => {
  const { library, sam, contacts } = await createTwoProfileLibrary();
  const getSocialState = ({ all, group, sharing }) => [all, group.get(), sharing.get()];
  const otherDevice = await openNewDevice();
  await restoreIntoLibrary(otherDevice, await roundTripBackup(library));
  await otherDevice.switchProfile(sam);
  const restoredState = getSocialState(new ContactStore(otherDevice));
  expect(restoredState).toEqual(getSocialState(contacts));
  expect(restoredState).toMatchObject([
    [{ name: 'Kim', trust: 0.75 }, { role: 'guest' }],
    { rewatches: true },
    { carry: ['kim'] },
  ]);
  expect(getTagsByTitle(otherDevice)).toEqual({ Casino: ['long'] });
});

it('preserves trust when a friend file is updated, undoes a removal, and never modifies an entry', async () => {
  const { library, contacts } = await createTwoProfileLibrary();
  const { entries } = await readStoredData(library);
  await contacts.save(createContactPreview('kim', 'newer'), 'Kim', 'friend');
  const undo = await contacts.remove('kim');
  expect(contacts.friends.files).toEqual([]);
  await undo();
  expect(contacts.friends.files).toMatchObject([{ text: 'newer', trust: 0.75 }]);
  await expect(contacts.save(createContactPreview('big', 'x'.repeat(50e6)), 'Big', 'friend')).rejects.toThrow(/50 MB/);
  expect((await readStoredData(library)).entries).toEqual(entries);
});

describe('tags', () => {
  it('save a new title for later, reuse the existing spelling, and persist after a rating', async () => {
    const { library } = await createTwoProfileLibrary();
    const undo = await setTags(library, createFilm('Ran'), [' LONG ', 'epic', 'Epic', '']);
    expect([summarizeEntries(library.entries).Ran, getTagsByTitle(library).Ran]).toEqual(['saved', ['long', 'epic']]);
    await undo();
    expect(summarizeEntries(library.entries)).toEqual({ Casino: 5 });
    await library.setFeedback(createFilm('Casino'), createRatedFeedback(4));
    expect(getTagsByTitle(library)).toEqual({ Casino: ['long'] });
    await expect(setTags(library, createFilm('Ran'), ['x'.repeat(41)])).rejects.toThrow(/40 letters/);
    expect(library.entries).toHaveLength(1);
  });

  it('can be merged, deleted and restored by undo', async () => {
    const { library } = await createTwoProfileLibrary();
    await setTags(library, createFilm('Ran'), ['long', 'epic']);
    await renameTag(library, 'Long', 'epic');
    expect(getTagsByTitle(library)).toEqual({ Casino: ['epic'], Ran: ['epic'] });
    const undo = await renameTag(library, 'epic', '');
    expect(groupEntriesByTag(library.entries)).toEqual([]);
    await undo();
    expect(getTagsByTitle(library)).toEqual({ Casino: ['epic'], Ran: ['epic'] });
  });
});
