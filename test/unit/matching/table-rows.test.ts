import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getItemMetadata } from '../../../src/domain/items.ts';
import { Matcher } from '../../../src/matching/matcher.ts';
import { joinLines, readSourceFiles } from '../formats/sources/samples.ts';

const [SMALL, LARGE, AIR] = ['Acme,Book 13,4GB,300', 'Acme,Book 13,32GB,2000', 'Zed,Air,8GB,700'];
const ROWS = [SMALL, LARGE, AIR];

async function readTable(rows: string[], header = 'Company,Product,RAM,Price') {
  const { description, items } = await readSourceFiles({ 'laptops.csv': joinLines(header, ...rows) });
  return { info: { ...description, itemCount: rows.length, raterCount: 0, ratingCount: 0 }, items };
}

const original = await readTable(ROWS);
const works = ROWS.map((_, item) => getItemMetadata(original, item));

async function matchRows(rows: string[], header?: string) {
  const matcher = new Matcher(await readTable(rows, header));
  return works.map((work) => matcher.findItem(work));
}

test('a row is found in any reordering of a grown table, and ids remain row numbers', async () => {
  const extraRows = fc.subarray([
    'Acme,Book 13,8GB,300',
    'Acme,Book 13,32GB,2100',
    'Zed,Air,16GB,700',
    'Yak,One,8GB,650',
  ]);
  const tables = extraRows.chain((extra) =>
    fc.shuffledSubarray([...ROWS, ...extra], { minLength: ROWS.length + extra.length }),
  );
  const property = fc.asyncProperty(tables, async (rows) => {
    expect(await matchRows(rows)).toEqual(ROWS.map((row) => rows.indexOf(row)));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
  expect(original.items.ids).toEqual(['1', '2', '3']);
});

test('a row is found after its price changes or a column is added', async () => {
  expect(await matchRows(['Zed,Air,16GB,650', 'Acme,Book 13,32GB,1800', 'Acme,Book 13,4GB,250'])).toEqual([2, 1, 0]);
  expect(
    await matchRows(
      [LARGE, SMALL, AIR].map((row) => `${row},grey`),
      'Company,Product,RAM,Price,Colour',
    ),
  ).toEqual([1, 0, 2]);
});

test('a removed row does not match its namesake', async () => {
  expect(new Matcher(await readTable([LARGE, AIR])).match(works[0])).toEqual({ status: 'unsure', candidates: [0] });
});

test('an entry without a fingerprint matches by its title and occurrence', async () => {
  const work = { kind: 'table:laptops:product', title: 'Acme Book 13', ids: { table: 'Acme Book 13 #2' } };
  expect(new Matcher(await readTable([AIR, SMALL, LARGE])).findItem(work)).toBe(2);
});
