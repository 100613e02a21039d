import { untrack } from 'svelte';
import * as v from 'valibot';
import {
  findDistanceConstraint,
  getConditionKey,
  MAX_CONSTRAINTS,
  mergeConstraints,
  type Constraint,
} from '../../../domain/constraints.ts';
import {
  PAGE_SIZE,
  type ConstraintQuery,
  type ConstraintRule,
  type ConstraintSearchResult,
  type Critique,
  type ResultItem,
  type SearchPreferences,
} from '../../../domain/search.ts';
import { capitalizeFirst } from '../../../util/text.ts';
import type { Services } from '../../services/context.ts';
import { engine } from '../../services/engine.svelte.ts';
import { library } from '../../services/library-instance.ts';
import { LiveQuery } from '../../services/live-query.svelte.ts';
import { findEntryByItemId } from '../../services/recommendations.ts';
import { selectedKind } from '../../services/selected-kind.ts';
import { getEligibilityRules } from './eligibility-rules.svelte.ts';
import { formatConstraintLabel, getAttributeLabel, TOO_MANY_CONSTRAINTS_MESSAGE } from './format-constraints.ts';
import { DEVICE_POSITION_NAME } from './location/geolocation.ts';
import { parseRequest } from './parse-request.ts';
import { recordConstraintUse, recordCritiqueUse, updateTermWeights } from './preference-learning.ts';
import { EMPTY_CRITERIA, SearchHistory } from './search-history.svelte.ts';
import { searchClient, searchPreferences, type NamedSearch } from './search-records.ts';
import { searchSnapshotSchema, type SearchCriteria, type SearchSnapshot } from './search-snapshot.ts';

const MAX_RESULT_COUNT = 120;
export const MAX_COMPARED_COUNT = 4;

/** A result with the parts of the query that produced it, because the current search may have changed since. */
export type ResultWithConstraints = ConstraintSearchResult & { constraints: Constraint[]; hasRefinements: boolean };

/** One profile's search in one catalog: its constraints, its history, and the preferences learned from it. */
export class FindState {
  readonly searchHistory = new SearchHistory();
  topN = $state(PAGE_SIZE);
  sort = $state.raw<ConstraintQuery['sort']>();
  tasteWeight = $state(1);
  symmetric = $state(false);
  includeSeen = $state(false);
  comparedItems = $state.raw<ResultItem[]>([]);
  isFilterPanelOpen = $state(false);
  isCritiquePanelOpen = $state(false);
  readonly #toasts: Services['toasts'];
  readonly #scope: string;
  #resetCount = $state(0);
  #requestCount = 0;

  /** `scope` identifies the profile and catalog. */
  constructor(toasts: Services['toasts'], scope: string) {
    this.#toasts = toasts;
    this.#scope = scope;
  }

  get criteria(): SearchCriteria {
    return this.searchHistory.criteria;
  }

  get query(): ConstraintQuery {
    const { constraints, like, skippedAttributes } = this.criteria;
    const { topN, sort, tasteWeight, symmetric, includeSeen } = this;
    void this.#resetCount;
    // Untracked, so that learned preferences apply from the next step and results do not reorder under the pointer.
    const preferencesSnapshot = untrack(() => searchPreferences.value);
    return {
      kind: selectedKind.name,
      constraints,
      like: like && { id: like.id, symmetric },
      skippedAttributes,
      topN,
      sort,
      tasteWeight,
      includeSeen,
      eligibilityRules: getEligibilityRules(),
      preferences: preferencesSnapshot,
      skipRefinements: !this.isFilterPanelOpen,
      skipCritiques: !this.isCritiquePanelOpen,
    };
  }

  /** Must be called during component initialization. */
  createLiveQuery(): LiveQuery<ResultWithConstraints> {
    return new LiveQuery(() => {
      const { query } = this;
      return searchClient
        .search(query)
        .then((result) => ({ ...result, constraints: query.constraints, hasRefinements: !query.skipRefinements }));
    });
  }

  /** Omits a center that is the device's position or unnamed coordinates, which only an explicit save may store. */
  createSnapshot(): SearchSnapshot {
    const constraints = this.criteria.constraints.filter(
      (constraint) => constraint.kind !== 'near' || (constraint.place ?? DEVICE_POSITION_NAME) !== DEVICE_POSITION_NAME,
    );
    return {
      scope: this.#scope,
      criteria: { ...this.criteria, constraints },
      sort: this.sort,
      includeSeen: this.includeSeen,
    };
  }

  /** Does nothing if a search has begun, or if `snapshot` is invalid or belongs to another profile or catalog. */
  restoreSnapshot(snapshot: unknown): void {
    if (this.searchHistory.steps.length > 1 || !v.is(searchSnapshotSchema, snapshot) || snapshot.scope !== this.#scope)
      return;
    this.searchHistory.steps = [{ text: 'Start', criteria: snapshot.criteria }];
    this.sort = snapshot.sort;
    this.includeSeen = snapshot.includeSeen;
  }

  /** Replaces the previous request's constraints and anchor item with those of `input`. Filters and rules remain. */
  async submitRequest(input: string): Promise<void> {
    const text = input.trim();
    const requestNumber = ++this.#requestCount;
    const getRetainedCriteria = (): Pick<SearchCriteria, 'constraints' | 'like'> => {
      const { constraints, like, request } = this.criteria;
      return {
        constraints: constraints.filter(
          ({ attribute, rule }) => rule !== undefined || !request?.attributes.includes(attribute),
        ),
        like: request?.hasAnchor ? undefined : like,
      };
    };
    if (!text) {
      if (this.criteria.request) this.#pushStep('Cleared the words', { ...getRetainedCriteria(), request: undefined });
      return;
    }
    const {
      constraints: added,
      like,
      kind,
      unrecognizedWords: ignoredWords,
    } = await parseRequest(text, { ...this.query, ...getRetainedCriteria() });
    if (requestNumber !== this.#requestCount) return;
    if (kind) await selectedKind.set(kind);
    const retained = getRetainedCriteria();
    const request = {
      text,
      attributes: added.map(({ attribute }) => attribute),
      hasAnchor: like !== undefined,
      isUnderstood: added.length > 0 || like !== undefined || kind !== undefined,
      ignoredWords,
    };
    const constraints = mergeWithSingleCenter(retained.constraints, added);
    if (like) this.sort = undefined;
    this.#pushConstraints(text, { constraints, like: like ?? retained.like, request });
  }

  get canShowMore(): boolean {
    return this.topN < MAX_RESULT_COUNT;
  }

  showMore(): void {
    this.topN += PAGE_SIZE;
  }

  /** Pushes a history step, labeled with the added or removed constraints. */
  setConstraints(constraints: Constraint[]): void {
    const previous = this.criteria.constraints;
    const addedLabels = subtractConstraints(constraints, previous).map(formatConstraintLabel);
    const removedLabels = subtractConstraints(previous, constraints).map(
      (constraint) => `Dropped ${formatConstraintLabel(constraint)}`,
    );
    const stepLabel = (addedLabels.length > 0 ? addedLabels : removedLabels).join(', ') || 'Changed a weight';
    this.#pushConstraints(stepLabel, {
      constraints: removedLabels.length > 0 ? constraints.map(removeRequestWording) : constraints,
    });
  }

  addConstraints(added: Constraint[]): void {
    this.setConstraints(mergeWithSingleCenter(this.criteria.constraints, added));
  }

  skipAttribute(attribute: string): void {
    this.#pushStep(`${getAttributeLabel(attribute)}: any`, {
      skippedAttributes: [...this.criteria.skippedAttributes, attribute],
    });
  }

  isRuleActive({ name }: ConstraintRule): boolean {
    return this.criteria.constraints.some(({ rule }) => rule === name);
  }

  toggleRule(rule: ConstraintRule): void {
    const others = this.criteria.constraints.filter((constraint) => constraint.rule !== rule.name);
    const ruleConstraints = rule.requirements.map((constraint) => ({ ...constraint, rule: rule.name }));
    if (this.isRuleActive(rule)) this.#pushStep(`Dropped ${rule.name}`, { constraints: others });
    else this.#pushStep(rule.name, { constraints: [...others, ...ruleConstraints] });
  }

  applyCritique(critique: Critique): void {
    const constraints = mergeConstraints(this.criteria.constraints, critique.constraints);
    if (this.#pushStep(formatCritique(critique), { constraints }))
      this.#updatePreferences((current) => recordCritiqueUse(current, critique));
  }

  /** Makes a result the anchor item. The existing constraints still apply. */
  setAnchorFromResult({ id, work }: ResultItem, searchResult: ResultWithConstraints): void {
    this.sort = undefined;
    this.isCritiquePanelOpen = true;
    this.#pushStep(`Like ${work.title}`, { like: { id, title: work.title }, request: undefined });
    this.#updatePreferences((current) => updateTermWeights(current, searchResult, id));
  }

  clearAnchor(): void {
    this.#pushStep('Dropped the example', { like: undefined });
  }

  loadSearch({ name, requirements: constraints, like }: NamedSearch): void {
    this.sort = undefined;
    this.#pushStep(name, { ...EMPTY_CRITERIA, constraints, like, request: undefined });
  }

  resetSearch(): void {
    this.loadSearch({ name: 'Started over', requirements: [] });
    this.comparedItems = [];
    this.isCritiquePanelOpen = false;
  }

  selectItem({ id, work }: ResultItem, searchResult: ResultWithConstraints): void {
    this.#updatePreferences((current) => updateTermWeights(current, searchResult, id));
    if (findEntryByItemId(id)) this.#toasts.show(`${work.title} is already in your library`);
    else
      void this.#toasts.showOutcome(
        `${work.title} saved to your library`,
        library.setFeedback(work, { state: 'saved' }),
      );
  }

  toggleSaved(item: ResultItem, searchResult: ResultWithConstraints): void {
    const entry = findEntryByItemId(item.id);
    if (entry?.state !== 'saved') this.selectItem(item, searchResult);
    else void this.#toasts.showOutcome(`${item.work.title} removed from your library`, library.remove(entry));
  }

  isCompared({ id }: ResultItem): boolean {
    return this.comparedItems.some((item) => item.id === id);
  }

  toggleCompared(item: ResultItem): void {
    const others = this.comparedItems.filter(({ id }) => id !== item.id);
    this.comparedItems = this.isCompared(item) ? others : [...others, item];
  }

  async resetPreferences(): Promise<void> {
    const previous = searchPreferences.value;
    const undoReset = (): Promise<unknown> => searchPreferences.update(() => previous).then(() => this.#resetCount++);
    await this.#toasts.showOutcome('Find has forgotten what it learned', searchPreferences.reset(), undoReset);
    this.#resetCount++;
  }

  /** Pushes a step, and records the use of each constraint that it adds. */
  #pushConstraints(text: string, change: Partial<SearchCriteria> & Pick<SearchCriteria, 'constraints'>): void {
    const added = subtractConstraints(change.constraints, this.criteria.constraints);
    if (this.#pushStep(text, change) && added.length > 0)
      this.#updatePreferences((current) => recordConstraintUse(current, added));
  }

  #pushStep(text: string, change: Partial<SearchCriteria>): boolean {
    if ((change.constraints?.length ?? 0) > MAX_CONSTRAINTS) {
      this.#toasts.showError(TOO_MANY_CONSTRAINTS_MESSAGE);
      return false;
    }
    // Any further step supersedes a request that was not understood.
    const { request } = this.criteria;
    this.searchHistory.pushStep(text, { request: request?.isUnderstood ? request : undefined, ...change });
    this.#requestCount++;
    this.topN = PAGE_SIZE;
    return true;
  }

  #updatePreferences(change: (current: SearchPreferences) => SearchPreferences): void {
    searchPreferences.update(change).catch((error: unknown) => this.#toasts.showError(error));
  }
}

/** Once a chip is removed or edited, the request's wording no longer describes the search, so it must select no topics. */
function removeRequestWording(constraint: Constraint): Constraint {
  return constraint.kind === 'text' && constraint.request ? { ...constraint, request: undefined } : constraint;
}

function subtractConstraints(constraints: Constraint[], others: Constraint[]): Constraint[] {
  const otherKeys = new Set(others.map(getConditionKey));
  return constraints.filter((constraint) => !otherKeys.has(getConditionKey(constraint)));
}

/** A search has at most one center for its `near` constraints, so a center in `added` replaces another one. */
function mergeWithSingleCenter(constraints: Constraint[], added: Constraint[]): Constraint[] {
  const [previous, next] = [findDistanceConstraint(constraints), findDistanceConstraint(added)];
  const hasMoved = next && (next.latitude !== previous?.latitude || next.longitude !== previous.longitude);
  return mergeConstraints(
    constraints.filter(({ kind }) => kind !== 'near' || !hasMoved),
    added,
  );
}

export function formatCritique({ changes }: Critique): string {
  return capitalizeFirst(changes.map(({ text }) => text).join(', '));
}

/** Retains the `FindState` across navigation, and creates a new one when the catalog or profile changes. */
export class FindStateProvider {
  readonly #toasts: Services['toasts'];
  #cached?: { scope: string; state: FindState };

  constructor({ toasts }: Services) {
    this.#toasts = toasts;
  }

  /** Undefined until a catalog is open. */
  get state(): FindState | undefined {
    if (!engine.info) return undefined;
    const { kind, name, itemCount } = engine.info;
    const scope = JSON.stringify([library.profileId, kind, name, itemCount]);
    if (this.#cached?.scope !== scope) this.#cached = { scope, state: new FindState(this.#toasts, scope) };
    return this.#cached.state;
  }
}
