// The protocol by which the app asks `hushpick serve` to download, build and install the full film catalog.
import type { Progress } from '../util/progress.ts';

/** GET reads the state, POST starts an installation (`?imdb` adds IMDb's data), and DELETE cancels it. */
export const INSTALLATION_PATH = 'catalogs/installation';

export type InstallationState =
  | { status: 'idle' | 'installed' }
  | { status: 'running'; progress: Progress }
  | { status: 'failed'; errorMessage: string };
