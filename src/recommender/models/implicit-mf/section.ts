import * as v from 'valibot';
import type { SectionSpec } from '../../../domain/catalog.ts';
import { createFiniteFloatsSchema, positiveNumberSchema } from '../../../math/number-schemas.ts';
import { createQuantizedSchema, type QuantizedMatrix } from '../../../math/quantization.ts';

export interface ImplicitSettings {
  /** The extra weight of a rating with an implicit weight of 1, relative to an unobserved item. */
  confidence: number;
  /** The regularization per unit of weight in a row's least-squares problem (Rendle et al., 2022). */
  regularization: number;
  /** The multiple of the regularization that is added for a user with a short history. */
  shortHistoryRegularization: number;
}

export interface ImplicitData extends ImplicitSettings {
  factors: QuantizedMatrix;
  /** Y'Y over the items as they were trained. */
  gram: Float32Array;
  /** The number of items that had ratings. */
  ratedItemCount: number;
}

export const IMPLICIT_MF_SECTION: SectionSpec<ImplicitData> = {
  name: 'implicit-mf',
  version: 1,
  createSchema: (itemCount) =>
    v.pipe(
      v.object({
        confidence: positiveNumberSchema,
        regularization: positiveNumberSchema,
        shortHistoryRegularization: v.pipe(v.number(), v.finite(), v.minValue(0)),
        factors: createQuantizedSchema(itemCount),
        gram: createFiniteFloatsSchema(),
        ratedItemCount: positiveNumberSchema,
      }),
      v.check(({ gram, factors }) => gram.length === factors.width ** 2),
    ),
};

export function getConfidenceWeight(implicitWeight: number, { confidence }: ImplicitSettings): number {
  return confidence * Math.abs(implicitWeight);
}

export function getRhsWeight(implicitWeight: number, { confidence }: ImplicitSettings): number {
  return (1 + confidence) * implicitWeight;
}
