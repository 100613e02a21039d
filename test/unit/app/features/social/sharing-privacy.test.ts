import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { SharingExclusions } from '../../../../../src/app/features/social/share/exclusions.ts';
import { renameTag, setTags } from '../../../../../src/app/features/social/tag-actions.ts';
import { SHAREABLE_CATEGORIES } from '../../../../../src/domain/social.ts';
import { readBackup, writeBackup } from '../../../../../src/formats/backup/backup-file.ts';
import { buildClusteredCatalog, createTestEngine, GENRES } from '../../../../support/social-dataset.ts';
import { createRatedFeedback, openNewDevice, readStoredData } from '../../../profile/helpers.ts';
import { restoreIntoLibrary } from '../../../profile/histories.ts';

const filmCatalog = await buildClusteredCatalog(0);
const CATALOGS = [
  filmCatalog,
  { ...filmCatalog, info: { ...filmCatalog.info, kind: 'book' } },
  { ...filmCatalog, items: { ...filmCatalog.items, attributes: [] } },
];
const TAGS = ['secret', 'cosy', 'long'];
/** Items 0 to 3 are in the catalog, with the genres in `GENRES`; 1000 and 1001 are not. */
const itemArbitrary = fc.constantFrom(0, 1, 2, 3, 1000, 1001);
const tagArbitrary = fc.constantFrom(...TAGS);
const createAction = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields });
const actionArbitrary = fc.oneof(
  { weight: 3, arbitrary: createAction('rate', { item: itemArbitrary, isUpperCase: fc.boolean() }) },
  { weight: 2, arbitrary: createAction('tag', { item: itemArbitrary, tags: fc.subarray(TAGS) }) },
  createAction('remove', { item: itemArbitrary }),
  createAction('rename', { tag: tagArbitrary, newName: fc.constantFrom(...TAGS, 'renamed', '') }),
  createAction('excludeTitle', { item: itemArbitrary }),
  createAction('excludeTag', { tag: tagArbitrary }),
  createAction('excludeGenre', { genre: fc.constantFrom(...GENRES) }),
  createAction('switchCatalog', { catalog: fc.nat(CATALOGS.length - 1) }),
  createAction('restoreOwnBackup'),
);
const getItem = ({ title }) => Number(/\d+/.exec(title)![0]);

it('never shares a title, tag or genre that was left out, whatever is edited afterwards', async () => {
  let sharedCount = 0;
  const property = fc.property(fc.array(actionArbitrary, { minLength: 8, maxLength: 20 }), async (actions) => {
    const library = await openNewDevice();
    const exclusions = new SharingExclusions(library);
    const [hiddenTitles, hiddenByTag, hiddenGenres] = [new Set(), new Set(), new Set()];
    let catalog = filmCatalog;
    const emptyBackup = await writeBackup({ createdAt: '2024-01-01T00:00:00Z', ...(await readStoredData(library)) });
    const findEntries = (item) => library.entries.filter(({ work }) => getItem(work) === item);
    const settings = { id: 'me', name: 'Me', mayPassOn: false, include: [...SHAREABLE_CATEGORIES], carry: [] };
    const createPreview = () =>
      createTestEngine(catalog, library.entries).previewSharing({ ...settings, ...exclusions.all }, { files: [] });

    for (const { type, item, isUpperCase, tags, tag, newName, genre, catalog: catalogIndex } of actions) {
      const [entry] = findEntries(item);
      if (type === 'rate') {
        const work = isUpperCase
          ? { kind: 'film', title: `TALE${item}X`, ids: { letterboxd: `uri-${item}` } }
          : { kind: 'film', title: `Tale${item}x`, ids: {} };
        await library.setFeedback(entry ?? work, createRatedFeedback(4));
      } else if (type === 'tag' && entry) await setTags(library, entry, tags);
      else if (type === 'remove' && entry) {
        await library.remove(entry);
        // Removing a title deletes its tags with it.
        hiddenByTag.delete(item);
      } else if (type === 'rename') await renameTag(library, tag, newName);
      else if (type === 'excludeTitle') {
        const row = createPreview().rows.find((candidate) => getItem(candidate) === item);
        if (row) await exclusions.excludeTitle(row.keys).then(() => hiddenTitles.add(item));
      } else if (type === 'excludeTag') await exclusions.excludeLabel(tag, true);
      else if (type === 'excludeGenre') await exclusions.excludeLabel(genre, false).then(() => hiddenGenres.add(genre));
      else if (type === 'switchCatalog') catalog = CATALOGS[catalogIndex];
      else if (type === 'restoreOwnBackup') await restoreIntoLibrary(library, await readBackup(emptyBackup));

      for (const { work, tags: entryTags = [] } of library.entries)
        if (entryTags.some((name) => exclusions.all.withoutTags.includes(name))) hiddenByTag.add(getItem(work));
      for (const { work } of JSON.parse(createPreview().text).opinions) {
        const sharedItem = getItem(work);
        expect([...hiddenTitles, ...hiddenByTag]).not.toContain(sharedItem);
        expect(hiddenGenres).not.toContain(GENRES[sharedItem % 4]);
        sharedCount++;
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
  expect(sharedCount).toBeGreaterThan(300);
});
