import { expect, test } from './fixtures.ts';
import {
  clickRating,
  getList,
  getRecommendationCards,
  getTitles,
  navigateTo,
  rateBySearch,
  searchTitle,
} from './support/screens.ts';
import { writeSourceDirectory } from './support/source-directory.ts';

const createIdRange = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

test('a book catalog uses book labels and recommends a series in order', async ({ page, createHost, hushpick }) => {
  const getBookTitle = (id: number) => (id <= 3 ? `Tide ${'ABC'[id - 1]} (Tides, #${id})` : `Novel ${id}`);
  const directory = await writeSourceDirectory({
    'books.csv': [
      'book_id,goodreads_book_id,best_book_id,work_id,title,authors,original_publication_year',
      ...createIdRange(14).map(
        (id) => `${id},${100 + id},${id},${id},"${getBookTitle(id)}",Author ${Math.ceil(id / 3)},${2000 + id}`,
      ),
    ],
    'ratings.csv': [
      'user_id,book_id,rating',
      ...createIdRange(60).flatMap((user) =>
        createIdRange(14).flatMap((id) => ((user + id) % 3 ? `${user},${id},${3 + ((user * id) % 3)}` : [])),
      ),
    ],
  });
  await page.goto((await createHost({ catalogs: [await hushpick.build([directory])] })).url);
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Rate a few books');
  await expect(page.getByRole('button', { name: "I haven't read any of these" })).toBeVisible();
  for (const title of ['Novel 4', 'Novel 5']) await rateBySearch(page, title, 4);
  await page.getByRole('link', { name: 'See my picks' }).click();

  const getSeriesTitles = async () =>
    (await getTitles(getRecommendationCards(page))).filter((title) => title.startsWith('Tide'));
  await expect.poll(getSeriesTitles).toEqual(['Tide A']);
  await page.getByRole('button', { name: 'Read it: Tide A' }).click();
  await expect.poll(getSeriesTitles).toEqual(['Tide B']);
  await getRecommendationCards(page).getByRole('link', { name: 'Tide B' }).click();
  await expect(page.getByRole('link', { name: 'Goodreads' })).toHaveAttribute('href', /book\/show\/102$/);
  await navigateTo(page, 'Your taste');
  await expect(page.getByText('From the 3 books in this catalog that you have rated or read')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Authors' }).getByRole('row', { name: 'Author 2' })).toContainText(
    '67%',
  );
});

test('a catalog without ratings gives content-based recommendations and shows no collaborative statistics', async ({
  page,
  createHost,
  hushpick,
}) => {
  const kinds = ['Tent', 'Stove', 'Lamp'];
  const directory = await writeSourceDirectory({
    'gear.csv': [
      'id,title,kind,season,weight',
      ...createIdRange(45).map(
        (id) => `${id},Model ${id},${kinds[id % 3]},${id % 2 ? 'Summer' : 'Winter'},${id / 10}kg`,
      ),
    ],
  });
  await page.goto((await createHost({ catalogs: [await hushpick.build([directory])] })).url);
  await expect(await searchTitle(page, 'Model 30')).toContainText(/3 kg.*Tent/);
  for (const title of ['Model 30', 'Model 33']) await rateBySearch(page, title, 5);
  await page.getByRole('link', { name: 'See my picks' }).click();
  await expect(getRecommendationCards(page).first()).toContainText(/Tent.*Because you/s);
  await expect(page.getByRole('group', { name: 'Diversity' })).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText(/Predicted|Novelty|Adventurous|popular|New for you/);

  await clickRating(getRecommendationCards(page).first(), 4);
  await expect(page.getByText('From your 3 ratings')).toBeVisible();
  await navigateTo(page, 'Library');
  await page.getByRole('link', { name: 'Model 30' }).click();
  await expect(getList(page, 'More like this').getByRole('article').first()).toContainText('Tent');
  await expect(page.getByRole('main')).not.toContainText(/Look it up|Other people/);
  await navigateTo(page, 'Your taste');
  await expect(page.getByRole('row', { name: 'Tent' })).toContainText(/You\s*100%\s*Catalog\s*33%/);
  await expect(page.getByText('have much in common')).toBeVisible();
  await expect(page.getByText('Mainstream')).toHaveCount(0);
});
