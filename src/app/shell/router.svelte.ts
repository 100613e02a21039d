import type { Route } from './route.ts';
import { createScreenId, readScreenState, writeScreenState, type ScreenState } from './screen-states.ts';

export type { ScreenState };

const LAST_SCREEN_KEY = 'last';

export class Router {
  path = $state('');
  state = $state.raw<ScreenState>({});
  /** Incremented on each navigation, which remounts the screen. */
  navigationId = $state(0);
  #screenId = '';

  constructor(readonly routes: Route[]) {
    // The reload that turns on cross-origin isolation resets `history.state`, but retains `sessionStorage`.
    const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if (navigation?.type === 'reload') history.replaceState(history.state ?? readScreenState(LAST_SCREEN_KEY).id, '');
    this.#readLocation();
    // Screens render after the browser would have restored the scroll position, so the shell restores it.
    history.scrollRestoration = 'manual';
    addEventListener('popstate', () => this.#handleNavigation());
  }

  get route(): Route | undefined {
    return this.routes.find(({ path }) => path === this.path);
  }

  /** The scroll offset when the user left this history entry. Undefined on the first visit. */
  get savedScrollY(): number | undefined {
    return this.state.leftAt as number | undefined;
  }

  navigate(path: string, state: ScreenState = {}): void {
    writeScreenState(this.#screenId, { ...this.state, leftAt: scrollY });
    history.pushState(createScreenId(), '', `#/${path}`);
    this.#handleNavigation();
    this.updateState(state);
  }

  /** Merges `fields` into the current history entry's state, so that Back and reload restore them. */
  updateState(fields: ScreenState): void {
    this.state = { ...this.state, ...$state.snapshot(fields) };
    writeScreenState(this.#screenId, this.state);
  }

  #handleNavigation(): void {
    this.#readLocation();
    this.navigationId++;
  }

  #readLocation(): void {
    if (typeof history.state !== 'string') history.replaceState(createScreenId(), '');
    this.#screenId = history.state;
    writeScreenState(LAST_SCREEN_KEY, { id: this.#screenId });
    this.path = location.hash.replace(/^#\/?/, '');
    this.state = readScreenState(this.#screenId);
  }
}
