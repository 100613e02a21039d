import { startLocalServer } from './local-server.ts';

export type CrossOriginServer = Awaited<ReturnType<typeof startCrossOriginServer>>;

/** Starts a loopback server on another origin, which records the URL of every request. */
export async function startCrossOriginServer() {
  const requestedUrls = new Set<string>();
  const { server, origin, stop } = await startLocalServer((request, response) => {
    requestedUrls.add(request.url!);
    response.writeHead(404).end();
  });
  server.on('upgrade', (request, socket) => {
    requestedUrls.add(request.url!);
    socket.destroy();
  });
  return { origin, getRequestedUrls: () => [...requestedUrls].sort(), stop };
}
