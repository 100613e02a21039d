import { Workbox } from 'workbox-window';

const UPDATE_CHECK_INTERVAL_MS = 6 * 60 * 60 * 1000;

/**
 * Registers the service worker that caches the app for offline use, and tracks updates. The page reloads only on user
 * request.
 */
class AppVersion {
  /**
   * `installed` means that the update was activated, possibly in another tab, while this page still runs the old
   * version.
   */
  updateStatus = $state<'waiting' | 'installed'>();
  /** The service worker took control after page load, too late to add its headers to this page. */
  installedAfterLoad = $state(false);

  #workbox: Workbox | undefined;

  start(): void {
    // Service workers are unavailable on plain HTTP, except on localhost.
    if (this.#workbox || !('serviceWorker' in navigator)) return;
    const workbox = (this.#workbox = new Workbox('./service-worker.js'));
    workbox.addEventListener('waiting', () => (this.updateStatus = 'waiting'));
    workbox.addEventListener('controlling', () => {
      if (this.updateStatus) this.updateStatus = 'installed';
      else this.installedAfterLoad = true;
    });
    // A check fails when the host is unreachable; the next interval retries.
    const checkForUpdate = (): Promise<void> => workbox.update().catch(() => undefined);
    // The first check is explicit, because WebKit does not check for a new version on every load.
    workbox
      .register()
      .then((registration) => this.#watchInstallingWorker(registration))
      .then(checkForUpdate, () => undefined);
    setInterval(checkForUpdate, UPDATE_CHECK_INTERVAL_MS);
  }

  async reload(): Promise<void> {
    const waitingWorker = (await navigator.serviceWorker.getRegistration())?.waiting;
    waitingWorker?.addEventListener('statechange', () => waitingWorker.state === 'activated' && location.reload());
    if (waitingWorker) waitingWorker.postMessage({ type: 'SKIP_WAITING' });
    else location.reload();
  }

  /** Workbox misses an update that the browser began to install before this page registered. */
  #watchInstallingWorker(registration: ServiceWorkerRegistration | undefined): void {
    const installingWorker = registration?.active && registration.installing;
    installingWorker?.addEventListener('statechange', () => {
      if (installingWorker.state === 'installed') this.updateStatus = 'waiting';
    });
  }
}

export const appVersion = new AppVersion();
