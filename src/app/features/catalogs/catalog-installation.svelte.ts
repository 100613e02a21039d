import type { InstallationState } from '../../../domain/installation.ts';
import { requestInstallation } from '../../../rpc/catalog-installation.ts';
import { fetchCatalogListing } from '../../../rpc/hosted-catalogs.ts';
import { engine } from '../../services/engine.svelte.ts';

const POLL_INTERVAL_MS = 500;

/** Mirrors the local server's installation of the full catalog. It keeps polling after the user leaves the screen. */
class CatalogInstallation {
  /** Undefined unless the host can install catalogs. */
  state = $state.raw<InstallationState>();
  #requestId = 0;

  async load(): Promise<void> {
    if (!(await fetchCatalogListing())?.canInstall) this.state = undefined;
    else await this.#sendRequest('GET');
  }

  start(withImdb: boolean): Promise<void> {
    return this.#sendRequest('POST', withImdb);
  }

  cancel(): Promise<void> {
    return this.#sendRequest('DELETE');
  }

  async #sendRequest(...args: Parameters<typeof requestInstallation>): Promise<void> {
    const requestId = ++this.#requestId;
    const state = await requestInstallation(...args);
    if (requestId !== this.#requestId) return;
    this.state = state;
    if (state.status === 'installed') await engine.catalogs.refresh();
    if (state.status !== 'running') return;
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
    if (requestId === this.#requestId) void this.#sendRequest('GET');
  }
}

export const catalogInstallation = new CatalogInstallation();
