import { writeFile } from 'node:fs/promises';
import { CITY_CENTER, createHomeRows, createLaptopRows, formatRowsAsCsv } from '../support/product-tables.ts';
import { computeHaversineKm } from '../unit/recommender/search/brute-force.ts';
import { expect, test } from './fixtures.ts';
import {
  expandDisclosure,
  expectResultCount,
  getConstraintChips,
  getGroup,
  getResultCards,
  getResultCount,
  openRefinePanel,
  selectRefinement,
  submitQuery,
} from './support/find.ts';
import { chooseFile, getButton } from './support/profile-data.ts';
import { expectAccessible, getToast } from './support/screens.ts';

const LAPTOPS = createLaptopRows(400);
const HOMES = createHomeRows(1500);
const parseAmount = (cell: string) => parseFloat(cell.replace(/[€,]/g, ''));
const getDistanceToHomeKm = ({ latitude, longitude }, home) =>
  computeHaversineKm([latitude, longitude], [home.Lattitude, home.Longtitude]);

test('a dropped laptop CSV supports units, missing values, repairs and critiques', async ({ page }) => {
  await page.goto('./#/find');
  await expect(getResultCards(page).first()).toBeVisible();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'laptops.csv'));
    return transfer;
  }, formatRowsAsCsv(LAPTOPS));
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await expectResultCount(page, LAPTOPS.length);

  await submitQuery(page, 'a laptop with 16GB RAM under 2 kg');
  const matchingLaptops = LAPTOPS.filter(({ RAM, Weight }) => parseAmount(RAM) >= 16 && parseAmount(Weight) < 2);
  await expectResultCount(page, matchingLaptops.length);

  await submitQuery(page, 'a laptop with 16GB RAM under 2 kg, under €400');
  await expect(page.getByRole('region', { name: 'No match' })).toContainText(
    '“RAM: 16 GB or more” and “Price: under €400” together',
  );
  await expectAccessible(page);
  const minPrice = Math.min(...matchingLaptops.map(({ Price }) => parseAmount(Price)));
  await selectRefinement(page, 'Repairs', `Change to “Price: up to €${minPrice.toLocaleString('en')}”`);
  await openRefinePanel(page);
  await getButton(page, 'Step back').click();
  expect(await selectRefinement(page, 'Repairs', 'Drop “Price: under €400”')).toBe(matchingLaptops.length);

  await page.getByLabel('Order').selectOption('Pricier first');
  const mostExpensive = matchingLaptops.reduce((maximum, laptop) =>
    parseAmount(laptop.Price) > parseAmount(maximum.Price) ? laptop : maximum,
  );
  await expect(getResultCards(page).first()).toContainText(mostExpensive.Product);
  await getResultCards(page)
    .first()
    .getByRole('button', { name: /^Like this/ })
    .click();
  const lighterLaptops = matchingLaptops.filter(
    ({ Weight }) => parseAmount(Weight) < parseAmount(mostExpensive.Weight),
  );
  expect(await selectRefinement(page, 'One change', /^Lighter/)).toBe(lighterLaptops.length);
  await expectAccessible(page);
});

test('a saved item and a saved search stay with the same laptop when the table is reordered', async ({ page }) => {
  const rows = ['Acme,Book 13,4GB,300', 'Acme,Book 13,32GB,2000', 'Zed,Air,8GB,700', 'Zed,Pro,16GB,1200'];
  async function openTable(tableRows: string[]): Promise<void> {
    const dataTransfer = await page.evaluateHandle(
      (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], 'laptops.csv'));
        return transfer;
      },
      ['Company,Product,RAM,Price', ...tableRows].join('\n'),
    );
    await page.dispatchEvent('body', 'drop', { dataTransfer });
    await expectResultCount(page, tableRows.length);
  }
  await page.goto('./#/find');
  await expect(getResultCards(page).first()).toBeVisible();
  await openTable(rows);
  const getSaveButton = (memory: string) =>
    getResultCards(page)
      .filter({ hasText: memory })
      .getByRole('button', { name: /^Save for later/ });
  await getSaveButton('32 GB').click();
  await expect(getSaveButton('32 GB')).toHaveAttribute('aria-pressed', 'true');
  await getResultCards(page)
    .filter({ hasText: '32 GB' })
    .getByRole('button', { name: /^Like this/ })
    .click();
  const anchorPanel = page.getByRole('region', { name: 'Like this, but' });
  await expect(anchorPanel).toContainText('32 GB');
  await getButton(page, 'Saved searches').click();
  await page.getByLabel('Save this search as').fill('Large');
  await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await openTable([rows[1], rows[0], ...rows.slice(2), 'Yak,One,8GB,650']);
  await expect(getSaveButton('32 GB')).toHaveAttribute('aria-pressed', 'true');
  await expect(getSaveButton('4 GB')).toHaveAttribute('aria-pressed', 'false');
  await getButton(page, 'Saved searches').click();
  await getButton(page, 'Open Large').click();
  await getButton(page, /^Like Acme Book 13, but/).click();
  await expect(anchorPanel).toContainText('32 GB');

  await openTable(rows.slice(2));
  await getButton(page, 'Saved searches').click();
  await getButton(page, 'Open Large').click();
  await expect(getToast(page).first()).toContainText('Acme Book 13 is not in this catalog');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a housing CSV supports a rule, and a location from text, a click or geolocation', async ({ page, context }) => {
  await page.goto('./#/find');
  await getButton(page, 'Use your own table').click();
  await chooseFile(page, { name: 'homes.csv', mimeType: 'text/csv', buffer: Buffer.from(formatRowsAsCsv(HOMES)) });
  await expectResultCount(page, HOMES.length);

  await openRefinePanel(page);
  await getButton(page, 'Your own rule').click();
  await submitQuery(page, '3 bedrooms');
  await page.getByLabel('When does this apply?').fill('Five in the household');
  await getButton(page, 'Save').click();
  await getButton(page, 'Five in the household').click();
  const largeHomes = HOMES.filter(({ Bedrooms }) => Bedrooms >= 3);
  await expectResultCount(page, largeHomes.length);

  await submitQuery(page, 'within 5 km of Ashfield');
  await expect(getConstraintChips(page).last()).toContainText('Within 5 km of Ashfield');
  await page.getByRole('img', { name: /^Where the/ }).click();
  await expect(getConstraintChips(page).last()).not.toContainText('Ashfield');
  await page.getByLabel('Near', { exact: true }).fill('-37.85, 145.05');
  await getButton(page, 'Go').click();
  await page.getByRole('combobox', { name: 'Within', exact: true }).selectOption('10 km');
  await expectResultCount(
    page,
    largeHomes.filter((home) => getDistanceToHomeKm({ latitude: -37.85, longitude: 145.05 }, home) <= 10).length,
  );

  await context.grantPermissions([]);
  await getButton(page, 'Near me').click();
  await expect(page.getByRole('alert')).toContainText('did not give its position');
  await context.grantPermissions(['geolocation']);
  await context.setGeolocation(CITY_CENTER);
  await submitQuery(page, 'within 12 km of me');
  const nearbyHomes = largeHomes.filter((home) => getDistanceToHomeKm(CITY_CENTER, home) <= 12);
  await expectResultCount(page, nearbyHomes.length);

  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain('latitude');

  await expandDisclosure(page, 'Year built');
  await getGroup(page, 'Year built').getByLabel('At most').fill('2100');
  await getGroup(page, 'Year built').getByLabel('At most').press('Enter');
  await expectResultCount(page, nearbyHomes.filter(({ YearBuilt }) => YearBuilt !== '').length);

  const initialCount = await getResultCount(page);
  await getResultCards(page)
    .last()
    .getByRole('button', { name: /^Like this/ })
    .click();
  await getButton(page, 'More changes').click();
  expect(await selectRefinement(page, 'One change', /^Closer/)).toBeLessThan(initialCount);
  await expectAccessible(page);
});

test('the find command searches a catalog built from a CSV', async ({ hushpick }, testInfo) => {
  await writeFile(testInfo.outputPath('homes.csv'), formatRowsAsCsv(HOMES));
  const catalog = await hushpick.build([testInfo.outputPath('homes.csv')], testInfo.outputPath('homes.hushpick'));
  const runFind = async (...args: string[]) =>
    JSON.parse((await hushpick.run('find', '--json', '--catalog', catalog, ...args)).stdout);

  const result = await runFind(
    '--like',
    '1',
    '--critique',
    'Price<',
    '--where',
    'Type!=unit',
    '--near',
    '-37.8,145,9',
    '--top',
    '2000',
  );
  const expectedIds = HOMES.flatMap((home, index) =>
    home.Price < HOMES[0].Price && home.Type !== 'unit' && getDistanceToHomeKm(CITY_CENTER, home) <= 9
      ? `${index + 1}`
      : [],
  );
  expect(result.items.map(({ id }) => id).sort()).toEqual(expectedIds.sort());
  expect(result).toMatchObject({ count: expectedIds.length, repairs: [], relaxations: [] });
  const { Address, Price, Suburb, Lattitude } = HOMES[result.items[0].id - 1];
  expect(result.items[0]).toMatchObject({
    title: Address,
    attributes: { Price, Suburb, Lattitude },
    reasons: expect.arrayContaining(['Meets “Type: not unit”']),
  });
  expect(new Set(result.critiques.map(({ kind }) => kind))).toEqual(new Set(['simple', 'dynamic']));

  const emptyResult = await runFind('--where', 'Rooms >= 5', '--where', 'Type=unit');
  expect(emptyResult).toMatchObject({ count: 0, items: [], conflicts: [['Rooms >= 5', 'Type=unit']] });
  expect(emptyResult.repairs).toEqual([
    { drop: ['Rooms >= 5'], count: HOMES.filter(({ Type }) => Type === 'unit').length },
    { drop: ['Type=unit'], count: HOMES.filter(({ Rooms }) => Rooms >= 5).length },
  ]);
  expect(emptyResult.relaxations).toMatchObject([{ moves: [{ from: 'Rooms >= 5', to: ['Rooms>=3'] }] }]);
  await expect(runFind('--where', 'Prise<5')).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^.*Did you mean "Price".*\n$/),
  });
});

test('recommend --where filters the recommendations', async ({ hushpick }, testInfo) => {
  await writeFile(testInfo.outputPath('users.csv'), 'userId,movieId,rating\n1,1214,5\n1,1258,5\n1,593,4.5\n');
  const args = [
    '--users',
    testInfo.outputPath('users.csv'),
    '--where',
    'year>=1990',
    '--where',
    'genres!=Horror',
    '--top',
    '30',
  ];
  const { items } = JSON.parse((await hushpick.run('recommend', '--json', ...args)).stdout);
  expect(items.filter(({ year, attributes }) => year >= 1990 && !attributes.genres.includes('Horror'))).toHaveLength(
    30,
  );
});
