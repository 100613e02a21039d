import { createContext } from 'svelte';
import { createInEffectRoot } from '../shell/effect-root.svelte.ts';
import type { FileDropDispatcher } from '../shell/file-drop-dispatcher.ts';
import type { Router } from '../shell/router.svelte.ts';
import type { Toasts } from '../shell/toasts.svelte.ts';

export interface Services {
  router: Router;
  toasts: Toasts;
  fileDrops: FileDropDispatcher;
}

export const [useServices, provideServices] = createContext<Services>();

type StateConstructor<State> = new (services: Services) => State;

const instancesByServices = new WeakMap<Services, Map<StateConstructor<unknown>, unknown>>();

/** Returns the app's singleton of `StateClass`. It is created on first use and outlives the calling screen. */
export function useFeatureState<State>(StateClass: StateConstructor<State>): State {
  const services = useServices();
  const instances = instancesByServices.get(services) ?? new Map<StateConstructor<unknown>, unknown>();
  instancesByServices.set(services, instances);
  if (!instances.has(StateClass))
    instances.set(
      StateClass,
      createInEffectRoot(() => new StateClass(services)),
    );
  return instances.get(StateClass) as State;
}
