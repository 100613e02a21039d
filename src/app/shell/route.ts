import type { Component } from 'svelte';

/** A screen, as listed in `app/routes.ts`. */
export interface Route {
  /** The URL is `#/path`. Empty for the home screen. */
  path: string;
  /** Its name in the navigation and the window's title. */
  label: string;
  /** Lists the route in the main navigation or on the More screen. If undefined, it is reachable only by links. */
  nav?: { section: 'main' | 'more'; summary?: string };
  /** For a route without `nav`: the path of the navigation entry to highlight. */
  parentPath?: string;
  load: () => Promise<{ default: Component }>;
}

export function getRoutesInSection(routes: Route[], section: 'main' | 'more'): Route[] {
  return routes.filter(({ nav }) => nav?.section === section);
}
