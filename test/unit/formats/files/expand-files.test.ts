import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { expandFiles } from '../../../../src/formats/files/expand-files.ts';
import { readHead, readText } from '../../../../src/formats/files/text.ts';
import { createTextFile, createTextFiles, createZip } from './helpers.ts';

const limits = { maxFileBytes: 1e8, maxTotalBytes: 1e9, maxFileCount: 10 };
const largeText = Array.from({ length: 50_000 }, (_, index) => index).join('\n');
const readAllFiles = async (files, sizeLimits = limits) =>
  Promise.all((await expandFiles(files, sizeLimits)).map((file) => readText(file)));

test('expands zip and gz files, and skips operating system metadata files', async () => {
  const zip = await createZip({
    'a/b.csv': '\uFEFFé',
    '__MACOSX/a/._b.csv': 'x',
    '.DS_Store': 'x',
    'c.csv': largeText,
  });
  const files = await expandFiles(createTextFiles({ 'E.ZIP': zip, 'd.tsv.gz': gzipSync('d') }), limits);
  expect(files.map(({ path }) => path)).toEqual(['E.ZIP/a/b.csv', 'E.ZIP/c.csv', 'd.tsv']);
  expect(largeText.startsWith(`${await readHead(files[1])}\n`)).toBe(true);
  expect(await Promise.all(files.map((file) => readText(file)))).toEqual(['é', largeText, 'd']);
});

test('reports a truncated, corrupt or encrypted file', async () => {
  const zip = await createZip({ 'a.csv': largeText });
  await expect(readAllFiles([createTextFile('a.zip', zip.slice(0, 5000))])).rejects.toThrow('a.zip is cut short');
  await expect(readAllFiles([createTextFile('a.gz', gzipSync(largeText).subarray(0, 5000))])).rejects.toThrow(
    'a.gz is cut short',
  );
  for (const level of [0, 6]) {
    const corruptZip = await createZip({ 'a.csv': largeText }, { level });
    corruptZip[5000] ^= 1;
    await expect(readAllFiles([createTextFile('a.zip', corruptZip)])).rejects.toThrow('damaged');
  }
  await expect(readAllFiles([createTextFile('a.zip', await createZip({ a: 'a' }, { password: 'p' }))])).rejects.toThrow(
    'password',
  );
});

test('size limits apply only to files that are read', async () => {
  const zip = createTextFile('a.zip', await createZip({ small: 'a', large: largeText }));
  const [smallFile, largeFile] = await expandFiles([zip], { ...limits, maxFileBytes: 1000 });
  expect(await readText(smallFile)).toBe('a');
  await expect(readText(largeFile)).rejects.toThrow('the limit is 1 kB a file');
  await expect(readAllFiles([zip, zip], { ...limits, maxTotalBytes: 4e5 })).rejects.toThrow('400 kB in all');
  await expect(readAllFiles([zip], { ...limits, maxFileCount: 1 })).rejects.toThrow('too many files');
});

test('rejects a file with an excessive compression ratio', async () => {
  await expect(readAllFiles([createTextFile('a.gz', gzipSync(Buffer.alloc(4e7)))])).rejects.toThrow('times its size');
});
