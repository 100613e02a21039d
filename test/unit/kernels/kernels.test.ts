import { Matrix, solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { copyRows, uploadRatings } from '../../../src/math/heap-ratings.ts';
import { declareRangeKernel } from '../../../src/math/kernels.ts';
import { computeGramMatrix, multiplyMatrixVector, solvePositiveDefinite } from '../../../src/math/linear-algebra.ts';
import { Random } from '../../../src/math/random.ts';
import { createTestPool, loadTestKernels } from '../../support/kernels.ts';

const random = new Random(1);
const sampleNormalVector = (length) => Float32Array.from({ length }, () => random.nextNormal());

describe('the heap', () => {
  it('keeps arrays readable when the memory grows', () => {
    const kernels = loadTestKernels();
    const firstArray = kernels.upload(Uint32Array.of(1, 2, 3));
    kernels.allocateFloats(10_000_000);
    expect([...firstArray.view]).toEqual([1, 2, 3]);
  });

  it('reuses released memory and zeroes it', () => {
    const kernels = loadTestKernels();
    const pointer = kernels.withScope(() => kernels.upload(sampleNormalVector(100)).pointer);
    const reallocated = kernels.allocateFloats(200);
    expect(reallocated.pointer).toBe(pointer);
    expect(reallocated.copy()).toEqual(new Float32Array(200));
  });

  it('throws when out of memory', () => {
    expect(() => loadTestKernels().allocateFloats(2 ** 31)).toThrow('more memory');
  });

  it('stores ratings by user and by item', () => {
    const rows = {
      indptr: Uint32Array.of(0, 2, 3),
      indices: Uint32Array.of(0, 2, 2),
      values: Float32Array.of(5, 0.5, 3.7),
    };
    const { byUser, byItem } = uploadRatings(loadTestKernels(), rows, 3);
    const unpackRatings = ({ ratings }) => [...ratings.view].map((rating) => `${rating >>> 8}:${(rating & 255) / 50}`);
    expect(unpackRatings(byUser)).toEqual(['0:5', '2:0.5', '2:3.7']);
    expect(unpackRatings(byItem)).toEqual(['0:5', '0:0.5', '1:3.7']);
    expect([...byItem.indptr.view]).toEqual([0, 1, 1, 3]);
    expect(copyRows(byUser, Uint32Array.of(0, 1))).toEqual(rows);

    const filteredRatings = uploadRatings(loadTestKernels(), rows, 3, [0]);
    expect([unpackRatings(filteredRatings.byUser), unpackRatings(filteredRatings.byItem)]).toEqual([
      ['2:3.7'],
      ['0:3.7'],
    ]);
    expect([...filteredRatings.itemCounts]).toEqual([0, 0, 1]);
  });
});

describe('linear algebra', () => {
  it('multiplies a matrix by a vector', () => {
    const kernels = loadTestKernels();
    const [matrix, vector, output] = [sampleNormalVector(7 * 12), sampleNormalVector(12), kernels.allocateFloats(7)];
    kernels.call(multiplyMatrixVector, kernels.upload(matrix), 7, 12, kernels.upload(vector), output);
    const expected = Matrix.from1DArray(7, 12, matrix).mmul(Matrix.columnVector([...vector]));
    output.view.forEach((value, row) => expect(value).toBeCloseTo(expected.get(row, 0), 4));
  });

  it.each([1, 3, 4, 18, 37, 64])('solves a system of size %i from its upper triangle only', (size) => {
    const kernels = loadTestKernels();
    const stride = 4 * Math.ceil(size / 4) + 4;
    const factor = Matrix.from1DArray(size, size, sampleNormalVector(size * size));
    const system = factor.transpose().mmul(factor).add(Matrix.eye(size));
    const target = sampleNormalVector(size);
    const matrix = kernels.upload(new Float32Array(size * stride).fill(NaN));
    for (let row = 0; row < size; row++) matrix.view.set(system.getRow(row).slice(row), row * stride + row);
    const vector = kernels.upload(new Float32Array(stride).fill(NaN));
    vector.view.set(target);
    kernels.call(solvePositiveDefinite, matrix, size, stride, vector);
    const expected = solve(system, Matrix.columnVector([...target]));
    for (let row = 0; row < size; row++) expect(vector.view[row]).toBeCloseTo(expected.get(row, 0), 3);
  });
});

describe('the pool', () => {
  it('gives the same result on any number of threads, also after the memory grows', async () => {
    const matrix = sampleNormalVector(20_001 * 32);
    const grams = [];
    for (const threadCount of [1, 3]) {
      const pool = await createTestPool(threadCount);
      grams.push(await computeGramMatrix(pool, { values: pool.upload(matrix), width: 32 }));
    }
    const reference = Matrix.from1DArray(20_001, 32, matrix);
    const expected = reference.transpose().mmul(reference).to1DArray();
    expect(Math.max(...expected.map((value, index) => Math.abs(value - grams[0][index])))).toBeLessThan(0.05);
    expect(grams[1]).toEqual(grams[0]);
  });

  it.each([
    [1, false],
    [2, true],
  ])('with %i threads takes background steps only while a worker runs', async (threadCount, takesSteps) => {
    const pool = await createTestPool(threadCount);
    const matrix = { values: pool.upload(new Float32Array(400_000 * 32).fill(1)), width: 32 };
    let stepCount = 0;
    function* countSteps() {
      for (;;) yield stepCount++;
    }
    const gram = await pool.runWithBackgroundSteps(countSteps(), () => computeGramMatrix(pool, matrix));
    expect(new Set(gram)).toEqual(new Set([400_000]));
    expect(stepCount > 0).toBe(takesSteps);
    const finalStepCount = stepCount;
    await computeGramMatrix(pool, matrix);
    expect(stepCount).toBe(finalStepCount);
  });

  it('reports a kernel failure and remains usable', async () => {
    const pool = await createTestPool(2);
    const outOfBoundsKernel = declareRangeKernel('accumulateGramChunk');
    await expect(
      pool.run(outOfBoundsKernel, { count: 2, chunkSize: 1, scratchBytes: 64 }, 2 ** 31, 32, 1, 2 ** 31),
    ).rejects.toThrow('bounds');
    const gram = await computeGramMatrix(pool, { values: pool.upload(new Float32Array(2000 * 32).fill(1)), width: 32 });
    expect(new Set(gram)).toEqual(new Set([2000]));
  });
});
