import * as fc from 'fast-check';
import { expect } from 'vitest';

type Files = Record<string, string | Uint8Array>;

const SPECIAL_TOKENS = [
  '"',
  ',',
  ';',
  '\t',
  '\n',
  '\r',
  '::',
  '|',
  '(',
  ')',
  '#',
  '\\N',
  '\0',
  '-1',
  '1e400',
  '__proto__',
];

const editArbitrary = fc.record({
  // `null` selects the end of the file, where a parser is most likely to read out of bounds.
  position: fc.option(fc.nat(), { freq: 4 }),
  deleteCount: fc.oneof(fc.nat(12), fc.constant(Infinity)),
  insertedBytes: fc.oneof(
    fc.constantFrom(...SPECIAL_TOKENS).map((text) => Buffer.from(text)),
    fc.constantFrom(...SPECIAL_TOKENS).map((text) => Buffer.from(text.repeat(300))),
    fc.string({ unit: 'binary', maxLength: 8 }).map((text) => Buffer.from(text)),
    fc.uint8Array({ maxLength: 8 }),
  ),
  fileIndex: fc.nat(),
});

/** Returns an arbitrary of copies of `files` with one to four byte ranges deleted or replaced. */
function createCorruptionArbitrary(files: Files) {
  const names = Object.keys(files);
  return fc.array(editArbitrary, { minLength: 1, maxLength: 4 }).map((edits) => {
    const corruptFiles = Object.fromEntries(names.map((name) => [name, Buffer.from(files[name])]));
    for (const { position, deleteCount, insertedBytes, fileIndex } of edits) {
      const name = names[fileIndex % names.length];
      const offset = position === null ? corruptFiles[name].length : position % (corruptFiles[name].length + 1);
      corruptFiles[name] = Buffer.concat([
        corruptFiles[name].subarray(0, offset),
        insertedBytes,
        corruptFiles[name].subarray(offset + deleteCount),
      ]);
    }
    return corruptFiles;
  });
}

/** The minimum fractions of corrupt inputs that a reader accepts, and accepts with every original row unchanged. */
const MIN_TABLE_FRACTIONS = { accepted: 0.3, intact: 0.1 };
/** Most edits of a JSON document break its syntax. */
const MIN_JSON_FRACTIONS = { accepted: 0.03, intact: 0.01 };

/**
 * Asserts that `readRows` accepts `files`, and that for each corrupt copy it resolves or rejects with a user-facing
 * `InputError`. A corrupt archive must be rejected or yield the original rows. Of other inputs, the minimum fractions
 * must be accepted.
 * @param readRows Asserts the invariants of the result, and returns one string per row, or undefined for a prompt.
 */
export async function assertToleratesCorruption(
  files: Files,
  readRows: (files: Files) => Promise<string[] | undefined>,
  numRuns: number,
) {
  const originalRows = (await readRows(files)) ?? [];
  expect(originalRows).not.toEqual([]);
  const isArchive = Object.keys(files).some((name) => /\.(zip|gz)$/.test(name));
  let acceptedCount = 0;
  let intactCount = 0;
  const property = fc.property(createCorruptionArbitrary(files), async (corruptFiles) => {
    const rows = await readRows(corruptFiles).catch((error) => {
      if (error.name !== 'InputError') throw error;
      expect(error.message).toMatch(/^\S.+\.$/s);
    });
    if (!rows) return;
    if (isArchive) expect(rows).toEqual(originalRows);
    acceptedCount++;
    if (originalRows.every((row) => rows.includes(row))) intactCount++;
  });
  await fc.assert(property, { seed: 1, numRuns });
  if (isArchive) return;
  const minFractions = Object.keys(files)[0].endsWith('.json') ? MIN_JSON_FRACTIONS : MIN_TABLE_FRACTIONS;
  expect.soft(acceptedCount / numRuns, 'accepted fraction').toBeGreaterThanOrEqual(minFractions.accepted);
  expect.soft(intactCount / numRuns, 'intact fraction').toBeGreaterThanOrEqual(minFractions.intact);
}
