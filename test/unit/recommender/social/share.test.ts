import { expect, it } from 'vitest';
import { parseTaste } from '../../../../src/formats/taste/taste-file.ts';
import { toJsonBlob } from '../../../../src/util/transfer.ts';
import {
  buildClusteredCatalog,
  createContactFile,
  createItemMetadata,
  createTaste,
  createTestEngine,
} from '../../../support/social-dataset.ts';

const unmatchedItem = { kind: 'film', title: 'A home video', ids: { letterboxd: 'my-diary', imdb: 'tt99999999' } };
const privateFields = {
  date: '2020-02-20',
  occasions: ['With a lover'],
  original: { value: 9, min: 1, max: 10 },
  importId: 'x',
};
const engine = createTestEngine(await buildClusteredCatalog(0), [
  { work: createItemMetadata(4), state: 'rated', rating: 4.5, tags: ['guilty pleasure'], ...privateFields },
  { work: createItemMetadata(1), state: 'rated', rating: 2 },
  { work: createItemMetadata(2), state: 'seen' },
  { work: createItemMetadata(3), state: 'saved' },
  { work: createItemMetadata(5), state: 'dismissed' },
  { work: createItemMetadata(6), state: 'rated', rating: 5, setAside: true },
  { work: unmatchedItem, state: 'rated', rating: 4 },
  { work: { ...createItemMetadata(4), title: 'TALE4X' }, state: 'seen', liked: true },
]);

const DEFAULT_SHARE_OPTIONS = {
  id: 'Me',
  name: 'Me',
  mayPassOn: false,
  include: [],
  withoutLabels: [],
  withoutEntries: [],
  carry: [],
};
const createShare = (options, files = []) => engine.previewSharing({ ...DEFAULT_SHARE_OPTIONS, ...options }, { files });
const getSharedTitles = (options) => parseTaste(createShare(options).text).opinions.map(({ work }) => work.title);

it('writes only the selected fields', () => {
  expect(JSON.parse(createShare({}).text)).toEqual({
    format: 'hushpick-taste',
    version: 1,
    id: 'Me',
    name: 'Me',
    mayPassOn: false,
    opinions: [
      { work: { ...unmatchedItem, ids: { imdb: 'tt99999999' } }, state: 'rated', rating: 4 },
      { work: createItemMetadata(4), state: 'rated', rating: 4.5 },
    ],
    friends: [],
  });
});

it.each([
  ['lowRatings', 'Tale1x'],
  ['seen', 'Tale2x'],
  ['saved', 'Tale3x'],
  ['dismissed', 'Tale5x'],
])('includes %s only when selected', (part, title) => {
  expect(getSharedTitles({ include: [part] }).sort()).toEqual(['A home video', 'Tale4x', title].sort());
});

it('excludes a title together with its duplicate entry, or by genre, kind or private tag', () => {
  for (const options of [{ withoutEntries: ['entry 7'] }, { withoutLabels: ['Guilty Pleasure'] }]) {
    expect(getSharedTitles(options)).toEqual(['A home video']);
  }
  // The catalog lacks the home video, so nothing shows that it is not horror.
  expect(getSharedTitles({ withoutLabels: ['horror'] })).toEqual([]);
  expect(createShare({ withoutLabels: ['horror'] }).unclassifiedCount).toBe(1);
  expect(getSharedTitles({ withoutLabels: ['western'] })).toEqual(['Tale4x']);
  expect(getSharedTitles({ withoutLabels: ['film'] })).toEqual([]);
});

it('previews exactly the rows of the file', () => {
  const options = { include: ['lowRatings', 'saved', 'tags'], withoutEntries: ['entry 1'] };
  const previewRows = createShare(options).rows.filter(({ matchedKeys }) => matchedKeys.length === 0);
  expect(previewRows.map(({ title }) => title)).toEqual(getSharedTitles(options));
  expect(previewRows.map(({ summary }) => summary)).toEqual([
    '4 of 5 stars',
    'saved for later',
    '4.5 of 5 stars, “guilty pleasure”',
  ]);
});

it('forwards only selected friends who consented, under their own names, to a depth of two', () => {
  const createForwardedFriend = (name, friends = []) => ({ ...createTaste(name, [[1, 5]], { friends }), trust: 0.25 });
  const files = [
    {
      ...createContactFile(
        createTaste('A', [], {
          friends: [
            createForwardedFriend('B', [createForwardedFriend('C')]),
            createForwardedFriend('Me'),
            createForwardedFriend('Shy'),
          ],
        }),
        0.75,
      ),
      name: 'Nickname',
    },
    createContactFile(createTaste('Shy', [], { mayPassOn: false })),
    createContactFile(createTaste('Unchosen', [])),
  ];
  const { text, forwardedContacts: previewRows } = createShare({ carry: ['A', 'Shy'] }, files);
  expect(parseTaste(text).friends).toEqual([
    { ...createTaste('A', [], { friends: [createForwardedFriend('B')] }), trust: 0.75 },
  ]);
  expect(previewRows).toEqual([
    { name: 'A', path: [], trust: 0.75, titleCount: 0 },
    { name: 'B', path: ['A'], trust: 0.25, titleCount: 1 },
  ]);
});

it('never forwards the export of a guest', async () => {
  const entries = [
    {
      work: unmatchedItem,
      state: 'rated',
      rating: 3,
      file: 'secret.csv',
      line: 2,
      duplicateLocations: [],
      ...privateFields,
    },
  ];
  const { text } = await engine.readExport(toJsonBlob({ entries, skipped: [] }), 'guest');
  expect(text).not.toMatch(/secret|2020|lover|diary/);
  expect(createShare({ carry: ['guest'] }, [{ name: 'Guest', trust: 1, text }]).forwardedContacts).toEqual([]);
});
