import { describe, expect, test } from 'vitest';
import { describeConstraint } from '../../../../src/domain/constraint-text.ts';
import { EMPTY_SEARCH_PREFERENCES } from '../../../../src/domain/search.ts';
import { SYNONYMS } from '../../../../src/domain/synonyms.ts';
import { CandidateSet } from '../../../../src/recommender/search/candidate-set.ts';
import { createSimpleCritiques } from '../../../../src/recommender/search/critiques.ts';
import { findNamedKind } from '../../../../src/recommender/search/query-parser/kinds.ts';
import { parseQuery } from '../../../../src/recommender/search/query-parser/parse-query.ts';
import { createNumberColumn, createSetColumn, createTableCatalog } from './tables.ts';

const TITLES = [
  'Alien',
  'Requiem for a Dream',
  'The Jungle Book',
  ...Array.from({ length: 27 }, (_, row) => `#${row}`),
];
const createCyclicColumn = (name: string, role: string, labels: string[], type = 'set') =>
  createSetColumn(
    name,
    TITLES.map((_, row) => [labels[row % labels.length]]),
    { role, type },
  );
const createRangeColumn = (name: string, start: number, step: number, overrides: object) =>
  createNumberColumn(
    name,
    TITLES.map((_, row) => start + step * row),
    overrides,
  );
const CATALOG = createTableCatalog(
  TITLES,
  { name: 'synopsis', label: 'Premise', type: 'text', role: 'synopsis', values: TITLES.map(() => 'A cruise.') },
  createRangeColumn('year', 1920, 3, { role: 'year', label: 'Year' }),
  createRangeColumn('runtime', 60, 3, { unit: 'min', label: 'Runtime' }),
  createRangeColumn('acclaim', 1, 0.25, { role: 'acclaim', label: 'Acclaim' }),
  createCyclicColumn('genres', 'genre', 'War Crime Drama Horror Children Comedy Thriller Western Mystery'.split(' ')),
  createCyclicColumn('moods', 'mood', 'dark cozy gory violent sad feel-good funny'.split(' ')),
  createCyclicColumn('themes', 'tag', ['family', 'revenge', 'time travel', 'space', 'memory']),
  createCyclicColumn('languages', 'language', ['English', 'French', 'Korean', 'Russian']),
  createCyclicColumn('countries', 'country', ['United States', 'Japan', 'India', 'Australia']),
  createCyclicColumn('audience', 'audience', ['all', 'family', 'teen', 'adult'], 'category'),
  createCyclicColumn('directors', 'creator', ['Christopher Nolan', 'M. Night Shyamalan', 'Stephen King']),
  createCyclicColumn('cast', 'cast', ['Tom Cruise', 'Meryl Streep', 'Prince']),
);

const parseText = (text: string) => parseQuery(CATALOG, text, { synonyms: SYNONYMS, popularity: TITLES.map(() => 0) });

describe('in a catalog with synopses', () => {
  test.each([
    'a war of words',
    'a class war',
    'a crime of passion',
    'a drama teacher',
    'a mystery woman arrives',
    'the horror of slavery',
    'a family falling apart',
    'a cowboy in space',
    'a comic book villain',
    'a serious illness',
    'children lost in a forest',
    'kids on bikes',
    'a teen runs away',
    'a long road home',
    'a short man',
    'a new teacher at a tough school',
    'an old house with a dark secret',
    'a man who never sleeps',
    'a woman with no memory',
    'a man wakes up with no memory',
    'a boy who hates school',
    'life without parole',
    'a russian spy',
    'an indian wedding',
    'an english teacher in japan',
    'the french revolution',
    'western australia',
    'set in the 1920s',
    'gangsters in the 1920s',
    'a woman in her 40s starts over',
    'a 12 year old genius',
    'two hours to save the city',
    'attacked by night',
    'a prince in disguise',
    'a cruise',
    'a stephen king adaptation',
  ])('"%s" is free text only', (text) => {
    expect(parseText(text)).toMatchObject({ constraints: [], freeText: text.replace(/^(?:an?|the|set in the) /, '') });
  });

  test.each([
    ['not too long', 'Runtime: under 120 min'],
    ['no gore', 'Not gory'],
    ['a thriller with no violence', 'Thriller; Not violent'],
    ['no sad ending', 'Not sad'],
    ['no subtitles', 'In English'],
    ['not american', 'Not from United States'],
    ['feel good', 'Feel-good'],
    ['time travel comedy', 'themes: time travel; Comedy'],
    ['rated over 7', 'Acclaim: over 7'],
    ['with my kids', 'For all ages or families; For children (wish)'],
    ["something my 6 year old will love that won't scare her", 'Not Horror; For children; For all ages'],
    ['a western for my teenage son', 'Western; For families or teenagers'],
    ['for my dad who loves westerns', 'Western'],
    ['a thriller, my wife hates violence', 'Thriller; Not violent'],
    ['a mystery to watch with my partner', 'Mystery'],
    ['a comedy about my in-laws', 'Comedy; in-laws'],
    ['something uplifting after a really bad week', 'Feel-good'],
    ['a thriller that keeps me on the edge of my seat', 'Thriller'],
    ['nothing that makes me cry', 'Not sad'],
    ['french-language horror', 'In French; Horror'],
    ['a nolan film, one of the funny ones', 'By Christopher Nolan; Comedy'],
    ['a french drama, subtitles are fine', 'In French; Drama'],
    ['never seen any nolan, where do i start?', 'By Christopher Nolan'],
    ['set in japan', 'From Japan (wish); japan'],
    ['something to watch with my grandma', 'For all ages or families; Cozy or feel-good (wish)'],
    ['nolan films', 'By Christopher Nolan'],
    ['with meryl streep', 'With Meryl Streep'],
    ['korean zombie thriller', 'In Korean; Thriller; zombie'],
    ['indian crime films', 'From India; Crime'],
    ['a war movie about snipers', 'War; snipers'],
    ['a thriller about hackers from the 90s', 'Thriller; Year: 1990s; hackers'],
    ['a comedy about a dog under 100 minutes', 'Comedy; Runtime: under 100 min; dog'],
    ['cozy mystery for a rainy sunday', 'Cozy; Mystery'],
    ['I want something like Alien', 'like Alien'],
    ['korean thrillers like alien', 'like Alien; In Korean; Thriller'],
    ['I really like westerns', 'Western'],
    ['like a dream', 'dream'],
    ['I loved Alien, what next', 'like Alien'],
    ['I loved westerns as a child', 'Western; loved, child'],
    ['comedies of the last 25 years', 'Comedy; Year: 1983 or later'],
    ['horror from the 80s/90s', 'Horror; Year: 1980 to 1999'],
    ['a western, i only have 90 minutes', 'Western; Runtime: up to 90 min'],
    ["meryl streep's best performance", 'With Meryl Streep'],
    ['chris nolan thrillers', 'By Christopher Nolan; Thriller'],
    ['m night shyamalan', 'By M. Night Shyamalan'],
    ['westerns other than meryl streep', 'Western; Not with Meryl Streep'],
    ['my dad likes war films and westerns', 'War or Western'],
    ['a comedy for my kids aged 4 and 9', 'Comedy; For children; For all ages'],
    ['a thriller so tense i cant breathe', 'Thriller; breathe'],
    ['more cozy than funny', 'Cozy; Not Comedy'],
    ['I know next to nothing about korean cinema', 'In Korean'],
    ['i cant stand horror', 'Not Horror'],
    ['my grandparents were farmers', 'grandparents were farmers'],
  ])('"%s" gives %s', (text, expected) => {
    const { like, constraints, freeText } = parseText(text);
    const labels = constraints.map(
      (constraint) => describeConstraint(constraint, CATALOG.items.attributes) + (constraint.weight ? ' (wish)' : ''),
    );
    expect([like && `like ${like.title}`, ...labels, freeText].filter(Boolean).join('; ')).toBe(expected);
  });
});

test.each([
  ['funny books', 'book'],
  ['which le guin book should i read first', 'book'],
  ['a series starring meryl streep', 'series'],
  ['a korean or french tv thriller', 'series'],
  ['I want to read a novel about the sea', 'book'],
  ['like alien but a book', 'book'],
  ['tv shows about doctors', 'series'],
  ['show about chefs', 'series'],
  ['a movie about a book', 'film'],
  ['novel following one family', 'book'],
  ['mystery show my roommates would enjoy', 'series'],
  ['something to binge', 'series'],
  ['a series, not a film', 'series'],
  ['a teacher shows up late', undefined],
  ['for my new oled tv', undefined],
  ['show me comedies', undefined],
  ['a man writes a book', undefined],
  ['based on a book', undefined],
  ['a book club falls out', undefined],
  ['a series of murders', undefined],
  ['the jungle book', undefined],
])('"%s" names the kind %s', (text, expected) => {
  expect(findNamedKind({ ...CATALOG.info, kinds: ['film', 'series', 'book'] }, text, parseText(text))).toBe(expected);
});

test('critiques of labels are phrased by role', () => {
  const candidates = CandidateSet.fromViolations(CATALOG.items, new Uint32Array(TITLES.length));
  const texts = [0, 4].flatMap((anchor) =>
    createSimpleCritiques(candidates, { anchor }, EMPTY_SEARCH_PREFERENCES).map(
      ({ critique }) => critique.changes[0].text,
    ),
  );
  expect(texts).toEqual(
    expect.arrayContaining(['for children', 'not for children', 'less war', 'cozier', 'in French', 'for adults']),
  );
  expect(texts).toEqual(expect.arrayContaining(['from Japan', 'not from United States', 'with “revenge”']));
});
