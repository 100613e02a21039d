import * as v from 'valibot';

/** The schema of one `type` of profile record. Values are JSON, and may come from any backup. */
export interface RecordType<Value> {
  type: string;
  version: number;
  /** If true, a write notifies no reader of records, and only `Records.get` returns the current value. */
  isUntracked?: true;
  isValid(value: unknown): boolean;
  /** Returns undefined if `value` is invalid, or if the schema's output for it is undefined. */
  parse(value: unknown): Value | undefined;
}

export function defineRecord<Value>(
  type: string,
  schema: v.GenericSchema<unknown, Value | undefined>,
): RecordType<Value> {
  return {
    type,
    version: 1,
    isValid: (value) => v.is(schema, value),
    parse(value) {
      const result = v.safeParse(schema, value);
      return result.success ? result.output : undefined;
    },
  };
}

/** Validates with `schema`, but outputs the input, so that an update retains unknown fields at any depth. */
export function preserveUnknownFields<Value>(schema: v.GenericSchema<unknown, Value>): v.GenericSchema<unknown, Value> {
  return v.custom<Value>((value) => v.is(schema, value));
}

export const fractionSchema = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
