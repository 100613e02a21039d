import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { loadServedCatalog, serveCatalogs } from '../../../src/cli/hosting/catalog-listing.ts';
import { startLocalServer } from './local-server.ts';

export const APP_DIRECTORY = fileURLToPath(new URL('../../../dist/app', import.meta.url));

export interface HostOptions {
  directory?: string;
  /** URL path prefix, such as `/films/`. */
  path?: string;
  /** Catalog files to serve instead of those in `directory`. The app opens the first. */
  catalogs?: string[];
  headers?: Record<string, string>;
}

/** Starts a static file server that adds no security headers of its own. */
export async function startStaticHost({
  directory = APP_DIRECTORY,
  path = '/',
  catalogs = [],
  headers = {},
}: HostOptions = {}) {
  const serveFiles = sirv(directory, { dev: true });
  const hostedCatalogs = await Promise.all(catalogs.map((file) => loadServedCatalog(file)));
  const { server, origin, stop } = await startLocalServer((request, response) => {
    if (!request.url!.startsWith(path)) return void response.writeHead(404).end();
    request.url = request.url!.slice(path.length - 1);
    response.setHeaders(new Map(Object.entries(headers)));
    if (hostedCatalogs.length === 0 || !serveCatalogs(hostedCatalogs, request, response)) serveFiles(request, response);
  });
  return { server, origin, url: origin + path, stop };
}
