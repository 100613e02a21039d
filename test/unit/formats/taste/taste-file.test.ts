import * as fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { isTasteFile } from '../../../../src/domain/social.ts';
import { parseTaste, writeTaste } from '../../../../src/formats/taste/taste-file.ts';
import { toSharedFeedback } from '../../../../src/recommender/social/sharing.ts';

const FIXTURE = readFileSync(new URL('../../../fixtures/taste/version-1.json', import.meta.url), 'utf8');
const PROPERTY_OPTIONS = { seed: 1, numRuns: 1500 };
const overrideFixtureFields = (fields) => JSON.stringify({ ...JSON.parse(FIXTURE), ...fields });
const createFriend = (friends = [], overrides = {}) => ({
  id: 'x',
  name: 'X',
  trust: 1,
  mayPassOn: true,
  opinions: [],
  friends,
  ...overrides,
});

it('reads version 1, and writes it back byte for byte', () => {
  const taste = parseTaste(FIXTURE);
  expect(taste).toMatchObject({ name: 'Sam', mayPassOn: true, friends: [{ name: 'Kim', trust: 0.5 }] });
  expect(taste.opinions).toHaveLength(13);
  expect(taste.opinions[3]).toEqual({
    work: { kind: 'film', title: 'Dark City', year: 1998, ids: {} },
    state: 'rated',
    rating: 5,
    tags: ['rainy day'],
  });
  expect(writeTaste(taste)).toBe(FIXTURE.trimEnd());
});

it('recognizes a file with indentation and a byte order mark', async () => {
  const blob = new Blob(['\ufeff', JSON.stringify(JSON.parse(FIXTURE), null, 4).replaceAll('\n', '\r\n')]);
  expect(await isTasteFile(blob)).toBe(true);
  expect(parseTaste(await blob.text())).toEqual(parseTaste(FIXTURE));
  expect(await isTasteFile(new Blob(['Title,"hushpick-taste"']))).toBe(false);
});

it.each([
  ['', /not a Hushpick taste file/],
  ['{"format":"hushpick-backup","version":1}', /not a Hushpick taste file/],
  [FIXTURE.slice(0, 500), /cut short/],
  [overrideFixtureFields({ version: 2 }), /newer Hushpick/],
  [overrideFixtureFields({ name: ' \n' }), /its sender has a bad "name"/],
  [FIXTURE.replace('"rating":4.5', '"rating":45'), /number 2 of Sam's titles has a bad "rating"/],
  [overrideFixtureFields({ friends: [createFriend([], { trust: 9 })] }), /a friend in it has a bad "trust"/],
  [overrideFixtureFields({ friends: [createFriend([createFriend([createFriend()])])] }), /2 steps of friends/],
  [overrideFixtureFields({ friends: Array(50).fill(createFriend()) }), /50 people/],
  [overrideFixtureFields({ opinions: Array(100_001).fill(0) }), /100,000 titles/],
  [FIXTURE.padEnd(20e6 + 1), /20 MB/],
  [FIXTURE.replace('"opinions":[', `"opinions":[${'['.repeat(1e5)}${']'.repeat(1e5)},`), /number 1 of Sam's titles/],
])('reports the error in invalid file %#', (text, message) => {
  expect(() => parseTaste(text)).toThrow(message);
});

it('drops unknown fields, control characters in names, and friends who did not consent', () => {
  const feedbackJson =
    '{"work":{"kind":"film","title":"T","ids":{"__proto__":"1","letterboxd":"2"}},"state":"seen","setAside":true}';
  const text = overrideFixtureFields({
    name: 'A\u202e\u001bB',
    opinions: ['OPINION'],
    friends: [createFriend([], { mayPassOn: false })],
  });
  expect(parseTaste(text.replace('"OPINION"', feedbackJson))).toStrictEqual({
    id: 'fixture-sender',
    name: 'A B',
    mayPassOn: true,
    opinions: [{ work: { kind: 'film', title: 'T', ids: {} }, state: 'seen' }],
    friends: [],
  });
});

function expectParsedOrRejected(text) {
  let taste;
  try {
    taste = parseTaste(text);
  } catch (error) {
    return expect(error).toMatchObject({ name: 'InputError', message: expect.stringMatching(/taste file/) });
  }
  expect(parseTaste(writeTaste(taste))).toEqual(taste);
}

it('parses any edit of its text or rejects it with an InputError', async () => {
  await fc.assert(
    fc.property(
      fc.nat(FIXTURE.length),
      fc.nat(30),
      fc.string({ maxLength: 4 }),
      (offset, deleteCount, insertedText) => {
        expectParsedOrRejected(FIXTURE.slice(0, offset) + insertedText + FIXTURE.slice(offset + deleteCount));
      },
    ),
    PROPERTY_OPTIONS,
  );
});

it('parses any value in any property or rejects it with an InputError', async () => {
  const listProperties = (value) =>
    typeof value === 'object' ? Object.keys(value).flatMap((key) => [[value, key], ...listProperties(value[key])]) : [];
  await fc.assert(
    fc.property(fc.nat(), fc.jsonValue({ maxDepth: 2 }), (propertyIndex, value) => {
      const file = JSON.parse(FIXTURE);
      const properties = listProperties(file);
      const [parent, key] = properties[propertyIndex % properties.length];
      parent[key] = value;
      expectParsedOrRejected(JSON.stringify(file));
    }),
    PROPERTY_OPTIONS,
  );
});

it('serializes any item metadata that a library can store', async () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constant('long '.repeat(200)));
  const texts = fc.array(text, { maxLength: 25 });
  const ids = fc.dictionary(fc.constantFrom('imdb', 'isbn', 'other'), text);
  const work = fc.record({ kind: text, title: text, year: fc.double(), creators: texts, otherTitles: texts, ids });
  await fc.assert(
    fc.property(work, texts, (work, tags) => {
      const opinions = [toSharedFeedback(work, { state: 'seen', tags }, true)];
      const file = writeTaste({ id: 'x', name: 'X', mayPassOn: false, opinions, friends: [] });
      expect(parseTaste(file).opinions[0].work.title).toBe(work.title.slice(0, 300) || '?');
    }),
    { ...PROPERTY_OPTIONS, numRuns: 200 },
  );
});
