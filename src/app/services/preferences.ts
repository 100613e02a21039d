import * as v from 'valibot';
import {
  DEFAULT_RERANK_WEIGHTS,
  MODEL_NAMES,
  type ModelName,
  type RerankWeights,
} from '../../domain/recommendation.ts';
import { defineRecord, fractionSchema } from '../../domain/record-type.ts';
import { library } from './library-instance.ts';
import type { Records } from './records.ts';

/** One stored value with a default. Reading it is reactive. */
class Preference<Value> {
  readonly #records: Records<Value>;
  readonly #defaultValue: Value;

  constructor(type: string, defaultValue: Value, schema: v.GenericSchema<unknown, Value>) {
    this.#records = library.getRecords(defineRecord(type, schema));
    this.#defaultValue = defaultValue;
  }

  get value(): Value {
    return this.#records.get() ?? this.#defaultValue;
  }

  set(value: Value): Promise<void> {
    return this.#records.set(value);
  }
}

const THEMES = ['system', 'light', 'dark'] as const;

const rerankWeightsSchema = v.looseObject({ novelty: fractionSchema, diversity: fractionSchema });

export const preferences = {
  rerankWeights: new Preference<RerankWeights>('dials', DEFAULT_RERANK_WEIGHTS, rerankWeightsSchema),
  model: new Preference<ModelName>('model', 'hybrid', v.picklist(MODEL_NAMES)),
  /** The empty string selects the catalog's default kind. */
  kind: new Preference<string>('kind', '', v.string()),
  theme: new Preference<(typeof THEMES)[number]>('theme', 'system', v.picklist(THEMES)),
};
