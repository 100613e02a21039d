import type { CacheFile } from '../domain/catalog-registry.ts';
import { getCatalogKinds, type AttributeInfo, type Catalog, type CatalogInfo } from '../domain/catalog.ts';
import type { Attribute } from '../domain/items.ts';
import type { Entry, EntryMatch } from '../domain/profile.ts';
import { decodeCatalogCache, type BlockReader } from '../formats/catalog/catalog-cache.ts';
import { parseCoreSections, parseSections, type RawSections } from '../formats/catalog/catalog-sections.ts';
import { Matcher } from '../matching/matcher.ts';
import { getContentFeatures } from '../math/content-features.ts';
import { Kernels } from '../math/kernels.ts';
import { getKindSubset } from '../recommender/kind-subset.ts';
import { buildCatalogCache } from './build-catalog-cache.ts';
import { createContextQueries } from './queries/context.ts';
import { createFindQueries } from './queries/find.ts';
import { createLibraryQueries } from './queries/library.ts';
import { createMatchingQueries } from './queries/matching.ts';
import { createRecommendationQueries } from './queries/recommendations.ts';
import { createRestoreQueries } from './queries/restore.ts';
import { createSemanticQueries } from './queries/semantic.ts';
import { createSocialQueries } from './queries/social.ts';
import { createTasteQueries } from './queries/taste.ts';
import { createTitleSearchQueries } from './queries/title-search.ts';
import { Session } from './session.ts';

export interface OpenedCatalog {
  info: CatalogInfo;
  attributes: AttributeInfo[];
  summariesByKind: Map<string, KindSummary>;
}

export interface KindSummary {
  itemCount: number;
  /** The attributes for which an item of the kind has a value. */
  attributes: AttributeInfo[];
}

function createQueries(session: Session) {
  return {
    context: createContextQueries(session),
    find: createFindQueries(session),
    library: createLibraryQueries(session),
    matching: createMatchingQueries(session),
    recommendations: createRecommendationQueries(session),
    restore: createRestoreQueries(session),
    semantic: createSemanticQueries(session),
    social: createSocialQueries(session),
    taste: createTasteQueries(session),
    titleSearch: createTitleSearchQueries(session),
  };
}

export type EngineQueries = ReturnType<typeof createQueries>;

function toAttributeInfo(attribute: Attribute): AttributeInfo {
  const { name, label, type, role } = attribute;
  return { name, label, type, role, unit: attribute.type === 'number' ? attribute.unit : undefined };
}

/** The engine worker's API. It serves one catalog: call `openCache`, or `readItems` and then `open`, before any query. */
export class EngineApi {
  queries!: EngineQueries;
  #decoded!: { core: Omit<Catalog, 'sections'>; matcher: Matcher };
  #session!: Session;
  readonly #readBlock: BlockReader;

  constructor(readBlock: BlockReader) {
    this.#readBlock = readBlock;
  }

  /** Parses and indexes the items, while another worker decompresses the sections for `open`. */
  readItems(coreSections: RawSections): void {
    const core = parseCoreSections(coreSections);
    const getPopularity = (): Float32Array => this.#session.recommender.itemStats.popularity;
    this.#decoded = { core, matcher: new Matcher(core, getPopularity) };
    this.#decoded.matcher.indexTitles();
    getContentFeatures(core.items);
  }

  open(modelSections: RawSections, kernels: WebAssembly.Module): OpenedCatalog {
    const catalog = { ...this.#decoded.core, sections: parseSections(modelSections) };
    this.#session = new Session(catalog, new Kernels(kernels), this.#decoded.matcher);
    // Sections are read lazily. These calls detect a corrupt one before the app switches to this catalog.
    this.#session.recommender.validateModels();
    this.#session.recommend({ topN: 1 });
    return this.#startServing();
  }

  /** Opens a result of `buildCache`, whose catalog is already validated. Rejects if the main block is corrupt. */
  async openCache(cacheFile: CacheFile, kernels: WebAssembly.Module): Promise<OpenedCatalog> {
    const catalog = await decodeCatalogCache(cacheFile, this.#readBlock);
    this.#session = new Session(catalog, new Kernels(kernels));
    return this.#startServing();
  }

  /** Takes seconds for a large catalog, so call it on a worker that serves no queries. */
  buildCache(coreSections: RawSections, modelSections: RawSections, kernels: WebAssembly.Module): CacheFile {
    const catalog = { ...parseCoreSections(coreSections), sections: parseSections(modelSections) };
    return buildCatalogCache(catalog, new Kernels(kernels));
  }

  #startServing(): OpenedCatalog {
    const { catalog } = this.#session;
    this.queries = createQueries(this.#session);
    const kindSummaries = getCatalogKinds(catalog.info).map((kind): [string, KindSummary] => {
      const { itemCount, items } = getKindSubset(catalog, kind);
      return [kind, { itemCount, attributes: items.attributes.map(toAttributeInfo) }];
    });
    return {
      info: catalog.info,
      attributes: catalog.items.attributes.map(toAttributeInfo),
      summariesByKind: new Map(kindSummaries),
    };
  }

  /** Fits the default model ahead of the first query, while the page is still rendering. */
  fitUser(): void {
    this.#session.userContext.getScorer('hybrid');
  }

  /** If `reset` is true, `entries` replaces all previous entries. */
  updateEntries(entries: readonly Entry[], reset: boolean): EntryMatch[] {
    return reset ? this.#session.setEntries(entries) : this.#session.updateEntries(entries);
  }
}
