import * as v from 'valibot';
import type { SectionSpec } from '../../../domain/catalog.ts';
import type { CsrMatrix } from '../../../domain/sources.ts';
import { getRowCount } from '../../../math/csr-matrix.ts';
import { createTypedArraySchema, hasIndicesBelow, isValidIndptr } from '../../../util/array-schemas.ts';

const TENTHS_PER_RATING_UNIT = 10;
const MAX_NEIGHBOR_COUNT = 10_000;

/** A sample of the catalog's users, without their ids. */
export interface UserSample {
  indptr: Uint32Array;
  /** Delta-encoded item indexes within each row, which compress far better. */
  gaps: Uint32Array;
  tenths: Uint8Array;
  neighborCount: number;
}

function decodeItems({ indptr, gaps }: UserSample): Uint32Array {
  const items = new Uint32Array(gaps.length);
  for (let user = 0; user + 1 < indptr.length; user++) {
    for (let index = indptr[user], item = 0; index < indptr[user + 1]; index++) items[index] = item += gaps[index];
  }
  return items;
}

export const USER_KNN_SECTION: SectionSpec<UserSample> = {
  name: 'user-knn',
  version: 1,
  createSchema: (itemCount) =>
    v.pipe(
      v.object({
        indptr: createTypedArraySchema(Uint32Array),
        gaps: createTypedArraySchema(Uint32Array),
        tenths: createTypedArraySchema(Uint8Array),
        neighborCount: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_NEIGHBOR_COUNT)),
      }),
      v.check(({ indptr, gaps, tenths }) => tenths.length === gaps.length && isValidIndptr(indptr, gaps.length)),
      v.check((sample) => hasIndicesBelow(decodeItems(sample), itemCount)),
    ),
};

export function packSample(rows: CsrMatrix, neighborCount: number): UserSample {
  const { indptr, indices, values } = rows;
  const gaps = new Uint32Array(indices.length);
  const tenths = new Uint8Array(indices.length);
  for (let user = 0; user < getRowCount(rows); user++) {
    for (let index = indptr[user], previousItem = 0; index < indptr[user + 1]; previousItem = indices[index++]) {
      gaps[index] = indices[index] - previousItem;
      tenths[index] = Math.round(values[index] * TENTHS_PER_RATING_UNIT);
    }
  }
  return { indptr, gaps, tenths, neighborCount };
}

export function unpackSample(sample: UserSample): CsrMatrix {
  const values = new Float32Array(sample.tenths);
  for (let index = 0; index < values.length; index++) values[index] /= TENTHS_PER_RATING_UNIT;
  return { indptr: sample.indptr, indices: decodeItems(sample), values };
}
