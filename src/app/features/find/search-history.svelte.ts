import type { SearchCriteria } from './search-snapshot.ts';

export const EMPTY_CRITERIA: SearchCriteria = { constraints: [], skippedAttributes: [] };

const MAX_STEP_COUNT = 100;

/** The sequence of search steps. Moving back retains the later steps until a new one is pushed. */
export class SearchHistory {
  steps = $state.raw([{ text: 'Start', criteria: EMPTY_CRITERIA }]);
  currentIndex = $state(0);

  get criteria(): SearchCriteria {
    return this.steps[this.currentIndex].criteria;
  }

  pushStep(text: string, change: Partial<SearchCriteria>): void {
    const [firstStep, ...laterSteps] = this.steps.slice(0, this.currentIndex + 1);
    this.steps = [
      firstStep,
      ...laterSteps.slice(2 - MAX_STEP_COUNT),
      { text, criteria: { ...this.criteria, ...change } },
    ];
    this.currentIndex = this.steps.length - 1;
  }
}
