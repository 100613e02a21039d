import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/**
 * The operations that every browser's automation protocol supports. Elements are selected by XPath, and no method
 * waits.
 */
export interface TabDriver {
  goto(url: string): Promise<unknown>;
  /** Evaluates `task` in the page. `argument` and the return value must be JSON-serializable. */
  evaluate(task: (argument) => unknown, argument?: unknown): Promise<unknown>;
  click(xpath: string): Promise<unknown>;
  type(xpath: string, text: string): Promise<unknown>;
  chooseFiles(xpath: string, files: string[]): Promise<unknown>;
  screenshot(): Promise<Buffer>;
}

export interface BrowserDriver {
  newTab(): Promise<TabDriver>;
  close(): Promise<unknown>;
}

export function requireProgram(names: string[], installHint: string) {
  const directories = (process.env.PATH ?? '').split(delimiter);
  const executablePath = names
    .flatMap((name) => directories.map((directory) => join(directory, name)))
    .find(existsSync);
  if (!executablePath) throw new Error(`${names[0]} is not on PATH. ${installHint}`);
  return executablePath;
}
