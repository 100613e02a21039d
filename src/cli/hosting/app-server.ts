import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { INSTALLATION_PATH } from '../../domain/installation.ts';
import { SECURITY_HEADERS } from '../../util/content-security-policy.ts';
import { InputError } from '../../util/errors.ts';
import type { CatalogInstaller } from './catalog-installer.ts';
import { serveCatalogs, type ServedCatalog } from './catalog-listing.ts';
import { getEncoderBytes, type HostedModel } from './hosted-model.ts';

const LOOPBACK_ADDRESS = '127.0.0.1';

export interface AppServerOptions {
  directory: string;
  port: number;
  listCatalogs: () => Promise<ServedCatalog[]>;
  installer: CatalogInstaller;
  model: HostedModel;
}

export function getServerUrl(server: Server): URL {
  return new URL(`http://${LOOPBACK_ADDRESS}:${(server.address() as AddressInfo).port}`);
}

export async function startAppServer({
  directory,
  port,
  listCatalogs,
  installer,
  model,
}: AppServerOptions): Promise<Server> {
  // `dev` looks files up on each request, so a rebuilt app is served without a restart.
  const serveStaticFiles = sirv(directory, { dev: true, etag: true });
  const encoderBytes = await getEncoderBytes();
  // A static import of `node:http` would add its load time to every command.
  const { createServer } = await import('node:http');
  const server = createServer(async (request, response) => {
    const serverUrl = getServerUrl(server);
    const host = request.headers.host?.toLowerCase();
    const pathname = request.url?.split('?')[0] ?? '';
    const sendError = (status: number, text: string): void =>
      void response.writeHead(status, { 'Content-Type': 'text/plain' }).end(`${text}\n`);
    response.setHeaders(new Map(Object.entries(SECURITY_HEADERS)));
    // Browser storage is per origin, so the library would appear empty under another host name.
    if (host === serverUrl.host.replace(LOOPBACK_ADDRESS, 'localhost'))
      response.writeHead(302, { Location: serverUrl.href }).end();
    // Prevents DNS rebinding, by which another site could read the catalogs.
    else if (host !== serverUrl.host) sendError(403, `Hushpick answers only at ${serverUrl.href}`);
    else if (pathname === `/${INSTALLATION_PATH}`)
      installer.handleRequest(request, response, new URL(request.url ?? '', serverUrl));
    else if (request.method !== 'GET' && request.method !== 'HEAD') sendError(405, 'Hushpick only serves files.');
    else if (await model.handleRequest(pathname, response)) return;
    else if (
      !pathname.startsWith('/catalogs/') ||
      !serveCatalogs(await listCatalogs(), request, response, encoderBytes)
    ) {
      // The app makes no range requests, and sirv throws on a range whose end precedes its start.
      delete request.headers.range;
      serveStaticFiles(request, response);
    }
  });
  try {
    await once(server.listen(port, LOOPBACK_ADDRESS), 'listening');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new InputError(
      `Port ${port} is taken. If Hushpick is already running, open http://${LOOPBACK_ADDRESS}:${port}; otherwise stop the program ` +
        'that uses the port. Hushpick does not move to another, because the browser would not show your ratings there.',
    );
  }
  return server;
}
