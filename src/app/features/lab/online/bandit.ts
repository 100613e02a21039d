import { randomBeta } from 'd3-random';
import type { ModelName } from '../../../../domain/recommendation.ts';
import type { Arm, ArmPull, BanditState } from './bandit-record.ts';

/** The hybrid model, and the models that differ most from it while still ranking well. */
const ARM_MODELS: ModelName[] = ['hybrid', 'user-knn', 'item-regression', 'implicit-mf', 'content'];
/** A pull outlasts a visit to an item page, so that the list is unchanged when the user navigates back. */
const PULL_DURATION_MS = 30 * 60_000;
const RESPONSES_PER_PULL = 5;
const MONTE_CARLO_SAMPLE_COUNT = 4000;

/** Returns an arm for each of `ARM_MODELS` in `availableModels`, with its counts from `storedArms`. */
export function getAvailableArms(availableModels: readonly ModelName[], storedArms: readonly Arm[]): Arm[] {
  return ARM_MODELS.filter((model) => availableModels.includes(model)).map(
    (model) => storedArms.find((arm) => arm.model === model) ?? { model, hits: 0, misses: 0 },
  );
}

/**
 * Thompson sampling: samples each arm's hit rate from Beta(1 + hits, 1 + misses), and returns the model with the
 * highest.
 */
export function sampleArm(arms: readonly Arm[], random: () => number): ModelName {
  const createBetaSampler = randomBeta.source(random);
  const hitRates = arms.map(({ hits, misses }) => createBetaSampler(1 + hits, 1 + misses)());
  return arms[hitRates.indexOf(Math.max(...hitRates))].model;
}

/** For each arm, the probability that it is the best, which equals its probability of being pulled next. */
export function estimateBestArmProbabilities(arms: readonly Arm[], random: () => number): number[] {
  const samples = Array.from({ length: MONTE_CARLO_SAMPLE_COUNT }, () => sampleArm(arms, random));
  return arms.map(({ model }) => samples.filter((sampledModel) => sampledModel === model).length / samples.length);
}

/** @param rewards The reward for each item displayed during the pull. */
function isPullComplete({ startedAt }: ArmPull, rewards: readonly number[], now: number): boolean {
  return Math.abs(now - startedAt) > PULL_DURATION_MS || rewards.filter(Boolean).length >= RESPONSES_PER_PULL;
}

/** Each positive reward is a hit and each negative reward a miss. A list with no feedback at all counts as one miss. */
function applyRewards(storedArms: readonly Arm[], model: ModelName, rewards: readonly number[]): Arm[] {
  const hits = rewards.filter((reward) => reward > 0).length;
  const misses = rewards.some(Boolean) ? rewards.filter((reward) => reward < 0).length : Math.min(rewards.length, 1);
  const arm = storedArms.find((storedArm) => storedArm.model === model) ?? { model, hits: 0, misses: 0 };
  return [
    ...storedArms.filter((storedArm) => storedArm !== arm),
    { model, hits: arm.hits + hits, misses: arm.misses + misses },
  ];
}

/** Snapshot of the application state that the bandit depends on. */
export interface BanditContext {
  now: number;
  catalog: string;
  availableModels: readonly ModelName[];
  /** Returns the reward for the user's feedback on item `id` of this catalog. */
  getReward: (id: string) => number;
  random: () => number;
}

/**
 * Returns the arms with the current pull's rewards applied. A pull from another catalog is ignored, because its ids
 * cannot be resolved.
 */
export function getUpdatedArms(
  { arms, turn }: BanditState,
  { catalog, getReward }: Pick<BanditContext, 'catalog' | 'getReward'>,
): Arm[] {
  return turn?.catalog === catalog ? applyRewards(arms, turn.model, turn.shown.map(getReward)) : arms;
}

export function startNextPull(bandit: BanditState, context: BanditContext): BanditState {
  const arms = getUpdatedArms(bandit, context);
  const model = sampleArm(getAvailableArms(context.availableModels, arms), context.random);
  return { arms, turn: { model, startedAt: context.now, catalog: context.catalog, shown: [] } };
}

/** Records `displayedIds` in the current pull, or starts the next pull if the current one is complete. */
export function recordImpressions(
  bandit: BanditState,
  displayedIds: readonly string[],
  context: BanditContext,
): BanditState {
  const { arms, turn } = bandit;
  if (!turn) return bandit;
  if (turn.catalog !== context.catalog || isPullComplete(turn, turn.shown.map(context.getReward), context.now)) {
    return startNextPull(bandit, context);
  }
  const idsWithFeedback = turn.shown.filter((id) => context.getReward(id) !== 0);
  const idsWithoutFeedback = displayedIds.filter((id) => context.getReward(id) === 0);
  return { arms, turn: { ...turn, shown: [...idsWithFeedback, ...idsWithoutFeedback] } };
}
