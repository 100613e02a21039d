import { expect, test } from './fixtures.ts';
import { getButton } from './support/profile-data.ts';
import { getRecommendationCards, getTitles } from './support/screens.ts';
import { expectRecommendations, showScreen } from './support/visit.ts';

test('a candidate is not recommended until its question is answered', async ({ page }) => {
  await page.goto('./');
  await expectRecommendations(page);
  const [title] = await getTitles(getRecommendationCards(page));

  // Two films with one title and no year are both questions.
  const rows = ['a', 'b'].map((id) => `2020-01-20,"${title}",,https://boxd.it/${id},3.5`);
  const buffer = Buffer.from(['Date,Name,Year,Letterboxd URI,Rating', ...rows].join('\n'));
  await showScreen(page, 'import');
  await page.getByLabel('Drop your export here').setInputFiles({ name: 'ratings.csv', mimeType: '', buffer });
  await page.getByRole('button', { name: /^Import \d/ }).click();
  await expect(page.getByRole('heading', { name: 'Saved to your library' })).toBeVisible();
  await expectRecommendations(page);
  await expect.poll(() => getTitles(getRecommendationCards(page))).not.toContain(title);

  await showScreen(page, 'review');
  for (const status of ['2 titles to check', '1 title to check']) {
    await expect(page.getByText(status)).toBeVisible();
    await getButton(page, /^(Not this one|None of these)$/)
      .first()
      .click();
  }
  await expect(page.getByText('Nothing to check')).toBeVisible();
  await expectRecommendations(page);
  await expect.poll(() => getTitles(getRecommendationCards(page))).toContain(title);
});
