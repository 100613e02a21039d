// Streams synthetic dumps of IMDb's size and format through the reader, and reports its time and peak memory.
import { execFileSync } from 'node:child_process';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { readSource } from '../support/read-source.ts';

const ROWS_PER_CHUNK = 10_000;
/** Heap limit of the reader process. */
const MAX_HEAP_MB = 256;

const formatId = (prefix: string, number: number) => prefix + String(number).padStart(7, '0');
/**
 * One title in 16 is a film, and the rest are episodes. One in 8 has votes, and one in 256 is a film above the vote
 * threshold.
 */
const DUMPS: Record<string, [header: string, formatRow: (index: number) => string]> = {
  'title.basics': [
    'tconst\ttitleType\tprimaryTitle\toriginalTitle\tisAdult\tstartYear\tendYear\truntimeMinutes\tgenres',
    (index) =>
      `${formatId('tt', index)}\t${index % 16 ? 'tvEpisode' : 'movie'}\tThe Title of No. ${index}\tLe titre du n° ${index}\t0\t${1920 + (index % 101)}\t\\N\t95\tComedy,Drama\n`,
  ],
  'title.ratings': [
    'tconst\taverageRating\tnumVotes',
    (index) => (index % 8 ? '' : `${formatId('tt', index)}\t6.5\t${index % 256 ? 5 + (index % 300) : 5000}\n`),
  ],
  'title.crew': [
    'tconst\tdirectors\twriters',
    (index) => `${formatId('tt', index)}\t${formatId('nm', index + 1)}\t\\N\n`,
  ],
  'title.principals': [
    'tconst\tordering\tnconst\tcategory\tjob\tcharacters',
    (index) => `${formatId('tt', index)}\t1\t${formatId('nm', index + 2)}\tactor\t\\N\t["Self"]\n`,
  ],
  'name.basics': ['nconst\tprimaryName\tbirthYear', (index) => `${formatId('nm', index)}\tPerson ${index}\t\\N\n`],
};

async function writeDumps(directory: string, titleCount: number) {
  for (const [name, [header, formatRow]] of Object.entries(DUMPS)) {
    function* generateChunks() {
      yield `${header}\n`;
      for (let firstIndex = 1; firstIndex <= titleCount; firstIndex += ROWS_PER_CHUNK) {
        yield Array.from({ length: ROWS_PER_CHUNK }, (_, index) => formatRow(firstIndex + index)).join('');
      }
    }
    await pipeline(generateChunks(), createGzip({ level: 1 }), createWriteStream(join(directory, `${name}.tsv.gz`)));
  }
}

const [titleCountArgument = '10000000', inputDirectory] = process.argv.slice(2);
if (inputDirectory) {
  const getPeakMb = () => (process.resourceUsage().maxRSS / 1000).toFixed(0);
  const [initialMb, start] = [getPeakMb(), performance.now()];
  const { items } = await readSource([inputDirectory]);
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  console.log(
    `${titleCountArgument} titles, ${items.ids.length} kept: ${seconds} s, peak ${getPeakMb()} MB (${initialMb} MB at the start)`,
  );
} else {
  const directory = await mkdtemp(join(tmpdir(), 'hushpick-'));
  await writeDumps(directory, Number(titleCountArgument));
  // Read in a child process, so that writing the dumps does not count toward peak memory.
  execFileSync(
    process.execPath,
    [...process.execArgv, `--max-old-space-size=${MAX_HEAP_MB}`, process.argv[1], titleCountArgument, directory],
    { stdio: 'inherit' },
  );
  await rm(directory, { recursive: true });
}
