import type { BrowserContext } from '@playwright/test';
import { json } from 'node:stream/consumers';
import { startLocalServer } from './local-server.ts';

export type OriginMonitor = Awaited<ReturnType<typeof startOriginMonitor>>;

/**
 * Records every cross-origin request, whether sent or blocked. Playwright observes those that are sent. Those that the
 * app's CSP blocks, in the page or in any worker, are reported by a second, report-only policy.
 */
export async function startOriginMonitor() {
  const attempts: string[] = [];
  const collector = await startLocalServer(async (request, response) => {
    const report = await json(request).catch(() => undefined);
    if (report) attempts.push((report as Record<string, Record<string, string>>)['csp-report']['blocked-uri']);
    response.writeHead(204).end();
  });
  const allowedOrigins = new Set([collector.origin]);
  /** Hosts that a test requests intentionally. */
  const expectedHosts: string[] = [];
  const sameOriginPolicy = "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'";
  return {
    attempts,
    expectedHosts,
    getUnexpectedAttempts: () =>
      attempts.filter((attempt) => !expectedHosts.some((host) => attempt.includes(`//${host}`))),
    allowedOrigins,
    headers: { 'Content-Security-Policy-Report-Only': `${sameOriginPolicy}; report-uri ${collector.origin}/` },
    watchContext(context: BrowserContext) {
      context.on('request', (request) => {
        const { protocol, origin } = new URL(request.url());
        if (protocol.startsWith('http') && !allowedOrigins.has(origin)) attempts.push(request.url());
      });
      context.on('page', (page) =>
        page.on('worker', (worker) => {
          if (!worker.url().startsWith('blob:')) attempts.push(`a worker outside the page's policy: ${worker.url()}`);
        }),
      );
    },
    stop: collector.stop,
  };
}
