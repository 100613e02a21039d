import { fork, type ChildProcess } from 'node:child_process';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { InstallationState } from '../../domain/installation.ts';
import type { Progress } from '../../util/progress.ts';

/**
 * Whether the browser vouches that the app itself made `request`. Any site can make the browser send a POST to this
 * server, but none can set these headers.
 */
function isSameOrigin({ headers }: IncomingMessage, serverOrigin: string): boolean {
  const fetchSite = headers['sec-fetch-site'];
  return fetchSite === undefined ? headers.origin === serverOrigin : fetchSite === 'same-origin';
}

/** Runs `hushpick download films` in a child process, so that a build neither blocks nor crashes the server. */
export class CatalogInstaller {
  readonly #mirror: string | undefined;
  #state: InstallationState = { status: 'idle' };
  #child: ChildProcess | undefined;

  constructor(mirror: string | undefined) {
    this.#mirror = mirror;
  }

  handleRequest(request: IncomingMessage, response: ServerResponse, requestUrl: URL): void {
    if (request.method !== 'GET' && !isSameOrigin(request, requestUrl.origin)) {
      response.writeHead(403, { 'Content-Type': 'text/plain' }).end('Only the app itself may ask for this.\n');
      return;
    }
    if (request.method === 'POST') this.#start(requestUrl.searchParams.has('imdb'));
    else if (request.method === 'DELETE') this.#cancel();
    response
      .writeHead(200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' })
      .end(JSON.stringify(this.#state));
  }

  #start(withImdb: boolean): void {
    if (this.#child) return;
    const flags = [...(withImdb ? ['--imdb'] : []), ...(this.#mirror ? ['--mirror', this.#mirror] : [])];
    // The app embeds descriptions itself, once the user asks for search by meaning.
    const child = (this.#child = fork(process.argv[1], ['download', 'films', '--embed', '0', ...flags], {
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    }));
    this.#state = { status: 'running', progress: { stage: 'Starting', fraction: 0 } };
    let errorOutput = '';
    child.stderr?.on('data', (chunk) => (errorOutput += String(chunk)));
    child.on('message', (progress: Progress) => {
      if (child === this.#child) this.#state = { status: 'running', progress };
    });
    child.on('error', ({ message }) => (errorOutput += `\nhushpick: ${message}`));
    child.on('close', (exitCode) => {
      if (child !== this.#child) return;
      this.#child = undefined;
      const errorMessage =
        /^hushpick: (.+)$/m.exec(errorOutput)?.[1] ?? 'The build stopped unexpectedly, perhaps for lack of memory.';
      this.#state = exitCode === 0 ? { status: 'installed' } : { status: 'failed', errorMessage };
    });
  }

  #cancel(): void {
    this.#child?.kill();
    this.#child = undefined;
    this.#state = { status: 'idle' };
  }
}
