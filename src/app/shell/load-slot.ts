import { EXTENSIONS } from '../extensions.ts';
import type { SlotExtension, SlotProps } from './slots.ts';

/** Loads the extensions of slot `name`, in order. An extension whose chunk fails to load is logged and omitted. */
export async function loadSlot<Name extends keyof SlotProps>(name: Name): Promise<SlotExtension<Name>[]> {
  const results = await Promise.allSettled(EXTENSIONS[name].map((loadExtension) => loadExtension()));
  return results.flatMap((result) => {
    if (result.status === 'fulfilled') return [result.value.default as SlotExtension<Name>];
    console.warn(`An extension of the slot "${name}" failed to load.`, result.reason);
    return [];
  });
}
