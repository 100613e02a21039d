/** Fetches a file of this site without the HTTP cache, and reports the size of each chunk to `onChunk`. */
export async function fetchBlob(url: string, onChunk: (bytes: number) => void, signal?: AbortSignal): Promise<Blob> {
  const progressStream = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onChunk(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const response = await fetch(url, { cache: 'no-store', signal });
  if (!response.ok) throw new Error(`The request for ${url} failed with HTTP status ${response.status}.`);
  return new Response(response.body?.pipeThrough(progressStream)).blob();
}
