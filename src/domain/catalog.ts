import * as v from 'valibot';
import { InputError } from '../util/errors.ts';
import { deriveTable } from './derived-tables.ts';
import type { Attribute, ItemTable } from './items.ts';

/** UI terms for a catalog's items. */
export interface Vocabulary {
  /** Singular noun, such as "film". */
  item: string;
  /** Plural noun, such as "films". */
  items: string;
  /** Past participle, such as "seen" or "read". */
  seen: string;
}

export interface Attribution {
  source: string;
  /** The dataset's authors, with their required citation. */
  credit: string;
  terms: string;
  /** Whether the license allows public hosting of a catalog built from this source. */
  mayHost: boolean;
}

/** Catalog metadata supplied by the source dataset. */
export interface CatalogDescription {
  name: string;
  /** The default kind: that of every item without a label in an attribute with the role `kind`. */
  kind: string;
  /** Set if the catalog holds several kinds. The first equals `kind`. */
  kinds?: string[];
  vocabulary: Vocabulary;
  /** Rating criteria in addition to the overall rating, such as "story" and "acting". */
  aspects?: string[];
  credits: Attribution[];
  /** ISO date of the newest rating, or January 1 of the latest release year in a source of titles if that is later. */
  dataUntil?: string;
}

export interface CatalogInfo extends CatalogDescription {
  itemCount: number;
  raterCount: number;
  ratingCount: number;
  /** User-facing messages about data that the build skipped, inferred or excluded. */
  notes?: string[];
}

/** Returns the kinds of a catalog's items, with the default first. */
export function getCatalogKinds({ kind, kinds }: Pick<CatalogDescription, 'kind' | 'kinds'>): string[] {
  return kinds ?? [kind];
}

/** An attribute without its values. */
export type AttributeInfo = Pick<Attribute, 'name' | 'label' | 'type' | 'role'> & { unit?: string };

/** Section data is a tree of JSON values and typed arrays. */
export interface StoredSection {
  version: number;
  data: unknown;
}

export interface Catalog {
  info: CatalogInfo;
  items: ItemTable;
  /** Optional sections, such as a model's weights. Every feature works with whichever sections are present. */
  sections: Record<string, StoredSection>;
}

/** Declared in the module that uses the section. */
export interface SectionSpec<Data> {
  name: string;
  version: number;
  /** The schema also validates shapes and indices, because a catalog file is untrusted input. It must not transform. */
  createSchema(itemCount: number): v.GenericSchema<unknown, Data>;
}

export function readSection<Data>(catalog: Catalog, spec: SectionSpec<Data>): Data | undefined {
  if (!Object.hasOwn(catalog.sections, spec.name)) return undefined;
  const stored = catalog.sections[spec.name];
  // A catalog cache records each section that has passed validation.
  deriveTable(catalog.items, `valid ${spec.name} ${spec.version}`, () =>
    Boolean(parseSection(spec, stored, catalog.items.ids.length)),
  );
  return stored.data as Data;
}

export function parseSection<Data>(spec: SectionSpec<Data>, stored: StoredSection, itemCount: number): Data {
  if (stored.version > spec.version) {
    throw new InputError('This catalog was made by a newer Hushpick. Update Hushpick to open it.');
  }
  const parsed = v.safeParse(spec.createSchema(itemCount), stored.data, { abortEarly: true });
  if (!parsed.success) throw new InputError(`This catalog is damaged: its "${spec.name}" part cannot be read.`);
  return parsed.output;
}

export function withSection<Data>(catalog: Catalog, spec: SectionSpec<Data>, data: Data): Catalog {
  return { ...catalog, sections: { ...catalog.sections, [spec.name]: { version: spec.version, data } } };
}
