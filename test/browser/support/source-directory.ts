import { test } from '@playwright/test';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** Writes `files` (lines by relative path) into an output directory of the current test, and returns that directory. */
export async function writeSourceDirectory(files: Record<string, string[]>) {
  const directory = test.info().outputPath('source');
  for (const [name, lines] of Object.entries(files)) {
    await mkdir(dirname(join(directory, name)), { recursive: true });
    await writeFile(join(directory, name), lines.join('\n'));
  }
  return directory;
}
