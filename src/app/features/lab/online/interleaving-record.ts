// The For you screen loads this module on every visit, so it contains only the record type.
import * as v from 'valibot';
import { MODEL_NAMES } from '../../../../domain/recommendation.ts';
import { defineRecord, preserveUnknownFields } from '../../../../domain/record-type.ts';

export const PAIRS_PER_ROUND = 6;
/** After this many pairs, the test ends without a winner. */
export const MAX_PAIR_COUNT = 300;

const createPairSchema = <Schema extends v.GenericSchema>(schema: Schema): v.TupleSchema<[Schema, Schema], undefined> =>
  v.tuple([schema, schema]);

/** An `id` is specific to one catalog, so it is valid only if `title` also matches. */
const DisplayedItem = v.object({ id: v.string(), title: v.string() });
const InterleavedPair = v.object({
  /** The first model's item, then the second model's. */
  picks: createPairSchema(DisplayedItem),
  /** Whether the second item is displayed first. */
  swapped: v.boolean(),
});
const InterleavingTest = v.object({
  models: createPairSchema(v.picklist(MODEL_NAMES)),
  ended: v.boolean(),
  /** The round being displayed. Empty until the For you screen generates the next round. */
  open: v.pipe(v.array(InterleavedPair), v.maxLength(PAIRS_PER_ROUND)),
  /** Completed rounds, with each item's reward in `worths`. Later feedback changes do not update them. */
  rounds: v.pipe(
    v.array(
      v.pipe(
        v.array(v.object({ ...InterleavedPair.entries, worths: createPairSchema(v.number()) })),
        v.maxLength(PAIRS_PER_ROUND),
      ),
    ),
    v.maxLength(MAX_PAIR_COUNT),
  ),
});

export type DisplayedItem = v.InferOutput<typeof DisplayedItem>;
export type InterleavedPair = v.InferOutput<typeof InterleavedPair>;
export type InterleavingTest = v.InferOutput<typeof InterleavingTest>;

/** Keyed by the test's start time. */
export const INTERLEAVING_TEST_RECORD = defineRecord('blind-test', preserveUnknownFields(InterleavingTest));
