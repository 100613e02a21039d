const blobUrls = new Map<string, string>();

/**
 * Starts the worker script at `scriptUrl` (import it with `?worker&url`). It runs from a blob URL, because a worker
 * loaded from a network URL does not inherit the page's content security policy.
 */
export async function spawnWorker(scriptUrl: string): Promise<Worker> {
  const blobUrl = blobUrls.get(scriptUrl) ?? URL.createObjectURL(await fetchScript(scriptUrl));
  blobUrls.set(scriptUrl, blobUrl);
  return new Worker(blobUrl);
}

async function fetchScript(url: string): Promise<Blob> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error('A part of Hushpick could not be loaded. Check the connection, then reload.');
  return new Blob([await response.blob()], { type: 'text/javascript' });
}
