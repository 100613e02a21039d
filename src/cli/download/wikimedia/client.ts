import { createHash } from 'node:crypto';
import { mkdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import retry, { AbortError } from 'p-retry';
import { version } from '../../../../package.json';

/** Wikimedia allows 200 requests a minute from a client that names its operator, sent one at a time. */
const REQUEST_INTERVAL_MS = 350;
/** The query service ends a query after 60 seconds. */
const REQUEST_TIMEOUT_MS = 75_000;
const MAX_RETRY_COUNT = 4;
const MAX_RETRY_AFTER_SECONDS = 600;
const MAX_CACHE_AGE_MS = 7 * 24 * 3600_000;

export interface WikimediaClientOptions {
  /** The operator's email address or URL, for the User-Agent header. */
  contact: string;
  /** Completed responses are stored here, so that a later run resumes where this one failed. */
  cacheDirectory: string;
  intervalMs?: number;
}

/** Posts a form and returns the JSON response. */
export type PostForm = <Result>(url: string, form: Record<string, string>) => Promise<Result>;

export function createWikimediaClient({
  contact,
  cacheDirectory,
  intervalMs = REQUEST_INTERVAL_MS,
}: WikimediaClientOptions): PostForm {
  let nextRequestAtMs = 0;

  async function sendRequest(url: string, body: URLSearchParams): Promise<string> {
    await delay(Math.max(nextRequestAtMs - Date.now(), 0));
    nextRequestAtMs = Date.now() + intervalMs;
    const response = await fetch(url, {
      method: 'POST',
      body,
      headers: { 'user-agent': `Hushpick/${version} (${contact})`, accept: 'application/sparql-results+json, */*' },
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
    const text = await response.text();
    const retryAfterSeconds = Number(response.headers.get('retry-after')) || 0;
    nextRequestAtMs = Math.max(nextRequestAtMs, Date.now() + 1000 * retryAfterSeconds);
    const { status } = response;
    if (retryAfterSeconds > MAX_RETRY_AFTER_SECONDS || (status >= 400 && status < 500 && status !== 429))
      throw new AbortError(`the server answered ${status}`);
    if (!response.ok) throw new Error(`the server answered ${status}`);
    // With status 200, a query that times out ends in mid-document, and a lagging wiki sends an error object.
    const { error } = JSON.parse(text) as { error?: { info?: string } };
    if (error) throw new Error(`the server answered "${error.info}"`);
    return text;
  }

  return async (url, form) => {
    const body = new URLSearchParams(form);
    const path = join(cacheDirectory, createHash('sha256').update(`${url}?${body}`).digest('hex'));
    const modifiedAtMs = (await stat(path).catch(() => undefined))?.mtimeMs ?? 0;
    if (Date.now() - modifiedAtMs < MAX_CACHE_AGE_MS) return JSON.parse(await readFile(path, 'utf8'));
    const text = await retry(() => sendRequest(url, body), { retries: MAX_RETRY_COUNT, minTimeout: 10 * intervalMs });
    await mkdir(cacheDirectory, { recursive: true });
    await writeFile(`${path}.part`, text);
    await rename(`${path}.part`, path);
    return JSON.parse(text);
  };
}
