// Runs the real queries on Oxigraph, filled from a JSON Lines file of titles, and compares what comes back. The file
// has no sitelink counts, so each title gets one above the threshold.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { downloadWikimedia } from '../../../src/cli/download/wikimedia/download-wikimedia.ts';
import { startWikimediaServer } from '../../support/wikimedia-server.ts';

const [path, count = Infinity] = process.argv.slice(2);
const parseLines = (bytes: Buffer) =>
  String(bytes)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const titles = parseLines(gunzipSync(readFileSync(path))).filter(
  ({ wikidata, year }) => wikidata && year <= new Date().getFullYear(),
);
const uniqueTitles = [...new Map(titles.map((title) => [title.wikidata, title])).values()];
const stride = Math.ceil(uniqueTitles.length / Number(count)) || 1;
const records = uniqueTitles
  .filter((_, index) => index % stride === 0)
  .map((record, index) => ({ ...record, sitelinks: 5 + (index % 40) }));

const server = await startWikimediaServer(records);
const directory = mkdtempSync(join(tmpdir(), 'hushpick-'));
const options = { directory, contact: 'bench@example.org', mirror: server.origin, intervalMs: 0 };
const outputPath = await downloadWikimedia({ ...options, onProgress() {}, onFailure: console.error });
const fetched = new Map(parseLines(readFileSync(outputPath!)).map((record) => [record.wikidata, record]));
console.log(`${fetched.size} of ${records.length} titles came back`);
for (const field of ['title', 'year', 'imdb', 'runtime', 'countries', 'synopsis']) {
  const formatValue = (value) => [value].flat().sort().join().replace(/\s+/g, ' ');
  const known = records.filter((record) => record[field]);
  const equal = known.filter(
    (record) => formatValue(fetched.get(record.wikidata)?.[field]) === formatValue(record[field]),
  );
  console.log(`${field}: ${equal.length} of ${known.length} equal`);
}
await server.stop();
rmSync(directory, { recursive: true });
