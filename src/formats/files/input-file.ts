export type Bytes = Uint8Array<ArrayBuffer>;

/** An input file or an archive entry. Its contents are read lazily. */
export interface InputFile {
  /** Uses forward slashes. A zip is treated as a directory, as in `export.zip/likes/films.csv`. */
  path: string;
  /** In bytes. For a `.gz` file this is the compressed size, because the uncompressed size is not known in advance. */
  size: number;
  /** Returns a new stream from the start on each call. `onRead` receives each increment of the `size` bytes read. */
  stream(onRead?: (bytes: number) => void): ReadableStream<Bytes>;
  /** Defined if the file supports random access, which reading a zip requires. */
  readBytes?(offset: number, length: number): Promise<Bytes>;
  /** Receives a user-facing sentence each time that part of the file is decoded with a legacy encoding. */
  onEncodingNotice?(notice: string): void;
}

/** Also accepts a `File` from a drop or a file picker. */
export function createFileFromBlob(blob: Blob, path: string): InputFile {
  return {
    path,
    size: blob.size,
    stream: (onRead) => createStream(iterateChunks(blob.stream()), onRead),
    readBytes: async (offset, length) => new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer()),
  };
}

/** Returns the last segment of `path`, in lower case. */
export function getFileName({ path }: Pick<InputFile, 'path'>): string {
  return path.slice(path.lastIndexOf('/') + 1).toLowerCase();
}

/** Safari does not support async iteration of streams. Exiting the loop early cancels `stream`. */
export async function* iterateChunks<Chunk>(stream: ReadableStream<Chunk>): AsyncGenerator<Chunk> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // On an errored stream, `cancel` rejects with the error that is already propagating.
    await reader.cancel().catch(() => undefined);
  }
}

export function createStream(chunks: AsyncIterator<Bytes>, onRead?: (bytes: number) => void): ReadableStream<Bytes> {
  return new ReadableStream({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) return controller.close();
      onRead?.(next.value.length);
      controller.enqueue(next.value);
    },
    async cancel() {
      await chunks.return?.();
    },
  });
}
