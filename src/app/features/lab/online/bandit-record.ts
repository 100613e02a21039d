// The For you screen loads this module on every visit, so it contains only the record type.
import * as v from 'valibot';
import { MODEL_NAMES, type ModelName } from '../../../../domain/recommendation.ts';
import { defineRecord } from '../../../../domain/record-type.ts';

export interface Arm {
  model: ModelName;
  hits: number;
  misses: number;
}

/** A period in which one model serves the For you list. */
export interface ArmPull {
  model: ModelName;
  startedAt: number;
  /** The catalog that the ids in `shown` refer to. */
  catalog: string;
  /** Ids of the items that received feedback, and of those last displayed. */
  shown: string[];
}

export interface BanditState {
  arms: Arm[];
  /** Undefined while the bandit is disabled. */
  turn?: ArmPull;
}

const modelSchema = v.picklist(MODEL_NAMES);
const countSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

export const BANDIT_RECORD = defineRecord<BanditState>(
  'bandit',
  v.object({
    arms: v.array(v.looseObject({ model: modelSchema, hits: countSchema, misses: countSchema })),
    turn: v.optional(
      // `catalog` and the ids in `shown` are only compared with known ids, so an invalid one matches nothing.
      v.looseObject({
        model: modelSchema,
        startedAt: countSchema,
        catalog: v.optional(v.any()),
        shown: v.array(v.any()),
      }) as v.GenericSchema<unknown, ArmPull>,
    ),
  }),
);
