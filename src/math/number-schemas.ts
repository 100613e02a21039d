// One NaN in a model's weights would propagate to every score, so section schemas reject it on read.
import * as v from 'valibot';
import { createTypedArraySchema } from '../util/array-schemas.ts';

export const finiteNumberSchema = v.pipe(v.number(), v.finite());
export const positiveNumberSchema = v.pipe(finiteNumberSchema, v.gtValue(0));

function createBoundedFloatsSchema(lowerBound: number, length?: number): v.GenericSchema<unknown, Float32Array> {
  return v.pipe(
    createTypedArraySchema(Float32Array, length),
    v.check((values) => {
      // Several times faster than `every`, which matters at startup.
      for (let index = 0; index < values.length; index++)
        if (!(values[index] > lowerBound && values[index] < Infinity)) return false;
      return true;
    }),
  );
}

export function createFiniteFloatsSchema(length?: number): v.GenericSchema<unknown, Float32Array> {
  return createBoundedFloatsSchema(-Infinity, length);
}

export function createPositiveFloatsSchema(length?: number): v.GenericSchema<unknown, Float32Array> {
  return createBoundedFloatsSchema(0, length);
}
