import { describe, expect, test } from 'vitest';
import type { ItemMetadata } from '../../../src/domain/items.ts';
import { Matcher } from '../../../src/matching/matcher.ts';
import { createCatalogFromItems, createFilm, type TestItem } from './catalogs.ts';

const FILLER_COUNT = 3000;

/** `items` are more popular than 3,000 other films, or less popular if `isObscure`. */
function createMatcher(items: TestItem[], isObscure = false): Matcher {
  const allItems = [...items, ...Array.from({ length: FILLER_COUNT }, (_, index) => ({ title: `Filler${index}` }))];
  const getPopularity = (item: number): number => (item >= items.length ? 1 : isObscure ? 0.5 : 2);
  return new Matcher(createCatalogFromItems(allItems), () => Float32Array.from(allItems.keys(), getPopularity));
}

const MATCHED = { status: 'matched', item: 0 };
const UNSURE = { status: 'unsure', candidates: [0] };

describe('a similar title of the same year', () => {
  test.each([
    ['Nine', '9'],
    ['Deal', 'The Deal'],
    ['The Strays', 'Strays'],
    ['Steve Jobs: The Man in the Machine', 'Steve Jobs'],
    ['Black Mirror: The National Anthem', 'Black Mirror'],
  ])('%s is only a candidate for %s', (title, itemTitle) => {
    expect(createMatcher([{ title: itemTitle, year: 2009 }]).match(createFilm(title, 2009))).toEqual(UNSURE);
  });

  test.each([
    ['Chernobyl', 'Chernobyl: Zone of Exclusion'],
    ['What Is Love', 'Forky Asks a Question: What Is Love?'],
    ['Star Wars', 'Star Wars: Episode IV - A New Hope'],
  ])('%s matches %s only if that is well known', (title, itemTitle) => {
    const items = [{ title: itemTitle, year: 2019 }];
    expect(createMatcher(items, true).match(createFilm(title, 2019))).toEqual(UNSURE);
    expect(createMatcher(items).match(createFilm(title, 2019))).toEqual(MATCHED);
  });
});

test('a short title without a year matches only a well-known item', () => {
  const items = [{ title: 'The Hard Way', year: 1943 }];
  expect(createMatcher(items, true).match(createFilm('The Hard Way'))).toEqual(UNSURE);
  expect(createMatcher(items).match(createFilm('The Hard Way'))).toEqual(MATCHED);
  const longTitle = 'The Long Hard Way Home';
  expect(createMatcher([{ title: longTitle, year: 1943 }], true).match(createFilm(longTitle))).toEqual(MATCHED);
});

test('a title of several words matches two years off, unless it has a namesake', () => {
  const item = { title: 'Paper Lanterns', year: 2019 };
  expect(createMatcher([item]).match(createFilm(item.title, 2021))).toEqual(MATCHED);
  expect(createMatcher([item, { ...item, year: 1950 }]).match(createFilm(item.title, 2021))).toEqual(UNSURE);
});

describe('directors', () => {
  const matchByDirector = (name: string, itemName: string, year = 2000) =>
    createMatcher([{ title: 'Stalker', year: 2000, by: [itemName] }]).match(
      createFilm('Stalker', year, { creators: [name] }),
    );

  test.each([
    ['Miyazaki Hayao', 'Hayao Miyazaki'],
    ['Coen Brothers', 'Joel Coen'],
    ['Andrej Tarkovskij', 'Andrei Tarkovsky'],
    ['The Wachowskis', 'Lana Wachowski'],
    ['Андрей Тарковский', 'Andrei Tarkovsky'],
  ])('%s does not block a film by %s', (name, itemName) => {
    expect(matchByDirector(name, itemName)).toEqual(MATCHED);
  });

  test('another director makes the match a question, and a remake by the same director is no match', () => {
    expect(matchByDirector('John Ford', 'John Huston')).toEqual(UNSURE);
    expect(matchByDirector('John Ford', 'John Ford', 2010)).toEqual({ status: 'unknown' });
  });
});

describe('kinds', () => {
  const items = [
    { title: 'Fargo', year: 1996 },
    { title: 'Fargo', year: 2014, kind: 'series' },
    { title: 'Fargo', year: 1996, kind: 'book' },
    { title: 'Chernobyl', year: 2019, kind: 'series' },
    { title: 'Heat', year: 1995 },
  ];
  const matchTitle = (title: string, overrides: Partial<ItemMetadata>) =>
    createMatcher(items).match(createFilm(title, undefined, overrides));

  test('an entry matches among the items of its kind', () => {
    expect(['film', 'series', 'book'].map((kind) => matchTitle('Fargo', { kind }))).toEqual(
      [0, 1, 2].map((item) => ({ status: 'matched', item })),
    );
  });

  test('an uncertain kind matches a film or a series, and is a question if both fit', () => {
    expect(['Heat', 'Chernobyl', 'Fargo'].map((title) => matchTitle(title, { uncertainKind: true }))).toEqual([
      { status: 'matched', item: 4 },
      { status: 'matched', item: 3 },
      { status: 'unsure', candidates: [0, 1] },
    ]);
  });

  test('an uncertain kind with a short title is a question if the catalog has no series', () => {
    const matcher = createMatcher([{ title: 'Lost in Space', year: 1998 }]);
    expect(matcher.match(createFilm('Lost in Space', undefined, { uncertainKind: true }))).toEqual(UNSURE);
  });

  test('a miniseries that was logged as a film is a candidate', () => {
    expect(matchTitle('Chernobyl', { year: 2019 })).toEqual({ status: 'unsure', candidates: [3] });
  });
});
