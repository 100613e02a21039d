import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { VECTOR_WIDTH } from '../../../../src/domain/encoder.ts';
import { decodeVectorFile, encodeVectorFile } from '../../../../src/formats/vectors/vector-file.ts';

const vectorsArbitrary = fc.integer({ min: 1, max: 4 }).chain((rowCount) =>
  fc.record({
    hashes: fc.bigUint64Array({ minLength: rowCount, maxLength: rowCount }),
    scales: fc.float32Array({ minLength: rowCount, maxLength: rowCount, min: 2 ** -12, max: 2 ** -4, noNaN: true }),
    codes: fc.int8Array({ minLength: rowCount * VECTOR_WIDTH, maxLength: rowCount * VECTOR_WIDTH }),
  }),
);

test('a file round-trips, also from an unaligned buffer', async () => {
  await fc.assert(
    fc.property(vectorsArbitrary, (vectors) => {
      expect(decodeVectorFile(Uint8Array.of(0, ...encodeVectorFile(vectors)).subarray(1))).toEqual(vectors);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a truncated file, another version and an invalid scale are rejected', async () => {
  const [vectors] = await fc.sample(vectorsArbitrary, { seed: 1, numRuns: 1 });
  const bytes = encodeVectorFile(vectors);
  expect(() => decodeVectorFile(bytes.subarray(0, -1))).toThrow('not a complete vector file');
  expect(() => decodeVectorFile(bytes.with(7, '2'.charCodeAt(0)))).toThrow('not a complete vector file');
  expect(() => decodeVectorFile(encodeVectorFile({ ...vectors, scales: vectors.scales.with(0, NaN) }))).toThrow(
    'corrupt',
  );
});
