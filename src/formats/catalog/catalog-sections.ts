// Parses the sections of a catalog file once they are decompressed. The engine imports this, and no zip reader.
import { parseSection, type Catalog, type StoredSection } from '../../domain/catalog.ts';
import { WIKIPEDIA_SECTION, withLeads } from '../../domain/wikipedia-leads.ts';
import { InputError } from '../../util/errors.ts';
import { INFO_SECTION, ITEMS_SECTION } from './core-sections.ts';
import { getStoredKeys } from './stored-keys.ts';
import { parseTypedJson } from './typed-json.ts';

/** Sections by name, as bytes, which can be transferred between threads without copying. */
export type RawSections = Record<string, { version: number; json: Uint8Array; parts: Uint8Array[] }>;

/** The info and the items are the core sections, and all others go in `Catalog.sections`. */
export function isCoreSection(name: string): boolean {
  return [INFO_SECTION, ITEMS_SECTION, WIKIPEDIA_SECTION].some((spec) => spec.name === name);
}

export function toCorruptionError(cause: unknown): InputError {
  if (cause instanceof InputError) return cause;
  return new InputError('This catalog is damaged or cut short, or is not a Hushpick catalog.', { cause });
}

function withCorruptionError<Result>(parse: () => Result): Result {
  try {
    return parse();
  } catch (cause) {
    throw toCorruptionError(cause);
  }
}

export function parseSections(rawSections: RawSections): Record<string, StoredSection> {
  const sections = Object.entries(rawSections).map(([name, { version, json, parts }]) => {
    const parseData = (): unknown =>
      parseTypedJson({ json: new TextDecoder().decode(json), parts }, getStoredKeys(name));
    return [name, { version, data: withCorruptionError(parseData) }] as const;
  });
  return Object.fromEntries(sections);
}

export function parseCatalogInfo(rawSections: RawSections): Catalog['info'] {
  return withCorruptionError(() => parseSection(INFO_SECTION, parseSections(rawSections)[INFO_SECTION.name], 0));
}

export function parseCoreSections(rawSections: RawSections): Omit<Catalog, 'sections'> {
  return withCorruptionError(() => {
    const storedSections = parseSections(rawSections);
    const info = parseSection(INFO_SECTION, storedSections[INFO_SECTION.name], 0);
    const items = parseSection(ITEMS_SECTION, storedSections[ITEMS_SECTION.name], info.itemCount);
    const storedLeads = storedSections[WIKIPEDIA_SECTION.name];
    return {
      info,
      items: storedLeads ? withLeads(items, parseSection(WIKIPEDIA_SECTION, storedLeads, info.itemCount)) : items,
    };
  });
}
