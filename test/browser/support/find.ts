import { expect, type Page } from '@playwright/test';

export const getResultCards = (page: Page) => page.getByRole('region', { name: 'Results' }).getByRole('article');
export const getGroup = (page: Page, name: string) => page.getByRole('group', { name, exact: true });
export const getConstraintChips = (page: Page) =>
  page.getByRole('list', { name: 'Requirements' }).getByRole('listitem');
export const expandDisclosure = (page: Page, name: string) =>
  page.locator('summary').getByText(name, { exact: true }).click();

const getResultsHeading = (page: Page) =>
  page.getByRole('region', { name: 'Results' }).getByRole('heading', { level: 2 });
const parseCount = (text: string | null) => Number(text!.replace(/\D/g, ''));

export const getResultCount = async (page: Page) => parseCount(await getResultsHeading(page).textContent());
export const expectResultCount = (page: Page, count: number) =>
  expect(getResultsHeading(page)).toHaveText(RegExp(`^${count.toLocaleString('en')} `));

export async function submitQuery(page: Page, text: string) {
  const searchBox = page.getByRole('searchbox', { name: 'Say what you want' }).last();
  await searchBox.fill(text);
  await searchBox.press('Enter');
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
}

export async function openRefinePanel(page: Page) {
  await page.getByRole('button', { name: 'Refine', exact: true }).click();
  await expect(page.getByRole('complementary', { name: 'Refine' })).toBeVisible();
}

/** Opens the dialog of the chip whose text matches `name`. */
export async function editConstraint(page: Page, name: RegExp) {
  await getConstraintChips(page).getByRole('button', { name }).first().click();
  return page.getByRole('dialog', { name });
}

/** Activates a refinement button by keyboard, and asserts that the result count equals the count on the button. */
export async function selectRefinement(page: Page, groupName: string, name: string | RegExp = /./) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  const refinementButton = getGroup(page, groupName).getByRole('button', { name }).first();
  const expectedCount = parseCount(await refinementButton.locator('.count').textContent());
  await refinementButton.press('Enter');
  await expectResultCount(page, expectedCount);
  return expectedCount;
}
