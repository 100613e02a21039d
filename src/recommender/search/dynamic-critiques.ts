import { PAGE_SIZE, VISIBLE_SIMPLE_CRITIQUE_COUNT, type Critique } from '../../domain/search.ts';
import type { CandidateSet } from './candidate-set.ts';
import { filterItems, matchConstraint } from './constraint-evaluation.ts';
import type { ScoredCritique } from './critiques.ts';
import { downsampleEvenly } from './histogram.ts';

const MAX_DYNAMIC_CRITIQUES = 6;
const MAX_CHANGES = 3;
/** Patterns are mined from a sample of this many candidates, and then counted over all candidates. */
const SAMPLE_SIZE = 512;
const MAX_SIMPLE_CRITIQUES = 80;
const BEAM_WIDTH = 6;
const MIN_SUPPORT = 0.02;
/** Each additional change must exclude at least 10% of the pattern's matches. */
const MAX_RETAINED_RATIO = 0.9;
/** A first change is scored as if a second change had divided its support by this factor. */
const LOOKAHEAD_FACTOR = 3;
const CRITIQUE_SCORE_WEIGHT = 0.5;

interface Pattern {
  parts: number[];
  /** Indices of the sample items that match the pattern. */
  matchIndices: number[];
  score: number;
}

/** Level-wise beam search for frequent patterns of simple critiques. */
class PatternMiner {
  readonly #simpleCritiques: ScoredCritique[];
  readonly #matchMasks: Uint8Array[];
  readonly #sampleIndices: number[];
  readonly #candidateCount: number;
  /** For each sampled candidate, the remaining cost to reach it after the best critique selected so far. */
  readonly #costs: Float64Array;

  constructor({ items, itemIndices }: CandidateSet, simpleCritiques: ScoredCritique[], displayedItems: Uint32Array) {
    const sample = downsampleEvenly(itemIndices, SAMPLE_SIZE);
    this.#simpleCritiques = simpleCritiques;
    this.#matchMasks = simpleCritiques.map(({ critique }) => matchConstraint(items, critique.constraints[0], sample));
    this.#sampleIndices = [...sample.keys()];
    this.#candidateCount = itemIndices.length;
    this.#costs = Float64Array.from(sample, (item) =>
      displayedItems.includes(item) ? 0 : this.#computeCost(sample.length),
    );
    for (const matchMask of this.#matchMasks.slice(0, VISIBLE_SIMPLE_CRITIQUE_COUNT))
      this.#updateCosts(this.#sampleIndices.filter((index) => matchMask[index]));
  }

  /** Returns the parts of the best pattern with two or more changes, or undefined if no pattern reduces any cost. */
  selectNextPattern(): number[] | undefined {
    let level: Pattern[] = [{ parts: [], matchIndices: this.#sampleIndices, score: 0 }];
    let best: Pattern | undefined;
    for (let changeCount = 1; changeCount <= MAX_CHANGES; changeCount++) {
      level = this.#expandLevel(level);
      if (changeCount > 1 && level.length > 0 && level[0].score > (best?.score ?? 0)) best = level[0];
    }
    if (best) this.#updateCosts(best.matchIndices);
    return best?.parts;
  }

  /** Cost in bits: log2(1 + the number of result pages that a critique with this `support` leaves). */
  #computeCost(support: number): number {
    return Math.log2(1 + (support * this.#candidateCount) / this.#sampleIndices.length / PAGE_SIZE);
  }

  #updateCosts(matchIndices: number[]): void {
    const cost = this.#computeCost(matchIndices.length);
    for (const index of matchIndices) this.#costs[index] = Math.min(this.#costs[index], cost);
  }

  #expandLevel(level: Pattern[]): Pattern[] {
    const expanded = new Map<string, Pattern & { part: number }>();
    const costs = this.#costs;
    for (const { parts: parentParts, matchIndices } of level) {
      this.#matchMasks.forEach((matchMask, part) => {
        let support = 0;
        for (let index = 0; index < matchIndices.length; index++) support += matchMask[matchIndices[index]];
        if (
          support < MIN_SUPPORT * costs.length ||
          (parentParts.length > 0 && support > MAX_RETAINED_RATIO * matchIndices.length)
        )
          return;
        const cost = this.#computeCost(parentParts.length === 0 ? support / LOOKAHEAD_FACTOR : support);
        let costReduction = 0;
        for (let index = 0; index < matchIndices.length; index++)
          costReduction += matchMask[matchIndices[index]] * Math.max(costs[matchIndices[index]] - cost, 0);
        const parts = [...parentParts, part].sort((a, b) => a - b);
        // A pattern with a worsening change must also have an improving change.
        const gains = parts.map((critiqueIndex) => this.#simpleCritiques[critiqueIndex].gain);
        if (gains.includes(-1) && !gains.includes(1)) return;
        const meanCritiqueScore =
          parts.reduce((sum, critiqueIndex) => sum + this.#simpleCritiques[critiqueIndex].score, 0) / parts.length;
        expanded.set(parts.join(), {
          parts,
          matchIndices,
          part,
          score: costReduction * (1 + CRITIQUE_SCORE_WEIGHT * meanCritiqueScore),
        });
      });
    }
    return [...expanded.values()]
      .sort((a, b) => b.score - a.score)
      .slice(0, BEAM_WIDTH)
      .map(({ part, matchIndices, ...pattern }) => ({
        ...pattern,
        matchIndices: matchIndices.filter((index) => this.#matchMasks[part][index]),
      }));
  }
}

/**
 * Mines compound critiques that are frequent among `candidates`. Each is selected greedily by how much it reduces the
 * cost of reaching the candidates that `displayedItems` and the other critiques cover worst.
 */
export function mineDynamicCritiques(
  candidates: CandidateSet,
  simpleCritiques: ScoredCritique[],
  displayedItems: Uint32Array,
): Critique[] {
  const miner = new PatternMiner(candidates, simpleCritiques.slice(0, MAX_SIMPLE_CRITIQUES), displayedItems);
  const critiques: Critique[] = [];
  while (critiques.length < MAX_DYNAMIC_CRITIQUES) {
    const parts = miner.selectNextPattern()?.map((part) => simpleCritiques[part].critique);
    if (!parts) break;
    const constraints = parts.flatMap((part) => part.constraints);
    const constraintsBySelectivity = parts.toSorted((a, b) => a.count - b.count).flatMap((part) => part.constraints);
    const matches = constraintsBySelectivity.reduce(
      (remaining, constraint) => filterItems(candidates.items, constraint, remaining),
      candidates.itemIndices,
    );
    critiques.push({ changes: parts.flatMap((part) => part.changes), constraints, count: matches.length });
  }
  return critiques;
}
