// The weights of the log-linear model in external-signals.ts, as printed by `npm run bench -- signal-weights`.

/** Terms that order the items in about the same way for every user. */
export const GENERAL_WEIGHTS = {
  popularity: 1.29,
  recency: 2.26,
  recentPopularity: 0.29,
  acclaim: 0.64,
  excessAcclaim: -0.28,
  rating: 1.29,
};

/** Terms that depend on the user's history. The last eight are the user's record with the labels of an attribute role. */
export const PERSONAL_WEIGHTS = {
  popularityMatch: 0.31,
  recencyMatch: 0.48,
  implicit: 1.04,
  /** Fitted as 0.02 on films. Raised by hand, because series and books have little other evidence of a shared audience. */
  links: 0.3,
  genre: 0.29,
  year: 0.43,
  creator: 0.64,
  cast: 0.27,
  country: 0.32,
  language: 0.38,
  tag: 0.22,
  mood: 0.41,
};

export type SignalWeights = typeof GENERAL_WEIGHTS & typeof PERSONAL_WEIGHTS;

/** The most likely next likes are the same famous items for everyone, so a list gives the personal terms more weight. */
const PERSONAL_EMPHASIS = 1.6;

export function emphasizePersonalWeights(weights: SignalWeights): SignalWeights {
  const personalNames = Object.keys(PERSONAL_WEIGHTS) as (keyof typeof PERSONAL_WEIGHTS)[];
  return { ...weights, ...Object.fromEntries(personalNames.map((name) => [name, PERSONAL_EMPHASIS * weights[name]])) };
}

export const SIGNAL_WEIGHTS = emphasizePersonalWeights({ ...GENERAL_WEIGHTS, ...PERSONAL_WEIGHTS });
