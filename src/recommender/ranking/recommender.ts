import { readSection, type Catalog } from '../../domain/catalog.ts';
import { deriveTable } from '../../domain/derived-tables.ts';
import { MODEL_NAMES, type ModelName, type Reason } from '../../domain/recommendation.ts';
import { getContentFeatures, type ContentFeatures } from '../../math/content-features.ts';
import { buildHashIndex, findItemsByKey } from '../../math/hash-index.ts';
import type { Kernels } from '../../math/kernels.ts';
import { memoizeOnce } from '../../util/memoize.ts';
import { baselineDefinition } from '../models/baseline/model.ts';
import { contentDefinition } from '../models/content/content.ts';
import { demographicDefinition } from '../models/demographic/model.ts';
import { loadExternalSignals } from '../models/hybrid/external-signals.ts';
import { loadHybrid, type HybridModel } from '../models/hybrid/hybrid.ts';
import { implicitMfDefinition } from '../models/implicit-mf/model.ts';
import { itemKnnDefinition } from '../models/item-knn/model.ts';
import { itemRegressionDefinition } from '../models/item-regression/model.ts';
import { readItemStats, type ItemStats } from '../models/item-stats.ts';
import type { Model, ModelDefinition, ScorerLookup, UserScorer } from '../models/model.ts';
import { popularityDefinition } from '../models/popularity/popularity.ts';
import { ratingMfDefinition } from '../models/rating-mf/model.ts';
import type { UserHistory } from '../models/user-history.ts';
import { userKnnDefinition } from '../models/user-knn/model.ts';
import { Franchises } from './franchises.ts';

const MODEL_DEFINITIONS: ModelDefinition[] = [
  popularityDefinition,
  contentDefinition,
  userKnnDefinition,
  itemKnnDefinition,
  itemRegressionDefinition,
  implicitMfDefinition,
  baselineDefinition,
  ratingMfDefinition,
  demographicDefinition,
];

/** An additive score term from outside the models, such as the season or a friend's ratings. */
export interface ScoreAdjustment {
  kind: Reason['kind'];
  /** The amount added to each item's log-odds of a like: 0.7 doubles the odds, and 0 has no effect. */
  amounts: Float32Array;
  /** Explains the adjustment of `item`, in the direction given by `amounts`. */
  formatReason(item: number): string;
}

/** A user's history, with their scorers for a catalog's models. */
export interface UserContext {
  recommender: Recommender;
  userHistory: UserHistory;
  getScorer: ScorerLookup;
  adjustments: readonly ScoreAdjustment[];
}

export interface RecommenderOptions {
  /** Loads each model on first use, and never frees its memory. By default they load now, in the current heap scope. */
  isLazy?: boolean;
}

/** A catalog and its models, which can be fitted to any user. */
export class Recommender {
  readonly catalog: Catalog;
  readonly itemStats: ItemStats;
  readonly features: ContentFeatures;
  readonly franchises: Franchises;
  readonly #models = new Map<ModelName, () => Model | undefined>();
  readonly #hybrid: HybridModel;
  readonly #getIdIndex = memoizeOnce(() => {
    const { items } = this.catalog;
    return deriveTable(items, 'item ids', () => buildHashIndex((addKey) => items.ids.forEach(addKey)));
  });

  constructor(catalog: Catalog, kernels: Kernels, { isLazy = false }: RecommenderOptions = {}) {
    this.catalog = catalog;
    this.itemStats = readItemStats(catalog);
    this.features = getContentFeatures(catalog.items);
    const { userCount, counts, hasEvidence } = this.itemStats;
    this.franchises = new Franchises(
      catalog.items,
      (item) => userCount > 0 && counts[item] === 0 && hasEvidence[item] === 1,
    );
    for (const definition of MODEL_DEFINITIONS) {
      const { name, section } = definition;
      const getModel = memoizeOnce(() => {
        const model = definition.load(catalog, kernels);
        // The first use may be inside another call's scope, which must not free the model.
        if (isLazy) kernels.retainAllocations();
        return model;
      });
      if (isLazy && section ? Object.hasOwn(catalog.sections, section.name) : getModel())
        this.#models.set(name, getModel);
    }
    this.#hybrid = loadExternalSignals(catalog.items, this.itemStats) ?? loadHybrid(catalog, kernels, this.itemStats);
  }

  get modelNames(): ModelName[] {
    return MODEL_NAMES.filter((name) => name === 'hybrid' || this.#models.has(name));
  }

  getModel<LoadedModel extends Model>(definition: ModelDefinition<LoadedModel>): LoadedModel | undefined {
    return this.#models.get(definition.name)?.() as LoadedModel | undefined;
  }

  /** Throws if a model's section is corrupt, without loading the model. */
  validateModels(): void {
    for (const { section } of MODEL_DEFINITIONS) if (section) readSection(this.catalog, section);
  }

  findItemIndex(id: string): number | undefined {
    return findItemsByKey(this.#getIdIndex(), id).at(-1);
  }

  fit(userHistory: UserHistory): UserContext {
    const scorers = new Map<ModelName, UserScorer | undefined>();
    const getScorer: ScorerLookup = (name) => {
      if (!scorers.has(name)) {
        const scorer =
          name === 'hybrid' ? this.#hybrid.fit(userHistory, getScorer) : this.#models.get(name)?.()?.fit(userHistory);
        scorers.set(name, scorer && { ...scorer, scoreAll: memoizeOnce(scorer.scoreAll) });
      }
      return scorers.get(name);
    };
    return { recommender: this, userHistory, getScorer, adjustments: [] };
  }
}

/** The returned context shares the scorers of `userContext`, so this is cheap. */
export function withAdjustments(userContext: UserContext, adjustments: readonly ScoreAdjustment[]): UserContext {
  return adjustments.length === 0
    ? userContext
    : { ...userContext, adjustments: [...userContext.adjustments, ...adjustments] };
}

export function sumAdjustments({ adjustments }: UserContext, item: number): number {
  let sum = 0;
  for (const { amounts } of adjustments) sum += amounts[item];
  return sum;
}
