const ROWS_PER_BLOB = 500;

/** Data serialized as JSON in a blob. The page can forward it between workers without copying, whatever its size. */
export type JsonBlob<Content> = Blob & { readonly content?: Content };

export function toJsonBlob<Content>(content: Content): JsonBlob<Content> {
  return new Blob([JSON.stringify(content)]);
}

export async function parseJsonBlob<Content>(blob: JsonBlob<Content>): Promise<Content> {
  return JSON.parse(await blob.text());
}

/** Splits `rows` into chunks small enough for the main thread to process between two frames. */
export function splitIntoChunks<Row>(rows: readonly Row[], size = ROWS_PER_BLOB): Row[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, chunkIndex) =>
    rows.slice(chunkIndex * size, (chunkIndex + 1) * size),
  );
}

export function toJsonBlobs<Row>(rows: readonly Row[]): JsonBlob<Row[]>[] {
  return splitIntoChunks(rows).map(toJsonBlob);
}

/** Like `toJsonBlobs`, but yields to the event loop after each chunk, for use on the main thread. */
export async function toJsonBlobsAsync<Row>(rows: readonly Row[]): Promise<JsonBlob<Row[]>[]> {
  const blobs: JsonBlob<Row[]>[] = [];
  for (const chunk of splitIntoChunks(rows))
    blobs.push(await new Promise((resolve) => setTimeout(() => resolve(toJsonBlob(chunk)))));
  return blobs;
}

export async function parseJsonBlobs<Row>(blobs: readonly JsonBlob<Row[]>[]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const blob of blobs) rows.push(...(await parseJsonBlob(blob)));
  return rows;
}

/** Collects the buffer of every typed array in `data`, as a transfer list for zero-copy messaging. */
export function collectBuffers(data: unknown): ArrayBufferLike[] {
  if (ArrayBuffer.isView(data)) return [data.buffer];
  return typeof data === 'object' && data !== null ? [...new Set(Object.values(data).flatMap(collectBuffers))] : [];
}
