import { stripVTControlCharacters } from 'node:util';

/** Replaces control characters, so that text from input files cannot inject terminal escape sequences. */
function sanitizeLine(line: string): string {
  return stripVTControlCharacters(line).replace(/\p{Cc}/gu, ' ');
}

/** Prints results to standard output. */
export function printLines(lines: readonly string[]): void {
  console.log(lines.map(sanitizeLine).join('\n'));
}

/** Prints one line of progress, a note or an error to standard error. */
export function printNotice(line: string): void {
  console.error(sanitizeLine(line));
}
