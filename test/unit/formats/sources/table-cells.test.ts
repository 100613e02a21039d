import { describe, expect, test } from 'vitest';
import { getItemsById, joinLines, readSourceFiles } from './samples.ts';

async function readColumn(name: string, ...lines: string[]) {
  const source = await readSourceFiles({ 'things.csv': joinLines(...lines) });
  const values = Object.values(getItemsById(source)).map((item) => item[name]);
  return {
    values,
    notes: source.notes,
    unit: source.items.attributes.find((attribute) => attribute.name === name)?.['unit'],
  };
}

describe('a dot before three digits', () => {
  test('is a thousands separator among large amounts, even if another column has decimal points', async () => {
    const { values, notes } = await readColumn(
      'Price',
      'name;Price;Inches',
      'A;1.299 €;13.3',
      'B;999 €;15.6',
      'C;2.499 €;14',
    );
    expect(values).toEqual([1299, 999, 2499]);
    expect(notes).toEqual([expect.stringContaining('read "1.299 €" as 1299')]);
  });

  test('is a decimal point among small amounts, with a note', async () => {
    const { values, notes } = await readColumn('Weight', 'name,Weight,Inches', 'A,1.250 kg,13.3', 'B,2 kg,15.6');
    expect(values).toEqual([1.25, 2]);
    expect(notes).toEqual([expect.stringContaining('as 1.25')]);
  });
});

describe('durations', () => {
  test.each([
    ['1h 30m', '45m'],
    ['1h30', '45 min'],
    ['1h30m', '0h45m'],
    ['1 hour 30 minutes', '45 minutes'],
    ['1:30:00', '00:45:00'],
    ['PT1H30M', 'PT45M'],
    ['90m', '45m'],
  ])('%s and %s are minutes', async (first, second) => {
    expect(await readColumn('Duration', 'name,Duration', `A,${first}`, `B,${second}`)).toEqual({
      values: [90, 45],
      unit: 'min',
      notes: [],
    });
  });

  test('"m" is minutes beside hours, and otherwise metres', async () => {
    expect(await readColumn('Length', 'name,Length', 'A,1h 5m', 'B,45m')).toMatchObject({
      values: [65, 45],
      unit: 'min',
    });
    expect(await readColumn('Length', 'name,Length', 'A,5m', 'B,45m')).toMatchObject({ values: [5, 45], unit: 'm' });
  });
});

describe('the first row', () => {
  test.each([
    [['Alpha,red,10', 'Beta,red,20', 'Gamma,blue,30', 'Delta,blue,40']],
    [['Alpha,red', 'Beta,red', 'Gamma,blue', 'Delta,blue']],
    [['Alpha,1999', 'Beta,2001', 'Gamma,1980', 'Delta,2020']],
  ])('is an item in %j', async (lines) => {
    const { values, notes } = await readColumn('title', ...lines);
    expect(values).toEqual(['Alpha', 'Beta', 'Gamma', 'Delta']);
    expect(notes).toEqual([expect.stringContaining('Line 1 looks like an item')]);
  });

  test('is a header if it names years above other figures', async () => {
    expect((await readColumn('2020', 'Country,2019,2020', 'Peru,3,4', 'Chile,5,6')).values).toEqual([4, 6]);
  });

  test('is what hasHeader says', async () => {
    const readTitles = async (hasHeader: boolean, ...lines: string[]) =>
      (await readSourceFiles({ 'things.csv': joinLines(...lines) }, { table: { hasHeader } })).items.titles;
    expect(await readTitles(false, 'Alpha', 'Beta')).toEqual(['Alpha', 'Beta']);
    expect(await readTitles(true, 'Alpha,1', 'Beta,2')).toEqual(['Beta']);
  });
});

test('a row of units below the header sets the units, and is not an item', async () => {
  expect(await readColumn('Weight', 'name,Weight,Price', ',(kg),€', 'A,1.5,9', 'B,2,8')).toEqual({
    values: [1.5, 2],
    unit: 'kg',
    notes: [],
  });
});

test('a Windows-1252 table retains its letters and prices', async () => {
  const bytes = Buffer.from(
    'Name,R\xe9gion,Price\nCr\xe8me A,C\xf4te,12.50 \x80\nP\xe2t\xe9 C,\xcele,15 \x80\n',
    'latin1',
  );
  const source = await readSourceFiles({ 'food.csv': bytes });
  expect(Object.values(getItemsById(source))).toMatchObject([
    { title: 'Crème A', Région: 'Côte', Price: 12.5 },
    { title: 'Pâté C', Région: 'Île', Price: 15 },
  ]);
});
