import * as v from 'valibot';
import { defineRecord } from '../../../../domain/record-type.ts';
import { getTags, type Entry } from '../../../../domain/profile.ts';
import { getExclusionKeys, type SharingSettings } from '../../../../domain/social.ts';
import { normalizeText } from '../../../../util/text.ts';
import type { Library } from '../../../services/library.svelte.ts';
import type { Records } from '../../../services/records.ts';
import { SHARING_RECORD } from '../contact-store.ts';

const exclusionSchema = v.union([
  v.object({ label: v.string(), isTag: v.boolean() }),
  v.object({ keys: v.array(v.string()) }),
]);
type Exclusion = v.InferOutput<typeof exclusionSchema>;

const EXCLUSION_RECORD = defineRecord<Exclusion>('sharing-exclusion', exclusionSchema);

const getLabelKey = (label: string): string => `label/${normalizeText(label)}`;

/**
 * What stays out of the taste file. Each exclusion is a record of its own, so that neither another tab nor a merge can
 * overwrite it. The `sharing` record holds those that version 1 stored.
 */
export class SharingExclusions {
  readonly #records: Records<Exclusion>;
  readonly #settings: Records<SharingSettings>;

  constructor(library: Library) {
    this.#records = library.getRecords(EXCLUSION_RECORD);
    this.#settings = library.getRecords(SHARING_RECORD);
  }

  get all(): Required<Pick<SharingSettings, 'withoutLabels' | 'withoutTags' | 'withoutEntries'>> {
    const settings = this.#settings.get();
    const exclusions = this.#records.all.map(({ value }) => value);
    const labels = exclusions.filter((exclusion) => 'label' in exclusion);
    return {
      withoutLabels: [...new Set([...(settings?.withoutLabels ?? []), ...labels.map(({ label }) => label)])],
      withoutTags: labels.filter(({ isTag }) => isTag).map(({ label }) => label),
      withoutEntries: [
        ...(settings?.withoutEntries ?? []),
        ...exclusions.flatMap((exclusion) => ('keys' in exclusion ? exclusion.keys : [])),
      ],
    };
  }

  excludeLabel(label: string, isTag: boolean): Promise<void> {
    return this.#records.set({ label, isTag }, getLabelKey(label));
  }

  async includeLabel(label: string): Promise<void> {
    await this.#records.remove(getLabelKey(label));
    await this.#removeFromSettings('withoutLabels', [label]);
  }

  excludeTitle(keys: string[]): Promise<void> {
    return this.#records.set({ keys }, `title/${keys[0]}`);
  }

  async includeTitle(matchedKeys: readonly string[]): Promise<void> {
    for (const { key, value } of this.#records.all)
      if ('keys' in value && value.keys.some((titleKey) => matchedKeys.includes(titleKey)))
        await this.#records.remove(key);
    await this.#removeFromSettings('withoutEntries', matchedKeys);
  }

  /** Call before renaming a tag. If it is excluded, so are `newTags`; the old name stays excluded, for an undo. */
  async followRenamedTag(tag: string, newTags: readonly string[]): Promise<void> {
    if (!this.#isExcluded(tag)) return;
    for (const label of [tag, ...newTags.filter((newTag) => !this.#isExcluded(newTag))]) {
      const stored = this.#records.get(getLabelKey(label));
      if (!stored) await this.excludeLabel(label, true);
    }
  }

  /** Call before changing an entry's tags. If it loses its last excluded tag, the title itself is excluded. */
  async followTagEdit(entry: Entry, newTags: readonly string[]): Promise<void> {
    const hasExcludedTag = (tags: readonly string[]): boolean => tags.some((tag) => this.#isExcluded(tag));
    if (hasExcludedTag(getTags(entry)) && !hasExcludedTag(newTags))
      await this.excludeTitle([entry.id, ...getExclusionKeys(entry.work)]);
  }

  #isExcluded(label: string): boolean {
    return this.all.withoutLabels.some((excludedLabel) => normalizeText(excludedLabel) === normalizeText(label));
  }

  async #removeFromSettings(field: 'withoutLabels' | 'withoutEntries', values: readonly string[]): Promise<void> {
    if (!this.#settings.get()?.[field].some((value) => values.includes(value))) return;
    await this.#settings.update(
      (settings) => settings && { ...settings, [field]: settings[field].filter((value) => !values.includes(value)) },
    );
  }
}
