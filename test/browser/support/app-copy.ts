import { cp, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { APP_DIRECTORY } from './static-host.ts';

/** Copies the built app to `directory`, where a test may modify it. */
export async function copyBuiltApp(directory: string) {
  await cp(APP_DIRECTORY, directory, { recursive: true });
  return directory;
}

export async function rewriteFile(file: string, transform: (text: string) => string) {
  await writeFile(file, transform(await readFile(file, 'utf8')));
}

export const removeCsp = (directory: string) =>
  rewriteFile(`${directory}/index.html`, (html) => html.replace('Content-Security-Policy', 'Not-A-Policy'));

/** Simulates a new build: every script is renamed, and the old file names no longer exist. */
export async function publishNewVersion(directory: string) {
  const scripts = (await readdir(`${directory}/assets`)).filter((name) => name.endsWith('.js'));
  const renameScripts = (text: string) =>
    text.replace(/[\w.-]+\.js\b/g, (name) => (scripts.includes(name) ? `new-${name}` : name));
  for (const name of scripts) {
    await rewriteFile(`${directory}/assets/${name}`, renameScripts);
    await rename(`${directory}/assets/${name}`, `${directory}/assets/${renameScripts(name)}`);
  }
  await rewriteFile(`${directory}/index.html`, renameScripts);
  await rewriteFile(`${directory}/service-worker.js`, (text) =>
    renameScripts(text).replaceAll('"revision":"', '"revision":"new'),
  );
}

/** Runs in the page. */
export const isNewVersion = () => document.querySelector('script[src*="/new-"]') !== null;
