import {
  BlobReader,
  BlobWriter,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import * as v from 'valibot';
import type { Catalog, CatalogInfo } from '../../domain/catalog.ts';
import { InputError } from '../../util/errors.ts';
import {
  isCoreSection,
  parseCatalogInfo,
  parseCoreSections,
  parseSections,
  toCorruptionError,
  type RawSections,
} from './catalog-sections.ts';
import { getItemsSectionVersion, INFO_SECTION, ITEMS_SECTION } from './core-sections.ts';
import { getStoredKeys } from './stored-keys.ts';
import { toTypedJson } from './typed-json.ts';
import { YieldingReader } from './yielding-reader.ts';

const FORMAT = 'hushpick-catalog';
const VERSION = 1;
const MANIFEST_PATH = 'manifest.json';
const MAX_UNCOMPRESSED_BYTES = 2 ** 30;
const MAX_PARTS = 10_000;
const TOO_LARGE_MESSAGE = 'This file is too large for a catalog: the limit is 1 GB unpacked, in 10,000 parts.';

type ArchiveReader = BlobReader | YieldingReader;

const HeaderSchema = v.object({ format: v.literal(FORMAT), version: v.number() });
const PartCountSchema = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_PARTS));
const ManifestSchema = v.object({
  sections: v.record(v.string(), v.object({ version: v.number(), parts: PartCountSchema })),
});

/**
 * A catalog file is a zip archive: a manifest and, for each section, its JSON and the raw bytes of its typed arrays.
 */
export async function encodeCatalog({ info, items, sections }: Catalog): Promise<Blob> {
  const allSections = {
    [INFO_SECTION.name]: { version: INFO_SECTION.version, data: info },
    [ITEMS_SECTION.name]: { version: getItemsSectionVersion(items), data: items },
    ...sections,
  };
  // A fixed modification date makes the output deterministic.
  const options = { useWebWorkers: false, lastModDate: new Date(2000, 0, 1), extendedTimestamp: false };
  const zip = new ZipWriter(new BlobWriter('application/zip'), options);
  const addEntry = (path: string, content: Uint8Array | string): Promise<unknown> =>
    zip.add(path, new YieldingReader(typeof content === 'string' ? new TextEncoder().encode(content) : content));

  const manifest: v.InferOutput<typeof ManifestSchema> = { sections: {} };
  const pendingWrites: Promise<unknown>[] = [];
  for (const [name, { version, data }] of Object.entries(allSections)) {
    const { json, parts } = toTypedJson(data, getStoredKeys(name));
    manifest.sections[name] = { version, parts: parts.length };
    pendingWrites.push(
      addEntry(`${name}/data.json`, json),
      ...parts.map((part, index) => addEntry(`${name}/${index}.bin`, part)),
    );
  }
  // The writer compresses several parts concurrently and preserves their order.
  await Promise.all(pendingWrites);
  await addEntry(MANIFEST_PATH, JSON.stringify({ format: FORMAT, version: VERSION, ...manifest }));
  return zip.close();
}

async function listEntries(reader: ArchiveReader): Promise<Map<string, FileEntry>> {
  const entries = new Map<string, FileEntry>();
  let uncompressedBytes = 0;
  const zip = new ZipReader(reader, { useWebWorkers: false, checkSignature: true });
  for await (const entry of zip.getEntriesGenerator()) {
    if (!entry.directory) entries.set(entry.filename, entry);
    uncompressedBytes += entry.uncompressedSize;
    if (uncompressedBytes > MAX_UNCOMPRESSED_BYTES || entries.size > MAX_PARTS) {
      throw new InputError(TOO_LARGE_MESSAGE);
    }
  }
  return entries;
}

async function readSections(reader: ArchiveReader, shouldRead: (name: string) => boolean): Promise<RawSections> {
  const entries = await listEntries(reader);
  const readEntryBytes = (path: string): Promise<Uint8Array> =>
    entries.get(path)?.getData(new Uint8ArrayWriter()) ?? Promise.reject(new Error(`${path} is missing`));

  const manifest: unknown =
    entries.has(MANIFEST_PATH) && JSON.parse(new TextDecoder().decode(await readEntryBytes(MANIFEST_PATH)));
  if (!v.is(HeaderSchema, manifest)) throw new InputError('This file is not a Hushpick catalog.');
  if (manifest.version > VERSION) {
    throw new InputError('This catalog was made by a newer Hushpick. Update Hushpick to open it.');
  }
  const selectedSections = Object.entries(v.parse(ManifestSchema, manifest).sections).filter(([name]) =>
    shouldRead(name),
  );
  const sections = selectedSections.map(async ([name, { version, parts: length }]) => {
    const [json, parts] = await Promise.all([
      readEntryBytes(`${name}/data.json`),
      Promise.all(Array.from({ length }, (_, index) => readEntryBytes(`${name}/${index}.bin`))),
    ]);
    return [name, { version, json, parts }] as const;
  });
  return Object.fromEntries(await Promise.all(sections));
}

const rethrowAsCorruption = (cause: unknown): Promise<never> => Promise.reject(toCorruptionError(cause));

/** Reads the info section (name, credits and counts) without decompressing the other sections. */
export function decodeCatalogInfo(file: Blob): Promise<CatalogInfo> {
  return readSections(new BlobReader(file), (name) => name === INFO_SECTION.name).then(
    parseCatalogInfo,
    rethrowAsCorruption,
  );
}

/** The two groups can be decompressed in parallel. */
export type SectionGroup = 'core' | 'models';

async function readModelSections(file: Blob): Promise<RawSections> {
  if (file.size > MAX_UNCOMPRESSED_BYTES) throw new InputError(TOO_LARGE_MESSAGE);
  // One read of the whole file is faster than one read per zip entry.
  return readSections(new YieldingReader(new Uint8Array(await file.arrayBuffer())), (name) => !isCoreSection(name));
}

export function unpackSections(file: Blob, group: SectionGroup): Promise<RawSections> {
  const sections = group === 'core' ? readSections(new BlobReader(file), isCoreSection) : readModelSections(file);
  return sections.catch(rethrowAsCorruption);
}

export async function decodeItems(file: Blob): Promise<Omit<Catalog, 'sections'>> {
  return parseCoreSections(await unpackSections(file, 'core'));
}

export async function decodeCatalog(file: Blob): Promise<Catalog> {
  const [core, modelSections] = await Promise.all([decodeItems(file), unpackSections(file, 'models')]);
  return { ...core, sections: parseSections(modelSections) };
}
