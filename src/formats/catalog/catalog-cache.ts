// A catalog and its derived tables, uncompressed and laid out so that they are used in place. Only the build of the
// engine that wrote a cache reads it, so the format has no version.
import { sum } from 'd3-array';
import type { CacheFile } from '../../domain/catalog-registry.ts';
import type { Catalog } from '../../domain/catalog.ts';
import { attachDerivedTables, type DerivedTables } from '../../domain/derived-tables.ts';
import type { ItemTable } from '../../domain/items.ts';
import { memoizeOnce } from '../../util/memoize.ts';
import { collectBuffers } from '../../util/transfer.ts';
import { openColumn, packColumn } from './lazy-column.ts';
import { parseTypedJson, toTypedJson } from './typed-json.ts';

export interface CatalogCache {
  catalog: Catalog;
  tables: DerivedTables;
}

/** Reads `block` synchronously, and returns the result of `decodeBlock`. */
export type BlockReader = (block: Blob) => unknown;

/** Holds either the data, or the byte range of its own block, relative to the end of the main block. */
interface Slot {
  data?: unknown;
  range?: [start: number, end: number];
}

interface MainBlock extends Omit<Catalog, 'sections'> {
  sections: [name: string, version: number, slot: Slot][];
  tables: [name: string, slot: Slot][];
}

/** For less data than this, a separate read costs more than it saves. */
const MIN_DEFERRED_BYTES = 2 ** 18;
const ALIGNMENT_BYTES = Float64Array.BYTES_PER_ELEMENT;
const CHECKSUM_WORDS = 2;
/** A JavaScript engine optimizes a function with many short calls much sooner than one long loop. */
const CHECKSUM_CHUNK_WORDS = 1024;
/** A block's header is a checksum, the part count and each part's byte length, as 32-bit words. Part 0 is the JSON. */
const FIXED_HEADER_WORDS = CHECKSUM_WORDS + 1;

const countArrayBytes = (data: unknown): number => sum(collectBuffers(data), ({ byteLength }) => byteLength);
const alignOffset = (offset: number): number => Math.ceil(offset / ALIGNMENT_BYTES) * ALIGNMENT_BYTES;

function addToChecksum(sums: Int32Array, words: Int32Array, start: number, end: number): void {
  let wordSum = sums[0];
  let weightedSum = sums[1];
  for (let index = start; index < end; index++) {
    wordSum = (wordSum + words[index]) | 0;
    weightedSum = (weightedSum + wordSum) | 0;
  }
  sums[0] = wordSum;
  sums[1] = weightedSum;
}

/**
 * A Fletcher checksum of the words after the checksum itself. A change to any one word changes the result. It uses only additions,
 * because it runs on tens of megabytes at each start.
 */
function computeChecksum(words: Int32Array): Int32Array {
  const sums = Int32Array.of(words.length, 0);
  for (let start = CHECKSUM_WORDS; start < words.length; start += CHECKSUM_CHUNK_WORDS)
    addToChecksum(sums, words, start, Math.min(start + CHECKSUM_CHUNK_WORDS, words.length));
  return sums;
}

/** Returns the offset of each part, followed by the total size. */
function computePartOffsets(partLengths: Iterable<number> & { length: number }): number[] {
  const offsets = [alignOffset(Int32Array.BYTES_PER_ELEMENT * (FIXED_HEADER_WORDS + partLengths.length))];
  for (const length of partLengths) offsets.push(alignOffset(offsets[offsets.length - 1] + length));
  return offsets;
}

/** Converts each long column of strings. The result has the type of `items` only if `convert` returns arrays. */
function mapStringColumns(items: ItemTable, convert: (column: never) => unknown): ItemTable {
  const mapColumn = <Column>(column: Column): Column => convert(column as never) as Column;
  return {
    ...items,
    ids: mapColumn(items.ids),
    titles: mapColumn(items.titles),
    otherTitles: mapColumn(items.otherTitles),
    outsideIds: Object.fromEntries(Object.entries(items.outsideIds).map(([scheme, ids]) => [scheme, mapColumn(ids)])),
    attributes: items.attributes.map((attribute) =>
      attribute.type === 'text' ? { ...attribute, values: mapColumn(attribute.values) } : attribute,
    ),
    topics: items.topics && { ...items.topics, phrasings: mapColumn(items.topics.phrasings) },
  };
}

function encodeBlock(data: unknown): Blob {
  const { json, parts: arrayParts } = toTypedJson(data);
  const parts = [new TextEncoder().encode(json), ...arrayParts];
  const partLengths = parts.map(({ length }) => length);
  const offsets = computePartOffsets(partLengths);
  const bytes = new Uint8Array(offsets[parts.length]);
  parts.forEach((part, index) => bytes.set(part, offsets[index]));
  const words = new Int32Array(bytes.buffer);
  words.set([parts.length, ...partLengths], CHECKSUM_WORDS);
  words.set(computeChecksum(words));
  return new Blob([bytes]);
}

/** The result's typed arrays are views of `buffer`. Throws if `buffer` is corrupt or truncated. */
export function decodeBlock(buffer: ArrayBuffer): unknown {
  const words = new Int32Array(buffer);
  if (computeChecksum(words).some((word, index) => word !== words[index]))
    throw new Error('Catalog cache checksum mismatch');
  const partLengths = words.subarray(FIXED_HEADER_WORDS, FIXED_HEADER_WORDS + words[CHECKSUM_WORDS]);
  const offsets = computePartOffsets(partLengths);
  const [jsonBytes, ...parts] = Array.from(
    partLengths,
    (length, index) => new Uint8Array(buffer, offsets[index], length),
  );
  return parseTypedJson({ json: new TextDecoder().decode(jsonBytes), parts });
}

/** Each large section or table whose data is not in `startupData` gets a deferred block. */
export function encodeCatalogCache({ catalog, tables }: CatalogCache, startupData: ReadonlySet<unknown>): CacheFile {
  const deferredBlocks: Blob[] = [];
  function toSlot(data: unknown): Slot {
    if (startupData.has(data) || countArrayBytes(data) < MIN_DEFERRED_BYTES) return { data };
    const [start, block] = [sum(deferredBlocks, ({ size }) => size), encodeBlock(data)];
    deferredBlocks.push(block);
    return { range: [start, start + block.size] };
  }
  const mainBlock = encodeBlock({
    info: catalog.info,
    items: mapStringColumns(catalog.items, packColumn),
    sections: Object.entries(catalog.sections).map(([name, { version, data }]) => [name, version, toSlot(data)]),
    tables: Array.from(tables, ([name, getTable]) => [name, toSlot(getTable())]),
  } satisfies MainBlock);
  return { blob: new Blob([mainBlock, ...deferredBlocks]), mainBlockBytes: mainBlock.size };
}

/** Reads the main block now, and each other block with `readBlock` when its data is first used. The tables are attached to the result's items. */
export async function decodeCatalogCache(
  { blob, mainBlockBytes }: CacheFile,
  readBlock: BlockReader,
): Promise<Catalog> {
  const { info, items, sections, tables } = decodeBlock(await blob.slice(0, mainBlockBytes).arrayBuffer()) as MainBlock;
  const toGetter = ({ data, range }: Slot): (() => unknown) =>
    memoizeOnce(() => (range ? readBlock(blob.slice(mainBlockBytes + range[0], mainBlockBytes + range[1])) : data));
  const lazySections = sections.map(([name, version, slot]) => [
    name,
    Object.defineProperty({ version }, 'data', { get: toGetter(slot), enumerable: true }),
  ]);
  const catalog = { info, items: mapStringColumns(items, openColumn), sections: Object.fromEntries(lazySections) };
  attachDerivedTables(catalog.items, new Map(tables.map(([name, slot]) => [name, toGetter(slot)])));
  return catalog;
}
