import { getRowCount } from '../../math/csr-matrix.ts';
import { SESSION_WEIGHTS, type DatedRatings } from './rating-sessions.ts';

const MIN_TITLE_COUNT = 3;
/** A token in more than this fraction of titles, such as "the", is a stop word. */
const MAX_TITLE_SHARE = 0.01;
const MIN_STOP_WORD_THRESHOLD = 10;
const SAMPLED_RATING_COUNT = 100_000;

/** A token that occurs in several titles. */
export interface TitleToken {
  /** Indices into `items` of the titles that contain the token. */
  itemIndices: number[];
  /**
   * Factor by which the standard deviation grows because users rate several of the items in one session, as with a
   * series.
   */
  overdispersion: number;
}

function estimateOverdispersion(ratings: DatedRatings, tokensByItem: number[][], tokenCount: number): Float64Array {
  const { indptr, indices, days, sessionSizes } = ratings;
  const [varianceSums, covarianceSums] = [new Float64Array(tokenCount), new Float64Array(tokenCount)];
  const stride = Math.ceil(days.length / SAMPLED_RATING_COUNT);
  for (let user = 0; user < getRowCount(ratings); user += stride) {
    const sessionTokenCounts = new Map<number, number>();
    for (let index = indptr[user]; index < indptr[user + 1]; index++) {
      for (const token of tokensByItem[indices[index]] ?? []) {
        const key = days[index] * tokenCount + token;
        const previousCount = sessionTokenCounts.get(key) ?? 0;
        sessionTokenCounts.set(key, previousCount + 1);
        varianceSums[token] += SESSION_WEIGHTS[sessionSizes[index]] ** 2;
        covarianceSums[token] += 2 * previousCount * SESSION_WEIGHTS[sessionSizes[index]] ** 2;
      }
    }
  }
  return covarianceSums.map((covariance, token) => Math.sqrt(1 + (covariance && covariance / varianceSums[token])));
}

export function extractTitleTokens(ratings: DatedRatings, titles: string[], items: Uint32Array): TitleToken[] {
  const itemIndicesByToken = new Map<string, number[]>();
  items.forEach((item, itemIndex) => {
    for (const token of new Set(titles[item].toLowerCase().match(/\p{L}{3,}/gu))) {
      if (!itemIndicesByToken.get(token)?.push(itemIndex)) itemIndicesByToken.set(token, [itemIndex]);
    }
  });
  const maxTitleCount = Math.max(MAX_TITLE_SHARE * items.length, MIN_STOP_WORD_THRESHOLD);
  const tokenItemIndices = [...itemIndicesByToken.values()].filter(
    ({ length }) => length >= MIN_TITLE_COUNT && length <= maxTitleCount,
  );
  const tokensByItem = new Array<number[]>(titles.length);
  tokenItemIndices.forEach((members, token) =>
    members.forEach((itemIndex) => (tokensByItem[items[itemIndex]] ??= []).push(token)),
  );
  const clumping = estimateOverdispersion(ratings, tokensByItem, tokenItemIndices.length);
  return tokenItemIndices.map((itemIndices, token) => ({ itemIndices, overdispersion: clumping[token] }));
}
