import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const resolveFromRoot = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const CLI_PATH = resolveFromRoot('dist/cli/hushpick.js');

/**
 * Runs the built CLI with HUSHPICK_HOME set to `homeDirectory`, so that no installed catalog is read or changed. It has
 * no model and downloads none, unless a test passes `--model-directory`.
 */
export function createCliRunner(
  homeDirectory: string,
  [program, ...leadingArgs] = [process.execPath, CLI_PATH],
  variables: Record<string, string> = {},
) {
  // Playwright sets FORCE_COLOR, which makes Node write a warning to stderr when NO_COLOR is also set.
  const env = {
    ...process.env,
    FORCE_COLOR: undefined,
    HUSHPICK_HOME: homeDirectory,
    HUSHPICK_MODEL_DIRECTORY: join(homeDirectory, 'missing-model'),
    ...variables,
  };
  const runWith = (environment: Record<string, string>, ...args: string[]) =>
    promisify(execFile)(program, [...leadingArgs, ...args], { env: { ...env, ...environment } });
  const run = (...args: string[]) => runWith({}, ...args);
  const servers = [];

  return {
    run,
    runWith,
    async serve(...args: string[]) {
      const server = spawn(program, [...leadingArgs, '--port', '0', ...args], { env });
      servers.push(server);
      const [line] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
      return String(line).match(/http\S+/)![0];
    },
    async build(sources: string[], outputPath = join(homeDirectory, 'built.hushpick')) {
      await run('build', ...sources, '--out', outputPath);
      return outputPath;
    },
    stop: () => servers.forEach((server) => server.kill()),
  };
}

/** Writes the starter films with only the first 60 users, which builds quickly. `readme` identifies the dataset. */
export async function writeFilmSources(directory: string, readme = 'This data set (ml-32m) is a test.') {
  const ratings = await readFile(resolveFromRoot('data/starter/ratings.csv'), 'utf8');
  const files = {
    'README.txt': readme,
    'movies.csv': `${await readFile(resolveFromRoot('data/starter/movies.csv'), 'utf8')}900001,A Later Film (2023),Drama\n`,
    'ratings.csv': ratings.slice(0, ratings.indexOf('\n61,') + 1),
  };
  await mkdir(directory, { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(join(directory, name), text);
  return Object.keys(files).map((name) => join(directory, name));
}
