import { expect, test } from './fixtures.ts';
import { SCI_FI_FAN_ENTRIES } from './support/film-entries.ts';
import {
  editConstraint,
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
import { captureDownload, getButton } from './support/profile-data.ts';
import {
  expectAccessible,
  getRecommendationCards,
  getTitles,
  getToast,
  navigateTo,
  openWithLibrary,
} from './support/screens.ts';

test('a film search goes from a text query to a saved item', async ({ page }) => {
  await page.goto('./#/find');
  await openRefinePanel(page);
  await selectRefinement(page, 'Answers');
  await getButton(page, 'Start over').click();

  await submitQuery(page, 'something short and funny from the nineties');
  await expect(getConstraintChips(page)).toHaveText([/Runtime: up to \d+ min/, /Comedy/, /Year: 1990s/]);
  await getButton(page, /^Remove Runtime/).click();
  await expect(getConstraintChips(page)).toHaveCount(2);
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  const comedyCount = await getResultCount(page);

  await getGroup(page, 'About you').getByRole('button', { name: 'Watching with children' }).click();
  await expect(getConstraintChips(page).last()).toContainText(/Not Horror.*Watching with children/s);
  await expect.poll(() => getResultCount(page)).toBeLessThan(comedyCount);
  expect(await getTitles(getResultCards(page))).toContain('Toy Story');
  await expectAccessible(page);
  await getGroup(page, 'About you').getByRole('button', { name: 'Watching with children' }).click();
  await expectResultCount(page, comedyCount);

  // The anchor must be old enough for the decade to have newer films.
  const [anchorTitle] = await getTitles(getResultCards(page).filter({ hasText: / 199[0-7] / }));
  await getButton(page, `Like this, but: ${anchorTitle}`).click();
  await selectRefinement(page, 'One change', /^Newer/);
  await selectRefinement(page, 'Several changes');
  await expectAccessible(page);
  await getButton(page, 'Step back').click();
  await page
    .getByRole('navigation', { name: 'Your steps' })
    .getByRole('button', { name: `Like ${anchorTitle}` })
    .click();
  await expectResultCount(page, comedyCount - 1);

  const [first, second] = await getTitles(getResultCards(page));
  for (const title of [first, second]) await getButton(page, `Compare: ${title}`).click();
  await getButton(page, 'Compare 2').click();
  await expect(page.getByRole('dialog').getByRole('columnheader')).toContainText([first, second]);
  await expect(page.getByRole('row', { name: /^Cast/ }).getByRole('cell')).toHaveText([
    /^[^…]+, [^…]+$/,
    /^[^…]+, [^…]+$/,
  ]);
  await expectAccessible(page);
  await getButton(page, `Choose ${second}`).click();
  await expect(getToast(page).first()).toContainText(`${second} saved to your library`);
  expect(page.url()).toMatch(/#\/find$/);
});

test('matches are ranked by taste, soft constraints exclude nothing, and any item can be the anchor', async ({
  page,
}) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES, './#/find');
  await submitQuery(page, 'eighties');
  await expect(getResultCards(page).first()).toContainText('Suits your taste');
  expect(await getTitles(getResultCards(page))).toContain('Aliens');
  const eightiesCount = await getResultCount(page);

  await submitQuery(page, 'year>=1980; year<1990; title~terminal');
  const dialog = await editConstraint(page, /^Title/);
  await dialog.getByLabel('How much it matters').selectOption('Strong wish');
  await getButton(page, 'Apply').click();
  await expectResultCount(page, eightiesCount);
  await expect(getResultCards(page).last()).toContainText('Misses: Title: has “terminal”');

  await page.getByRole('article', { name: 'Aliens', exact: true }).getByRole('link').click();
  await page.getByRole('link', { name: 'Like this, but…' }).click();
  await expect(page.getByRole('heading', { name: 'Like Aliens, but…' })).toBeVisible();
  await submitQuery(page, 'like heat but newer and less crime');
  await expect(page.getByRole('heading', { name: 'Like Heat, but…' })).toBeVisible();
  await expect(getConstraintChips(page)).toHaveText([/Like Heat/, /Year: after 1995/, /Not Crime/]);
});

test('saved searches, rules and learned preferences persist across a reload, are backed up, and can be reset', async ({
  page,
}) => {
  await page.goto('./#/find');
  await openRefinePanel(page);
  await expandDisclosure(page, 'Genres');
  await getGroup(page, 'Genres')
    .getByRole('button', { name: /^Western/ })
    .click();
  await getButton(page, 'Leave out Comedy').click();
  await expect(getConstraintChips(page)).toHaveCount(2);
  await getButton(page, 'Saved searches').click();
  await page.getByLabel('Save this search as').fill('Sunday <b>');
  await getButton(page, 'Save').click();

  await getButton(page, 'Start over').click();
  await getButton(page, 'Your own rule').click();
  await submitQuery(page, 'before 1960');
  await page.getByLabel('When does this apply?').fill('With Grandad');
  await expectAccessible(page);
  await getButton(page, 'Save').click();
  await expect(getButton(page, 'With Grandad')).toBeVisible();
  await submitQuery(page, 'westerns');
  await expandDisclosure(page, 'What Find has learned');
  await expect(page.getByText('Western, 2 times')).toBeVisible();

  await page.reload();
  await getButton(page, 'Start over').click();
  await openRefinePanel(page);
  await expect(getGroup(page, 'Suggestions').getByRole('button').first()).toContainText('Western');
  await getButton(page, 'Saved searches').click();
  await getButton(page, 'Open Sunday <b>').click();
  await getButton(page, 'With Grandad').click();
  await expect(getConstraintChips(page)).toHaveText([/Western/, /Not Comedy/, /before 1960.*With Grandad/s]);

  await page.goto('./#/backup');
  const backup = (await captureDownload(page, () => getButton(page, 'Back up now').click())).buffer.toString();
  for (const expectedText of ['Sunday <b>', 'With Grandad', 'find-habits']) expect(backup).toContain(expectedText);

  await navigateTo(page, 'Find');
  await expandDisclosure(page, 'What Find has learned');
  await getButton(page, 'Forget it all').click();
  await expect(page.getByText('Nothing yet.')).toBeVisible();
});

test('For you filters persist until they are removed', async ({ page }) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await expect(getRecommendationCards(page).first()).toBeVisible();
  const initialTitles = await getTitles(getRecommendationCards(page));
  await getButton(page, 'Filters').click();
  await submitQuery(page, 'never documentaries, since 2010');
  await expect(getConstraintChips(page)).toHaveText([/Not Documentary/, /2010 or later/]);
  await expectAccessible(page);
  await getButton(page, 'Done').click();

  await page.reload();
  await expect(getRecommendationCards(page)).toHaveText(initialTitles.map(() => / 20[12]\d /));
  for (const name of ['Not Documentary', 'Year: 2010 or later']) await getButton(page, `Remove ${name}`).click();
  await expect.poll(() => getTitles(getRecommendationCards(page))).toEqual(initialTitles);
});

test('a phone shows a whole result under editable chips, and a reload retains the search', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('./#/find');
  await submitQuery(page, 'a lonely robot, anything but horror, since 2000');
  await expect(getConstraintChips(page)).toHaveText([/Not Horror/, /2000 or later/, /About “.*lonely robot”/]);
  await expect(getResultCards(page).filter({ hasText: 'WALL·E' })).toContainText('trash-compacting robot');
  await expect(getResultCards(page).first()).toBeInViewport({ ratio: 1 });
  // A trial click fails if the tab bar covers the button.
  await getResultCards(page).first().getByRole('button', { name: /^Save/ }).click({ trial: true });
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await expect(page.getByRole('complementary')).toHaveCount(0);

  const resultCount = await getResultCount(page);
  await openRefinePanel(page);
  await getButton(page, `Show ${resultCount.toLocaleString('en')} films`).click();
  await expect(page.getByRole('complementary')).toHaveCount(0);

  const yearDialog = await editConstraint(page, /^Year/);
  await yearDialog.getByLabel('Until').fill('1990');
  await expect(yearDialog.getByRole('alert')).toHaveText('“2000” is more than “1990”.');
  await expect(getButton(page, 'Apply')).toBeDisabled();
  await yearDialog.getByLabel('From').fill('1970');
  await page.keyboard.press('Enter');
  const genreDialog = await editConstraint(page, /^Not Horror/);
  for (const name of ['Horror', 'Comedy']) await genreDialog.getByRole('button', { name, exact: true }).click();
  await expectAccessible(page);
  await getButton(page, 'The opposite: Comedy').click();
  await (await editConstraint(page, /^About/)).getByLabel('Words').fill('ghosts');
  await page.keyboard.press('Enter');
  const editedChips = [/^\s*Comedy/, /1970 to 1990/, /About “ghosts”/];
  await expect(getConstraintChips(page)).toHaveText(editedChips);
  await expect(getResultCards(page).filter({ hasText: 'Ghostbusters' }).first()).toBeVisible();

  await page.reload();
  await expect(getConstraintChips(page)).toHaveText(editedChips);
  await expect(page.getByRole('searchbox')).toHaveValue(/^a lonely robot/);
  expect(await page.evaluate(() => location.href + history.state)).not.toMatch(/robot|ghosts/);

  await submitQuery(page, 'westerns under 5 kg');
  await expect(getConstraintChips(page)).toHaveText([/Western/]);
  await expect(page.getByText(/^Left out “under/)).toBeVisible();
  await submitQuery(page, 'qwzx');
  await expect(page.getByRole('heading', { name: 'Nothing to go on in “qwzx”' })).toBeVisible();
  await expect(getResultCards(page)).toHaveCount(0);
  await expectAccessible(page);
  await submitQuery(page, 'sci-fi before 1800');
  await expect(page.getByRole('region', { name: 'No match' })).toBeVisible();
  await expect(getResultCards(page)).toHaveCount(0);
});
