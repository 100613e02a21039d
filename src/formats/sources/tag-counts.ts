const MAX_TAGS_PER_ITEM = 15;
const MAX_TAGS = 4000;
/** A tag contributes to item similarity only if at least two items have it. */
const MIN_ITEMS_PER_TAG = 2;
/** Relative to the count of the item's most frequent tag. */
const MIN_COUNT_RATIO = 0.02;

/** Counts how often users applied each tag to each item, and retains the most frequent descriptive tags. */
export class TagCounts {
  readonly #labels: string[] = [];
  readonly #codeByRawTag = new Map<string, number>();
  readonly #codeByKey = new Map<string, number>();
  readonly #counts: Map<number, number>[] = [];
  readonly #normalizeTag: (rawTag: string) => string | undefined;

  /** @param normalizeTag Returns a tag's canonical spelling, or undefined if the tag does not describe an item. */
  constructor(normalizeTag: (rawTag: string) => string | undefined) {
    this.#normalizeTag = normalizeTag;
  }

  add(item: number, rawTag: string, count = 1): void {
    const code = this.#codeByRawTag.get(rawTag) ?? this.#registerTag(rawTag);
    if (code < 0) return;
    const counts = (this.#counts[item] ??= new Map());
    counts.set(code, (counts.get(code) ?? 0) + count);
  }

  /** Returns each item's tags in descending order of count. */
  getTopTags(itemCount: number): string[][] {
    const ranked = Array.from({ length: itemCount }, (_, item) => {
      const counts = [...(this.#counts[item] ?? [])].sort(
        ([a, countA], [b, countB]) => countB - countA || this.#compareLabels(a, b),
      );
      return counts.filter(([, count]) => count >= counts[0][1] * MIN_COUNT_RATIO).map(([code]) => code);
    });
    const itemCounts = new Uint32Array(this.#labels.length);
    for (const codes of ranked) for (const code of codes.slice(0, 2 * MAX_TAGS_PER_ITEM)) itemCounts[code]++;
    const frequentCodes = Array.from(itemCounts.keys())
      .filter((code) => itemCounts[code] >= MIN_ITEMS_PER_TAG)
      .sort((a, b) => itemCounts[b] - itemCounts[a] || this.#compareLabels(a, b));
    const retainedCodes = new Set(frequentCodes.slice(0, MAX_TAGS));
    return ranked.map((codes) =>
      codes
        .filter((code) => retainedCodes.has(code))
        .slice(0, MAX_TAGS_PER_ITEM)
        .map((code) => this.#labels[code]),
    );
  }

  #compareLabels(a: number, b: number): number {
    return this.#labels[a] < this.#labels[b] ? -1 : 1;
  }

  /** Spellings that differ only in spaces, hyphens or a plural suffix share one code. */
  #registerTag(rawTag: string): number {
    const label = this.#normalizeTag(rawTag);
    const key = label?.replace(/[^\p{L}\p{N}]/gu, '').replace(/(?<=\p{L}{3}[^s])s$/u, '');
    let code = -1;
    if (label && key) {
      code = this.#codeByKey.get(key) ?? this.#labels.push(label) - 1;
      this.#codeByKey.set(key, code);
    }
    this.#codeByRawTag.set(rawTag, code);
    return code;
  }
}
