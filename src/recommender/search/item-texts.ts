import { sha256 } from '@noble/hashes/sha2.js';
import { mean } from 'd3-array';
import { USER_TAGS_ATTRIBUTE } from '../../domain/constraints.ts';
import { deriveTable } from '../../domain/derived-tables.ts';
import {
  getAttributeValue,
  getLabels,
  hasLabels,
  type Attribute,
  type ItemTable,
  type LabelAttribute,
} from '../../domain/items.ts';
import { memoizeWeak } from '../../util/memoize.ts';

/** A text column with a lower mean number of words holds names, addresses or codes. */
const MIN_PROSE_WORD_COUNT = 5;
const PROSE_SAMPLE_SIZE = 500;
const MAX_EMBEDDED_LABELS = 300;
const LABEL_ROLES = ['tag', 'mood', 'genre'] as const;
/** Users' tags differ between data sets, so they would keep catalogs from sharing the vector of one description. */
const CROWD_TAGS_NAME = 'tags';

/** A short table's descriptions are a category, because it has so few distinct values. */
function isProse(attribute: Attribute): boolean {
  if (attribute.type !== 'text' && (attribute.type !== 'category' || attribute.role !== undefined)) return false;
  const texts = attribute.type === 'text' ? attribute.values : attribute.labels;
  const sample = texts.values().filter(Boolean).take(PROSE_SAMPLE_SIZE);
  const meanWordCount = mean(sample, (text) => text.split(/\s+/).length) ?? 0;
  return attribute.role === 'synopsis' || meanWordCount >= MIN_PROSE_WORD_COUNT;
}

/** Returns the attributes that describe the items in sentences. */
export const getProseAttributes = memoizeWeak(({ attributes }: ItemTable) => attributes.filter(isProse));

const getLabelAttributeGroups = memoizeWeak(({ attributes }: ItemTable) =>
  LABEL_ROLES.map((labelRole) =>
    attributes.filter(hasLabels).filter(({ name, role }) => role === labelRole && name !== USER_TAGS_ATTRIBUTE.name),
  ),
);

/**
 * Returns the text to embed for `item`: its themes and moods and then its description, or else its tags and genres. The
 * title is left out, because it lowers precision. An item with neither a description nor tags gives the empty string.
 */
export function getItemText(items: ItemTable, item: number): string {
  const prose = getProseAttributes(items).flatMap(
    (attribute) => (getAttributeValue(attribute, item) as string | undefined) ?? [],
  );
  const [tags, moods, genres] = getLabelAttributeGroups(items).map((attributes) =>
    attributes.flatMap((attribute) =>
      attribute.name === CROWD_TAGS_NAME && prose.length > 0 ? [] : getLabels(attribute, item),
    ),
  );
  if (prose.length + tags.length === 0) return '';
  const labels = [...tags, ...moods, ...(prose.length === 0 ? genres : [])];
  return [labels.join(', ').toLowerCase(), ...prose].filter(Boolean).join('. ');
}

export function hasItemTexts(items: ItemTable): boolean {
  return deriveTable(items, 'has item texts', () => items.ids.some((_, item) => getItemText(items, item) !== ''));
}

/** Returns the attributes whose labels are embedded too: themes and moods from a small vocabulary. */
export function getEmbeddedLabelAttributes({ attributes }: ItemTable): LabelAttribute[] {
  return attributes
    .filter(hasLabels)
    .filter(({ role, labels }) => (role === 'tag' || role === 'mood') && labels.length <= MAX_EMBEDDED_LABELS);
}

const textEncoder = new TextEncoder();

/** Returns the first 8 bytes of the SHA-256 of `text`, as a little-endian number. */
export function hashText(text: string): bigint {
  return new DataView(sha256(textEncoder.encode(text)).buffer).getBigUint64(0, true);
}
