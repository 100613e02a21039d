import { expect, test } from './fixtures.ts';
import { SCI_FI_FAN_ENTRIES } from './support/film-entries.ts';
import { getConstraintChips, submitQuery } from './support/find.ts';
import { getButton } from './support/profile-data.ts';
import { getRecommendationCards, navigateTo, openWithLibrary } from './support/screens.ts';
import { showScreen } from './support/visit.ts';

test('a persistent filter applies in Find, and in a group that another profile opens', async ({ page }) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await getButton(page, 'Filters').click();
  await submitQuery(page, 'before 1950');
  await expect(getConstraintChips(page)).toHaveCount(1);
  await getButton(page, 'Done').click();

  await navigateTo(page, 'Find');
  await expect(page.getByText(/on For you leave out\s+[\d,]+ films/)).toBeVisible();

  await showScreen(page, 'people', {});
  await getButton(page, 'New profile').click();
  await page.getByLabel('Name', { exact: true }).fill('Ada');
  await page.keyboard.press('Enter');
  await getButton(page, 'Switch to Ada').click();
  await page.getByRole('link', { name: 'Switch profile' }).click();
  await page.getByRole('link', { name: 'Pick together' }).click();
  await page.getByRole('checkbox', { name: /^Me$/ }).check();
  await getButton(page, 'Show our picks').click();
  await expect(getRecommendationCards(page)).toHaveText(Array(12).fill(/19[0-4]\d/));
});

test('a dial counts every key repeat while earlier steps are being saved', async ({ page }) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  const dial = page.getByRole('slider', { name: 'Focused to varied' });
  await dial.press('Home');
  for (let stepCount = 0; stepCount < 19; stepCount++) await page.keyboard.down('ArrowRight');
  await page.keyboard.up('ArrowRight');
  await expect(dial).toHaveValue('0.95');

  const otherTab = await page.context().newPage();
  await otherTab.goto('./');
  await expect(otherTab.getByRole('slider', { name: 'Focused to varied' })).toHaveValue('0.95');
});
