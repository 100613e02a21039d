import { expect, test as base } from '@playwright/test';
import { createCliRunner } from './support/cli-runner.ts';
import { startCrossOriginServer, type CrossOriginServer } from './support/cross-origin-server.ts';
import { startOriginMonitor, type OriginMonitor } from './support/origin-monitor.ts';
import { startStaticHost, type HostOptions } from './support/static-host.ts';

type StaticHost = Awaited<ReturnType<typeof startStaticHost>>;

interface Fixtures {
  /** The built app on a free port. It is the base URL of `page.goto('./')`. */
  site: StaticHost;
  /** Starts another static host, with its own catalogs, sub-path or directory. */
  createHost: (options?: HostOptions) => Promise<StaticHost>;
  /**
   * Fails the test on any cross-origin request. Call `watchContext` on a browser context that the test creates itself.
   */
  originMonitor: OriginMonitor;
  /** A server on another origin, which a test may request intentionally. */
  crossOriginServer: CrossOriginServer;
  /** The built CLI. Its home directory is `test.info().outputPath('home')`. */
  hushpick: ReturnType<typeof createCliRunner>;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  originMonitor: async ({}, use) => {
    const monitor = await startOriginMonitor();
    await use(monitor);
    await monitor.stop();
    expect(monitor.getUnexpectedAttempts(), 'requests to another origin').toEqual([]);
  },
  createHost: async ({ originMonitor }, use) => {
    const hosts: StaticHost[] = [];
    await use(async (options) => {
      const host = await startStaticHost({ headers: originMonitor.headers, ...options });
      originMonitor.allowedOrigins.add(host.origin);
      hosts.push(host);
      return host;
    });
    await Promise.all(hosts.map((host) => host.stop()));
  },
  crossOriginServer: async ({ originMonitor }, use) => {
    const server = await startCrossOriginServer();
    originMonitor.expectedHosts.push(new URL(server.origin).host);
    await use(server);
    await server.stop();
  },
  hushpick: async ({ originMonitor }, use, testInfo) => {
    const hushpick = createCliRunner(testInfo.outputPath('home'));
    const startServer = async (...args: string[]) => {
      const origin = await hushpick.serve(...args);
      originMonitor.allowedOrigins.add(origin);
      return origin;
    };
    await use({ ...hushpick, serve: startServer });
    hushpick.stop();
  },
  site: async ({ createHost }, use) => use(await createHost()),
  baseURL: ({ site }, use) => use(site.url),
  context: ({ context, originMonitor }, use) => {
    originMonitor.watchContext(context);
    return use(context);
  },
});

export { expect };
