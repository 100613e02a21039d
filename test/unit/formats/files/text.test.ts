import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { decodeText } from '../../../../src/formats/files/text.ts';
import { readExportFiles } from '../exports/helpers.ts';
import { readSourceFiles } from '../sources/samples.ts';

const NOTICE = expect.stringMatching(/^a\.csv .* Windows-1252/);

test('valid UTF-8 is decoded unchanged and without a notice, with or without a byte order mark', async () => {
  const unit = fc.constantFrom<'grapheme' | 'binary' | 'binary-ascii'>('grapheme', 'binary', 'binary-ascii');
  const property = fc.property(
    unit.chain((unit) => fc.string({ unit })),
    fc.constantFrom('', '\uFEFF'),
    fc.constantFrom('Title\n', 'BMW,'),
    (suffix, byteOrderMark, prefix) => {
      const onEncodingNotice = vi.fn();
      const bytes = Buffer.from(byteOrderMark + prefix + suffix);
      expect(decodeText(bytes, { path: 'a.csv', onEncodingNotice })).toBe(prefix + suffix);
      expect(onEncodingNotice).not.toHaveBeenCalled();
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a Windows-1252 export is decoded, with a notice', async () => {
  const bytes = Buffer.from('Const,Your Rating,Title\ntt0042876,8,Rash\xf4mon \x80\x92\n', 'latin1');
  expect(await readExportFiles({ 'a.csv': bytes })).toMatchObject({
    entries: [{ work: { title: 'Rashômon €’' } }],
    encodingNotices: [NOTICE],
  });
});

test.each(['utf8', 'latin1'] as const)('a %s table is decoded if only its last row is not ASCII', async (encoding) => {
  const rows = Array.from({ length: 3000 }, (_, index) => `${index},${'Wine '.repeat(25)}${index}\n`);
  const { items, notes } = await readSourceFiles({
    'a.csv': Buffer.from(`id,Name\n${rows.join('')}3000,Crème\n`, encoding),
  });
  expect(items.titles.at(-1)).toBe('Crème');
  expect(notes.filter((note) => note.includes('UTF-8'))).toEqual(encoding === 'utf8' ? [] : [NOTICE]);
});

test('UTF-16 is read in an export, and rejected in a catalog source with a message that names it', async () => {
  const files = { 'a.csv': Buffer.from('\uFEFFid,Name\n1,Crème\n', 'utf16le') };
  await expect(readSourceFiles(files)).rejects.toThrow('UTF-16');
  const bytes = Buffer.from('\uFEFFTitle\tRating\r\nAmélie\t4\r\n', 'utf16le');
  expect(await readExportFiles({ 'a.txt': bytes })).toMatchObject({
    entries: [{ work: { title: 'Amélie' }, rating: 4 }],
  });
  await expect(readExportFiles({ 'a.txt': bytes.swap16() })).rejects.toThrow('big-endian');
});
