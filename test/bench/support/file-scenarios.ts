import type { Page } from '@playwright/test';
import { showScreen } from '../../browser/support/visit.ts';
import { writeLetterboxdExport } from './generate-library.ts';
import { RECOMMENDATIONS_SELECTOR } from './open-app.ts';
import { clickText, timeInteraction } from './stopwatch.ts';

const NAVIGATION_DELAY_MS = 500;

async function openScreen(page: Page, path: string, state = {}) {
  await showScreen(page, path, state);
  await page.waitForTimeout(NAVIGATION_DELAY_MS);
}

const timeButtonClick = (page: Page, label: string, expectedText: string) =>
  timeInteraction(page, 'body', () => clickText(page, label), expectedText);

/**
 * The less frequent actions, on files as large as the library. As in `NAVIGATION_SCENARIOS`, each starts from the state
 * that the previous one left.
 */
export function createFileScenarios(entries): Record<string, (page: Page) => Promise<number>> {
  const exportPath = writeLetterboxdExport(entries);
  let backupPath: string;
  const timeFileSelection = (page: Page, file, expectedText: string) =>
    timeInteraction(page, 'main', () => page.setInputFiles('[type=file]', file), expectedText);
  return {
    async 'Back up'(page) {
      await openScreen(page, 'backup');
      const download = page.waitForEvent('download');
      const durationMs = await timeButtonClick(page, 'Back up now', 'Last backup:');
      backupPath = await (await download).path();
      return durationMs;
    },
    async 'Preview an import'(page) {
      await openScreen(page, 'import');
      return timeFileSelection(page, exportPath, 'Every row');
    },
    'Store it': (page) => timeButtonClick(page, 'Import ', 'Saved to your library'),
    async 'Preview a restore'(page) {
      await openScreen(page, 'backup');
      return timeFileSelection(page, backupPath, 'This backup is from');
    },
    async 'Read a friend'(page) {
      await openScreen(page, 'people', { tab: 'friends' });
      return timeFileSelection(page, exportPath, 'Whose export');
    },
    async 'Keep them'(page) {
      await page.fill('main input:not([type])', 'Friend');
      return timeButtonClick(page, 'Add as a friend', 'Trust Friend');
    },
    async 'Pick together'(page) {
      await openScreen(page, '');
      await clickText(page, 'Together');
      await clickText(page, 'Friend (');
      return timeInteraction(
        page,
        RECOMMENDATIONS_SELECTOR,
        () => clickText(page, 'Show our picks'),
        'with everyone in mind',
      );
    },
    async 'Check in the Lab'(page) {
      await openScreen(page, 'more');
      return timeInteraction(
        page,
        'main',
        () => clickText(page, 'The Lab'),
        entries.length > 100 ? 'hidden favourites' : 'Too few',
      );
    },
  };
}
