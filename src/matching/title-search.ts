import MiniSearch, { type SearchOptions } from 'minisearch';
import { findLabelAttributeByRole, findNumberAttributeByRole, getLabels, type ItemTable } from '../domain/items.ts';
import { selectTopK } from '../math/top-k.ts';
import { normalizeText, tokenizeTitle } from '../util/text.ts';

/** Titles indexed per batch: small enough that a batch does not noticeably delay a rating update. */
const BATCH_SIZE = 1000;
/** The most popular titles have a separate index, in which even a one-letter prefix search is fast. */
const HEAD_SIZE = 10_000;
const MIN_PREFIX_LENGTH = 4;
const MAX_WORDS = 12;
/** Number of the most popular hits that are rescored by title match. */
const RERANK_COUNT = 300;
/** Words that occur in a quarter of all titles and are not selective. */
const STOP_WORDS = new Set(['the', 'a', 'an', 'of', 'and', 'in', 'to']);

const splitWords = (text: string): string[] =>
  normalizeText(text)
    .replaceAll("'", '')
    .match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

/** `tokenizeTitle` leaves "i", "v" and "x" alone. They are numerals after one of these words, or at the end of a title. */
const NUMERAL_PATTERN = /(?<=\b(?:episode|part|chapter|vol\.?|volume|book) )[ivx]\b|(?<=\w )[vx](?=$|:)/gi;
const NUMBER_BY_NUMERAL: Record<string, string> = { i: '1', v: '5', x: '10' };

const tokenizeWithNumerals = (text: string): string[] =>
  tokenizeTitle(text.replace(NUMERAL_PATTERN, (numeral) => NUMBER_BY_NUMERAL[numeral.toLowerCase()]));

/** "Spider-Man II" is also found as "spiderman" and "2". */
function extractTerms(text: string): string[] {
  const joinedWords = /[.·-]/.test(text) ? splitWords(text.replace(/[.·-]/g, '')) : [];
  return [...new Set([...splitWords(text), ...joinedWords, ...text.split('\n').flatMap(tokenizeWithNumerals)])];
}

/** Equal for "Spider-Man II" and "spiderman 2". */
const normalizePhrase = (text: string): string => tokenizeWithNumerals(text.replace(/^(the|an?) /i, '')).join('');

const createIndex = (): MiniSearch<{ id: number; text: string }> =>
  new MiniSearch({
    fields: ['text'],
    tokenize: extractTerms,
    processTerm: (term) => term,
    searchOptions: { combineWith: 'AND', tokenize: (text) => text.split(' ') },
  });

/** Incremental search by title, alternative titles, year and creator. */
export class TitleSearch {
  readonly #items: ItemTable;
  readonly #popularity: Float32Array;
  readonly #itemsByPopularity: Uint32Array;
  readonly #headIndex = createIndex();
  readonly #tailIndex = createIndex();
  #indexedCount = 0;

  constructor(items: ItemTable, popularity: Float32Array) {
    this.#items = items;
    this.#popularity = popularity;
    this.#itemsByPopularity = selectTopK(popularity, popularity.length);
    this.indexNextBatch();
  }

  get isComplete(): boolean {
    return this.#indexedCount === this.#itemsByPopularity.length;
  }

  /** Indexes the next `BATCH_SIZE` titles. Returns true when all titles are indexed. */
  indexNextBatch(): boolean {
    for (const item of this.#itemsByPopularity.subarray(this.#indexedCount, this.#indexedCount + BATCH_SIZE)) {
      (this.#indexedCount++ < HEAD_SIZE ? this.#headIndex : this.#tailIndex).add({
        id: item,
        text: this.#getDocumentText(item),
      });
    }
    return this.isComplete;
  }

  search(text: string, topN: number): number[] {
    const words = splitWords(text).slice(0, MAX_WORDS);
    const tokens = tokenizeWithNumerals(text).slice(0, MAX_WORDS);
    let hits = this.#findHits(words);
    if (tokens.join() !== words.join()) hits = [...new Set([...hits, ...this.#findHits(tokens)])];
    if (hits.length === 0) {
      hits = this.#findHits(tokens, {
        fuzzy: (term) => term.length > 3 && 0.25,
        maxFuzzy: 2,
      });
    }
    const phrase = normalizePhrase(text);
    // Boost titles no longer than the query, so that an exact match is a candidate whatever its popularity.
    const isShort = (item: number): boolean => this.#items.titles[item].length <= text.length + 'The '.length;
    const candidates = Array.from(
      selectTopK(
        hits.map((item) => this.#popularity[item] + Number(isShort(item))),
        RERANK_COUNT,
      ),
      (index) => hits[index],
    );
    const scores = candidates.map((item) => Math.log(this.#popularity[item]) + this.#scoreTitleMatch(item, phrase));
    return Array.from(selectTopK(scores, topN), (index) => candidates[index]);
  }

  #findHits(words: string[], options: SearchOptions = {}): number[] {
    // The last word may be a prefix, so it is retained even if it is a stop word.
    const queryWords = words.filter((word, index) => index === words.length - 1 || !STOP_WORDS.has(word));
    return [
      ...this.#headIndex.search(queryWords.join(' '), { prefix: true, ...options }).map(({ id }) => id),
      ...this.#findTailHits(queryWords, options),
    ];
  }

  /** A short prefix is slow to look up in the tail index, so it only filters the hits of the preceding words. */
  #findTailHits(queryWords: string[], options: SearchOptions): number[] {
    const shortPrefix =
      queryWords.length > 1 ? queryWords.slice(-1).find((word) => word.length < MIN_PREFIX_LENGTH) : undefined;
    const significantWords = (shortPrefix ? queryWords.slice(0, -1) : queryWords).filter(
      (word) => !STOP_WORDS.has(word),
    );
    return this.#tailIndex
      .search(significantWords.join(' '), { prefix: (term) => term.length >= MIN_PREFIX_LENGTH, ...options })
      .map(({ id }) => id)
      .filter(
        (item) =>
          !shortPrefix || extractTerms(this.#getDocumentText(item)).some((term) => term.startsWith(shortPrefix)),
      );
  }

  #getDocumentText(item: number): string {
    const year = findNumberAttributeByRole(this.#items, 'year')?.values[item] || '';
    const creators = findLabelAttributeByRole(this.#items, 'creator');
    return [...this.#getTitles(item), year, ...(creators ? getLabels(creators, item) : [])].join('\n');
  }

  /** In units of log popularity: an exact match outranks a prefix match unless the latter is far more popular. */
  #scoreTitleMatch(item: number, phrase: string): number {
    const scores = this.#getTitles(item).map((title) => {
      const normalizedTitle = normalizePhrase(title);
      if (normalizedTitle === phrase) return phrase.length > 2 ? 6 : 3;
      return normalizedTitle.startsWith(phrase) ? 2 : Number(normalizedTitle.includes(phrase));
    });
    return Math.max(...scores);
  }

  #getTitles(item: number): string[] {
    return [this.#items.titles[item], ...this.#items.otherTitles[item]];
  }
}
