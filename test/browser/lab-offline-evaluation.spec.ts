import { expect, test } from './fixtures.ts';
import { corruptCatalogCache, waitForCatalogCache } from './support/catalog-cache.ts';
import { writeFilmSources } from './support/cli-runner.ts';
import { SCI_FI_FAN_ENTRIES } from './support/film-entries.ts';
import { createHorrorFanEntries, downloadPanelCsv, getPanel, openLab, readPanelTable } from './support/lab.ts';
import { expectAccessible, getToast, navigateTo, openWithLibrary } from './support/screens.ts';

test('the Lab opens from the More menu, and reports too few ratings to evaluate', async ({ page }) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await navigateTo(page, 'More');
  await page.getByRole('link', { name: 'The Lab' }).click();
  await expect(page.getByText('Too few ratings to tell')).toBeVisible();
  await expect(page.getByText('Of your 10 ratings in this catalog, that is 7')).toBeVisible();
});

test('the user evaluation gives a summary, charts, exports and a suggested setting', async ({ page }) => {
  const ratings = await createHorrorFanEntries();
  await openWithLibrary(page, ratings, './#/settings');
  await page.getByText('Choose the model').click();
  await page.getByRole('radio', { name: 'baseline' }).check();
  await expect(getToast(page)).toContainText('baseline');
  await page.goto('./#/lab');
  await expect(page.getByText('Another setting suits you better')).toBeVisible();
  await page.getByRole('button', { name: 'Use this setting' }).click();
  await expect(page.getByText('It knows you better than a list of what is popular')).toBeVisible();
  await expect(page.getByText('Of your 90 hidden favourites')).toBeVisible();

  expect((await readPanelTable(page, 'Favourites found')).map(([model]) => model)).toEqual(
    expect.arrayContaining(['hybrid', 'popularity']),
  );
  const [header, ...predictionRows] = await downloadPanelCsv(page, 'Predicted against actual');
  expect([header, predictionRows.length]).toEqual([['Title', 'You gave', 'Predicted', 'From', 'To'], ratings.length]);
  await expect(getPanel(page, 'The biggest surprises').getByRole('article')).toHaveCount(6);
  await expectAccessible(page);

  await page.getByRole('radio', { name: 'Your latest fifth' }).check();
  await expect(page.getByText(/Of your [12]\d hidden favourites/)).toBeVisible();

  // The evaluation reads the catalog's cache, and the file if the cache is corrupt.
  for (const prepareCache of [waitForCatalogCache, corruptCatalogCache]) {
    await prepareCache(page);
    await page.getByRole('radio', { name: 'User study' }).check();
    await page.getByRole('radio', { name: 'Does it know me?' }).check();
    expect((await downloadPanelCsv(page, 'Predicted against actual')).slice(1)).toEqual(predictionRows);
  }
});

test('a model comparison on the catalog ratings can be cancelled, and continues after navigation', async ({ page }) => {
  await openLab(page, 'Compare models');
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(page.getByRole('progressbar', { name: 'Training' })).toBeVisible();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect.poll(() => page.workers().length).toBe(1);

  await page.getByText('Models: all').click();
  for (const model of ['popularity', 'item-knn']) await page.getByRole('checkbox', { name: model }).check();
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await navigateTo(page, 'Library');
  await page.goBack();
  expect((await downloadPanelCsv(page, 'Every figure'))[0]).toEqual(['Measure', 'popularity', 'item-knn']);
});

test('a dropped dataset is evaluated with a temporal split, with the same metrics as the CLI', async ({
  page,
  hushpick,
}) => {
  const files = await writeFilmSources(test.info().outputPath('films'));
  await openLab(page, 'Compare models');
  await page.getByText('Use another data set').click();
  await page.locator('input[type=file]').setInputFiles({
    name: 'notes.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('name,price\nKettle,20\nToaster,30\n'),
  });
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(page.getByRole('alert')).toContainText('needs at least 100 ratings');

  await page.locator('input[type=file]').setInputFiles(files);
  await page.getByLabel('Test on').selectOption('time');
  await page.getByRole('button', { name: 'Compare', exact: true }).click();
  const [header, ...metricRows] = await downloadPanelCsv(page, 'Every figure');
  const { stdout } = await hushpick.run('evaluate', ...files, '--split', 'time', '--model', 'baseline', '--json');
  const getBaselineMetric = (label: string) =>
    Number(metricRows.find(([metricLabel]) => metricLabel === label)![header.indexOf('baseline')]);
  const { rmse, mae, ndcg } = JSON.parse(stdout).models.baseline;
  expect(['RMSE', 'MAE', 'nDCG'].map(getBaselineMetric)).toEqual(
    [rmse, mae, ndcg].map((value) => expect.closeTo(value, 6)),
  );

  await page.getByLabel('Measure').selectOption('rmse');
  expect(await readPanelTable(page, 'RMSE by model')).toContainEqual(['baseline', rmse.toFixed(3)]);
  for (const weightName of ['novelty', 'diversity']) {
    await expect(
      getPanel(page, `Accuracy against ${weightName}`).locator('svg').getByText('Your setting'),
    ).toBeVisible();
  }
  await expectAccessible(page);
});

test('the attack simulation shows the prediction shift with shilling detection off and on', async ({ page }) => {
  await openLab(page, 'Attack test');
  await page.getByText('Models: all').click();
  await page.getByRole('checkbox', { name: 'baseline' }).check();
  await page.getByLabel('Their disguise').selectOption('random');
  await page.getByRole('button', { name: 'Attack', exact: true }).click();
  await expect(page.getByText(/\d+ fake raters pushed/)).toBeVisible();
  const getPredictionShift = ([, row]: string[][]) => Number(row[6]) - Number(row[5]);
  const [undefendedShift, defendedShift] = [
    getPredictionShift(await downloadPanelCsv(page, 'Defence off')),
    getPredictionShift(await readPanelTable(page, 'Defence on')),
  ];
  expect(undefendedShift).toBeGreaterThan(0.5);
  expect(defendedShift).toBeLessThan(undefendedShift / 2);
  await expectAccessible(page);
});

test('evaluate prints a table, and rejects incompatible options', async ({ hushpick }) => {
  const runEvaluate = (...flags: string[]) => hushpick.run('evaluate', 'data/starter', '--model', 'baseline', ...flags);
  expect((await runEvaluate('--folds', '2', '--raters', '10')).stdout).toMatch(/2 folds[^]*RMSE +0\.\d{3}\n/);
  await expect(runEvaluate('--split', 'time', '--folds', '3')).rejects.toThrow('--folds does not go with --split time');
  await expect(runEvaluate('--nuke')).rejects.toThrow('need --attack');
  await expect(runEvaluate('--model', 'oracle')).rejects.toThrow('Give one of: hybrid');
});
