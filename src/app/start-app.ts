import { mount } from 'svelte';
import { waitForNextFrame } from './components/next-frame.ts';
import { ROUTES } from './routes.ts';
import type { EngineStartup } from './services/engine-startup.ts';
import { engine } from './services/engine.svelte.ts';
import { library } from './services/library-instance.ts';
import App from './shell/App.svelte';
import { FileDropDispatcher } from './shell/file-drop-dispatcher.ts';
import { Router } from './shell/router.svelte.ts';
import { setScreenStatePersistence } from './shell/screen-states.ts';
import { Toasts } from './shell/toasts.svelte.ts';

/** A hidden tab renders no frame. */
const FRAME_TIMEOUT_MS = 1000;

/** A `beforeunload` prompt freezes the last rendered frame, which must not show the library. */
async function reloadAfterNextFrame(): Promise<void> {
  await Promise.race([waitForNextFrame(), new Promise((resolve) => setTimeout(resolve, FRAME_TIMEOUT_MS))]);
  location.reload();
}

export function startApp(engineStartup: EngineStartup): void {
  library.database.subscribe((event) => {
    if (event.type !== 'lock') return;
    setScreenStatePersistence(event.status === 'off');
    // A field that saves when it loses focus does so before the key is discarded.
    if (event.status === 'locked') (document.activeElement as HTMLElement | null)?.blur();
    // Reloading discards the data that the tab's screens and workers hold in memory.
    if (event.mustReload) void reloadAfterNextFrame();
  });

  engine.start(engineStartup);

  const router = new Router(ROUTES);

  mount(App, {
    target: document.body,
    props: { services: { router, toasts: new Toasts(), fileDrops: new FileDropDispatcher(router) } },
  });

  // Imported lazily, so that none is in this chunk.
  void import('./features/backup/backup-services.ts').then(({ startBackupServices }) => startBackupServices());
  void import('./features/updates/app-version.svelte.ts').then(({ appVersion }) => appVersion.start());
  library.subscribe(({ entries }) => {
    if (entries.length === 0) return;
    void import('./features/for-you/impression-records.ts').then((module) =>
      module.scheduleImpressionDeletion(entries),
    );
  });
}
