import type { AttributeInfo, Vocabulary } from '../../domain/catalog.ts';
import { resolveKind } from '../../domain/kinds.ts';
import { engine } from './engine.svelte.ts';
import { getVocabularyByKind } from './format.ts';
import { preferences } from './preferences.ts';

/** The kind that For you, Find and onboarding list. All members are reactive. */
export const selectedKind = {
  /** The profile's stored kind if the open catalog has it, and otherwise the catalog's default. */
  get name(): string {
    return engine.info ? resolveKind(engine.info, preferences.kind.value) : preferences.kind.value;
  },
  get vocabulary(): Vocabulary {
    return getVocabularyByKind(this.name);
  },
  get itemCount(): number {
    return engine.summariesByKind?.get(this.name)?.itemCount ?? 0;
  },
  /** The attributes for which an item of this kind has a value. */
  get attributes(): AttributeInfo[] {
    return engine.summariesByKind?.get(this.name)?.attributes ?? [];
  },
  async set(kind: string): Promise<void> {
    if (kind !== this.name) await preferences.kind.set(kind);
  },
};
