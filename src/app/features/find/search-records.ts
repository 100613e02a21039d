import * as v from 'valibot';
import { constraintSchema, type Constraint } from '../../../domain/constraints.ts';
import { defineRecord, preserveUnknownFields } from '../../../domain/record-type.ts';
import { EMPTY_SEARCH_PREFERENCES, searchPreferencesSchema, type SearchPreferences } from '../../../domain/search.ts';
import { engine } from '../../services/engine.svelte.ts';
import { library } from '../../services/library-instance.ts';
import type { Records } from '../../services/records.ts';
import { selectedKind } from '../../services/selected-kind.ts';

export const searchClient = engine.queries.find;

const constraintsSchema = v.array(constraintSchema);

/** Identifies the anchor item in a rebuilt catalog, whose item ids may differ. */
const anchorMetadataSchema = v.object({
  kind: v.string(),
  title: v.string(),
  year: v.optional(v.number()),
  creators: v.optional(v.array(v.string())),
  ids: v.record(v.string(), v.string()),
});

const namedSearchSchema = v.object({
  name: v.string(),
  requirements: constraintsSchema,
  like: v.optional(v.object({ id: v.string(), title: v.string(), work: v.optional(anchorMetadataSchema) })),
});

/** A saved search or a custom rule. */
export type NamedSearch = v.InferOutput<typeof namedSearchSchema>;

function createRecords<Value>(type: string, schema: v.GenericSchema<unknown, Value>): Records<Value> {
  return library.getRecords(defineRecord(type, preserveUnknownFields(schema)));
}

/** Keyed by the selected kind: a value does not apply to another kind, but carries over to any catalog with its kind. */
class PerKindValue<Value> {
  readonly #records: Records<Value>;
  readonly #defaultValue: Value;

  constructor(records: Records<Value>, defaultValue: Value) {
    this.#records = records;
    this.#defaultValue = defaultValue;
  }

  get value(): Value {
    return this.#records.get(selectedKind.name) ?? this.#defaultValue;
  }

  update(updater: (value: Value) => Value): Promise<void> {
    return this.#records.update((value) => updater(value ?? this.#defaultValue), selectedKind.name);
  }

  reset(): Promise<void> {
    return this.#records.remove(selectedKind.name);
  }
}

export class PerKindSearchStore {
  readonly #records: Records<NamedSearch>;

  constructor(type: string) {
    this.#records = createRecords(type, namedSearchSchema);
  }

  get all(): NamedSearch[] {
    const currentKindRecords = this.#records.all.filter(({ key, value }) => key === this.#getKey(value));
    return currentKindRecords.map(({ value }) => value).sort((a, b) => a.name.localeCompare(b.name));
  }

  /** Replaces any search with the same name. Resolves with an undo function. */
  async save(search: NamedSearch): Promise<() => Promise<void>> {
    const key = this.#getKey(search);
    const previousSearch = this.#records.get(key);
    await this.#records.set(search, key);
    return () => this.#records.update(() => previousSearch, key);
  }

  async remove(search: NamedSearch): Promise<() => Promise<void>> {
    const key = this.#getKey(search);
    await this.#records.remove(key);
    return () => this.#records.set(search, key);
  }

  #getKey({ name }: NamedSearch): string {
    return `${selectedKind.name}/${name}`;
  }
}

export const PERSISTENT_FILTERS_RECORD = defineRecord<Constraint[]>(
  'for-you-filters',
  preserveUnknownFields(constraintsSchema),
);
export const persistentFilterRecords = library.getRecords(PERSISTENT_FILTERS_RECORD);
export const persistentFilters = new PerKindValue(persistentFilterRecords, []);
export const searchPreferences = new PerKindValue<SearchPreferences>(
  createRecords('find-habits', searchPreferencesSchema),
  EMPTY_SEARCH_PREFERENCES,
);
export const savedSearches = new PerKindSearchStore('saved-search');
export const customRules = new PerKindSearchStore('find-rule');
