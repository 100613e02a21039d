// Prints the top results of `find --text` for each request in a file, as Markdown, for an independent evaluation.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

const TOP_N = 5;
const CLI_PATH = join(import.meta.dirname, '../../../dist/cli/hushpick.js');

const { values, positionals } = parseArgs({ allowPositionals: true, options: { catalog: { type: 'string' } } });
const [requestsPath = join(import.meta.dirname, 'find-requests.json')] = positionals;
const { requests } = JSON.parse(readFileSync(requestsPath, 'utf8'));
const catalogArguments = values.catalog ? ['--catalog', values.catalog] : [];

for (const [index, { category, text }] of requests.entries()) {
  const findArguments = ['find', `--text=${text}`, `--top=${TOP_N}`, '--json', ...catalogArguments];
  const { items } = JSON.parse(execFileSync(process.execPath, [CLI_PATH, ...findArguments], { encoding: 'utf8' }));
  console.log(`## ${index + 1}. ${text} (${category})\n`);
  for (const [rank, { title, year, attributes }] of items.entries())
    console.log(`${rank + 1}. ${title} (${year ?? 'year unknown'}): ${attributes.synopsis ?? 'No premise.'}`);
  console.log(items.length === 0 ? 'No results.\n' : '');
}
