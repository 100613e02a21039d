import { sum } from 'd3-array';
import { LRUCache } from 'lru-cache';
import { stemmer } from 'stemmer';
import { USER_TAGS_ATTRIBUTE } from '../../domain/constraints.ts';
import { hasLabels, type Attribute, type ItemTable } from '../../domain/items.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { normalizeText } from '../../util/text.ts';
import { STOP_WORDS } from './query-parser/word-lists.ts';

/** A word in a title or a person's name says less about an item's content than a word in its description. */
const FIELD_WEIGHTS = { title: 0.3, description: 1, names: 0.3 };
type Field = keyof typeof FIELD_WEIGHTS;
/** BM25's saturation of term frequency, and its normalization by document length. */
const K1 = 1.2;
const B = 0.3;
/** The fraction of a word's occurrences that must be in names for it to count as a name. */
const MIN_NAME_FRACTION = 0.9;
const MAX_CACHED_QUERIES = 32;
const WORD_PATTERN = /[\p{L}\p{N}\p{M}]+/gu;

/** The items that have a term in ascending order, each with the term's frequency weighted by field. */
interface Postings<List = number[]> {
  items: List;
  frequencies: List;
  /** Occurrences in the `names` field, and in all fields. */
  nameCount: number;
  totalCount: number;
}

type PackedPostings = Postings<Float32Array | Uint32Array>;

const createPostings = (): Postings => ({ items: [], frequencies: [], nameCount: 0, totalCount: 0 });

/** Typed arrays are outside the JavaScript heap, whose size sets the length of a garbage collection's pause. */
function packPostings({ items, frequencies, ...counts }: Postings): PackedPostings {
  return { items: new Uint32Array(items), frequencies: new Float32Array(frequencies), ...counts };
}

export interface KeywordMatches {
  /** BM25 divided by the sum of the query's IDFs: about 1 for an item with each word once in its description. */
  scores: Float32Array;
  /** The fraction of the query's IDF sum whose words an item has in any field. */
  coverages: Float32Array;
  /** The part of `coverages` from words that occur almost only in names, such as "kubrick". */
  nameCoverages: Float32Array;
}

export function getKeywordField({ name, type, role }: Attribute): Field | undefined {
  if (type === 'number' || type === 'place' || role === 'kind' || name === USER_TAGS_ATTRIBUTE.name) return undefined;
  return role === 'creator' || role === 'cast' || role === 'series' ? 'names' : 'description';
}

export function splitWords(text: string): string[] {
  return text.match(WORD_PATTERN) ?? [];
}

/** Returns the stem of `word`, or the empty string if it is not indexed. */
export function toTerm(word: string): string {
  const normalizedWord = normalizeText(word);
  return word.length < 2 || STOP_WORDS.has(normalizedWord) ? '' : stemmer(normalizedWord);
}

export function getTerms(text: string): Set<string> {
  return new Set(splitWords(text).map(toTerm).filter(Boolean));
}

/** BM25's inverse document frequency of a term that `matchCount` of `documentCount` documents have. */
export function computeIdf(matchCount: number, documentCount: number): number {
  return Math.log(1 + (documentCount - matchCount + 0.5) / (matchCount + 0.5));
}

/** A BM25F index over columns. Unlike a general text index, it tokenizes a label once, not once for each item. */
class KeywordIndex {
  readonly #postingsByTerm: Map<string, PackedPostings>;
  readonly #lengths: Float32Array;
  readonly #meanLength: number;
  readonly matchCache = new LRUCache<string, KeywordMatches>({
    max: MAX_CACHED_QUERIES,
    memoMethod: (text) => this.#search(text),
  });

  constructor({ titles, attributes }: ItemTable) {
    const lengths = (this.#lengths = new Float32Array(titles.length));
    const postingsByTerm = new Map<string, Postings>();
    const addTerm = (term: string): Postings | null => {
      if (term && !postingsByTerm.has(term)) postingsByTerm.set(term, createPostings());
      return postingsByTerm.get(term) ?? null;
    };
    const postingsByWord = new Map<string, Postings | null>();
    const getPostings = (word: string): Postings | null => {
      let postings = postingsByWord.get(word);
      if (postings === undefined) postingsByWord.set(word, (postings = addTerm(toTerm(word))));
      return postings;
    };
    const tokenize = (text: string): (Postings | null)[] => splitWords(text).map(getPostings);
    const addTokens = (item: number, tokens: (Postings | null)[], field: Field): void => {
      const weight = FIELD_WEIGHTS[field];
      for (const postings of tokens) {
        if (!postings) continue;
        const lastIndex = postings.items.length - 1;
        if (lastIndex >= 0 && postings.items[lastIndex] === item) postings.frequencies[lastIndex] += weight;
        else {
          postings.items.push(item);
          postings.frequencies.push(weight);
        }
        postings.nameCount += +(field === 'names');
        postings.totalCount++;
        lengths[item] += weight;
      }
    };
    const columnIndexers = attributes.flatMap((attribute) => {
      const field = getKeywordField(attribute);
      if (!field) return [];
      if (attribute.type === 'text') return (item: number) => addTokens(item, tokenize(attribute.values[item]), field);
      if (!hasLabels(attribute)) return [];
      const { indptr, codes } = attribute;
      const tokensByCode = attribute.labels.map(tokenize);
      return (item: number) => {
        for (let offset = indptr[item]; offset < indptr[item + 1]; offset++)
          addTokens(item, tokensByCode[codes[offset]], field);
      };
    });
    titles.forEach((title, item) => {
      addTokens(item, tokenize(title), 'title');
      for (const indexColumn of columnIndexers) indexColumn(item);
    });
    this.#postingsByTerm = new Map(Array.from(postingsByTerm, ([term, postings]) => [term, packPostings(postings)]));
    // Weighted by length, so that a majority of items with only a title does not make every description seem long.
    this.#meanLength = sum(lengths, (length) => length * length) / sum(lengths);
  }

  getPostingLists(text: string): PackedPostings[] {
    return Array.from(getTerms(text), (term) => this.#postingsByTerm.get(term) ?? packPostings(createPostings()));
  }

  #search(text: string): KeywordMatches {
    const itemCount = this.#lengths.length;
    const [scores, coverages, nameCoverages] = Array.from({ length: 3 }, () => new Float32Array(itemCount));
    const postingLists = this.getPostingLists(text);
    const getIdf = ({ items }: PackedPostings): number => computeIdf(items.length, itemCount);
    const idfSum = sum(postingLists, getIdf);
    for (const postings of postingLists) {
      const share = getIdf(postings) / idfSum;
      const isName = postings.nameCount >= MIN_NAME_FRACTION * postings.totalCount;
      postings.items.forEach((item, index) => {
        const frequency = postings.frequencies[index] / (1 - B + (B * this.#lengths[item]) / this.#meanLength);
        scores[item] += (share * frequency * (K1 + 1)) / (frequency + K1);
        coverages[item] += share;
        if (isName) nameCoverages[item] += share;
      });
    }
    return { scores, coverages, nameCoverages };
  }
}

/** Keyed by `titles` and then by attribute names, so that a change of the user's tags rebuilds no index. */
const getIndexCache = memoizeWeak<string[], Map<string, KeywordIndex>>(() => new Map());

/** The first call for `items` builds the index. */
function getKeywordIndex(items: ItemTable): KeywordIndex {
  const key = JSON.stringify(items.attributes.filter(getKeywordField).map(({ name }) => name));
  const indexes = getIndexCache(items.titles);
  const index = indexes.get(key) ?? new KeywordIndex(items);
  indexes.set(key, index);
  return index;
}

/** The returned arrays are shared and must not be mutated. */
export function matchKeywords(items: ItemTable, text: string): KeywordMatches {
  return getKeywordIndex(items).matchCache.memo(text);
}

/** Whether an item that is 1 in `mask` has a word of `text`. */
export function hasKeywordMatch(items: ItemTable, text: string, mask: Uint8Array): boolean {
  const postingLists = getKeywordIndex(items).getPostingLists(text);
  return postingLists.some((postings) => postings.items.some((item) => mask[item]));
}

/** Counts the occurrences of `word` outside the names of people and series. */
export function countMentions(items: ItemTable, word: string): number {
  return sum(getKeywordIndex(items).getPostingLists(word), ({ totalCount, nameCount }) => totalCount - nameCount);
}
