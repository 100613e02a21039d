import { describe, expect, test } from 'vitest';
import { BANDIT_RECORD, type BanditState } from '../../../../../src/app/features/lab/online/bandit-record.ts';
import {
  estimateBestArmProbabilities,
  recordImpressions,
  startNextPull,
} from '../../../../../src/app/features/lab/online/bandit.ts';
import {
  INTERLEAVING_TEST_RECORD,
  type InterleavingTest,
} from '../../../../../src/app/features/lab/online/interleaving-record.ts';
import {
  closeRound,
  countOutcomes,
  findWinnerIndex,
  getDisplayedIds,
  interleavePairs,
} from '../../../../../src/app/features/lab/online/interleaving.ts';
import { computeReward } from '../../../../../src/app/features/lab/online/reward.ts';
import {
  computeLikelihoodRatio,
  estimateWinProbability,
  EVIDENCE_THRESHOLD,
} from '../../../../../src/app/features/lab/online/sequential-test.ts';
import { computeStudyResults, STUDY_SESSION_RECORD } from '../../../../../src/app/features/lab/online/user-study.ts';
import { MODEL_NAMES } from '../../../../../src/domain/recommendation.ts';
import { Random } from '../../../../../src/math/random.ts';
import { createRange } from '../../../../support/synthetic-source.ts';

const random = new Random(1);
const sampleUniform = () => random.next();

test('maps feedback to a reward', () => {
  const feedback = [
    { state: 'rated', rating: 5 },
    { state: 'saved' },
    { state: 'seen' },
    undefined,
    { state: 'dismissed' },
    { state: 'rated', rating: 1 },
  ] as const;
  expect(feedback.map(computeReward)).toEqual([2, 1, 0, 0, -1, -2]);
});

describe('the interleaving test', () => {
  const createItemList = (prefix: string) =>
    createRange(620).map((index) => ({ id: prefix + index, work: { title: prefix + index } }) as never);
  const [LIST_A, LIST_B] = [createItemList('a'), createItemList('b')];

  /**
   * Simulates a test until it ends, checking for a winner after every round. The simulated user has a position bias
   * toward the left item of each pair.
   */
  function simulateTest(lists, getLikeProbability: (id: string) => number): InterleavingTest {
    let interleavingTest: InterleavingTest = { models: ['hybrid', 'content'], ended: false, open: [], rounds: [] };
    while (!interleavingTest.ended) {
      const openPairs = interleavePairs(lists, getDisplayedIds(interleavingTest), sampleUniform);
      const leftItemIds = new Set(openPairs.map(({ picks, swapped }) => picks[Number(swapped)].id));
      interleavingTest = closeRound({ ...interleavingTest, open: openPairs }, ({ id }) =>
        Number(sampleUniform() < getLikeProbability(id) + (leftItemIds.has(id) ? 0.2 : 0)),
      );
    }
    return interleavingTest;
  }

  test('finds the better model, on either side', () => {
    const getLikeProbability = (id: string) => (id.startsWith('a') ? 0.35 : 0.15);
    const simulateWinners = (lists) =>
      createRange(50).map(() => findWinnerIndex(simulateTest(lists, getLikeProbability).rounds));
    for (const [betterIndex, detectedWinners] of [
      simulateWinners([LIST_A, LIST_B]),
      simulateWinners([LIST_B, LIST_A]),
    ].entries()) {
      expect(detectedWinners.filter((winner) => winner === betterIndex).length).toBeGreaterThanOrEqual(45);
      expect(detectedWinners).not.toContain(1 - betterIndex);
    }
  });

  test('declares a winner between identical models at most 5% of the time, even when the higher-ranked item of each pair is better', () => {
    const tests = createRange(200).map(() =>
      simulateTest([LIST_A, LIST_A], (id) => 0.7 - 0.5 * (Number(id.slice(1)) % 2)),
    );
    expect(tests.filter(({ rounds }) => findWinnerIndex(rounds) !== undefined).length).toBeLessThanOrEqual(10);
    const { rounds } = tests.find(({ rounds }) => findWinnerIndex(rounds) === undefined)!;
    expect(getDisplayedIds({ rounds }).size).toBe(600);
  });

  test('the exact false positive rate, with a check after each of 1,000 pairs, is under 5%', () => {
    let undecided = [1];
    for (let pairCount = 1; pairCount <= 1000; pairCount++) {
      const nextDistribution = createRange(pairCount + 1).map(
        (wins) => ((undecided[wins - 1] ?? 0) + (undecided[wins] ?? 0)) / 2,
      );
      // Evidence increases with the distance from a tie, so only the outermost win counts cross the threshold.
      for (const step of [1, -1]) {
        let wins = step > 0 ? nextDistribution.findIndex(Boolean) : nextDistribution.findLastIndex(Boolean);
        for (; computeLikelihoodRatio(0.5, { wins, losses: pairCount - wins }) >= EVIDENCE_THRESHOLD; wins += step)
          nextDistribution[wins] = 0;
      }
      undecided = nextDistribution;
    }
    const falsePositiveRate = 1 - undecided.reduce((sum, probability) => sum + probability);
    expect(falsePositiveRate).toBeLessThan(0.05);
    expect(falsePositiveRate).toBeGreaterThan(0.03);
  });

  test('computes the evidence and the confidence interval', () => {
    // exp(scipy.special.betaln(25, 10) - betaln(5, 5)) * 2 ** 25, and scipy.optimize.brentq for where that is 20
    expect(computeLikelihoodRatio(0.5, { wins: 20, losses: 5 })).toBeCloseTo(16.121095105901723, 6);
    const { low, high } = estimateWinProbability({ wins: 20, losses: 5 });
    expect([low, high]).toEqual([expect.closeTo(0.4928977688772912, 6), expect.closeTo(0.965565297483507, 6)]);
  });

  test('a round ends when a list is exhausted, ties count for neither model, and the result is serializable', () => {
    const openPairs = interleavePairs([LIST_A, LIST_B.slice(0, 3)], new Set(['b0']), sampleUniform);
    expect(openPairs.map(({ picks }) => picks.map(({ id }) => id))).toEqual([
      ['a0', 'b1'],
      ['a1', 'b2'],
    ]);
    const closedTest = closeRound(
      { models: ['hybrid', 'content'], ended: false, open: openPairs, rounds: [] },
      ({ id }) => (id === 'a1' ? -1 : 1),
    );
    expect(countOutcomes(closedTest.rounds)).toEqual({ wins: 0, losses: 1 });
    expect(INTERLEAVING_TEST_RECORD.parse(JSON.parse(JSON.stringify(closedTest)), 1)).toEqual(closedTest);
  });
});

describe('the bandit', () => {
  const createBanditContext = (now: number, rewards: Record<string, number> = {}, catalog = 'films') => ({
    now,
    catalog,
    availableModels: MODEL_NAMES,
    random: sampleUniform,
    getReward: (id: string) => rewards[id] ?? 0,
  });
  const HOUR_MS = 3_600_000;

  test('converges to the model with the highest reward', () => {
    let bandit = startNextPull({ arms: [] }, createBanditContext(0));
    const selectedModels = createRange(120).map((visit) => {
      const { model } = bandit.turn!;
      const ids = createRange(4).map(String);
      const rewards = Object.fromEntries(
        ids.map((id) => [id, sampleUniform() < (model === 'user-knn' ? 0.7 : 0.45) ? 1 : -1]),
      );
      bandit = recordImpressions(
        recordImpressions(bandit, ids, createBanditContext(visit * HOUR_MS)),
        [],
        createBanditContext((visit + 1) * HOUR_MS, rewards),
      );
      return model;
    });
    expect(new Set(selectedModels).size).toBe(5);
    expect(selectedModels.slice(-40).filter((model) => model === 'user-knn').length).toBeGreaterThan(30);
  });

  test('updates an arm with the feedback on its own lists, after five responses', () => {
    const initialState: BanditState = {
      arms: [],
      turn: { model: 'content', startedAt: 0, catalog: 'films', shown: ['a', 'b', 'c', 'd'] },
    };
    const rewards = { a: 1, b: 2, c: -1, elsewhere: 1 };
    const pendingState = recordImpressions(initialState, ['e', 'f', 'g'], createBanditContext(1, rewards));
    expect(pendingState).toEqual({ arms: [], turn: { ...initialState.turn, shown: ['a', 'b', 'c', 'e', 'f', 'g'] } });
    const completedState = recordImpressions(pendingState, ['g'], createBanditContext(2, { ...rewards, e: 1, f: -2 }));
    expect(completedState).toMatchObject({
      arms: [{ model: 'content', hits: 3, misses: 2 }],
      turn: { startedAt: 2, shown: [] },
    });
    expect(BANDIT_RECORD.parse(completedState, 1)).toEqual(completedState);
    expect(recordImpressions(initialState, [], createBanditContext(HOUR_MS)).arms).toEqual([
      { model: 'content', hits: 0, misses: 1 },
    ]);
    expect(recordImpressions(initialState, [], createBanditContext(1, rewards, 'books'))).toMatchObject({
      arms: [],
      turn: { catalog: 'books' },
    });
  });

  test('selects each model with its posterior probability of being the best', () => {
    // scipy.integrate.quad of beta.pdf(x, 9, 5) * beta.cdf(x, 4, 5)
    const [firstProbability] = estimateBestArmProbabilities(
      [
        { model: 'hybrid', hits: 8, misses: 4 },
        { model: 'content', hits: 3, misses: 4 },
      ],
      sampleUniform,
    );
    expect(Math.abs(firstProbability - 0.8343653250773995)).toBeLessThan(0.02);
  });
});

test('the user study pairs each response with the metric of its list', () => {
  const createStudySession = (novelty: number, serendipity: number, ...answers) =>
    ({
      day: '2025-01-01',
      model: 'hybrid',
      stats: { novelty, serendipity, diversity: 1 },
      picks: answers.map((answers) => ({ title: '', reason: '', answers })),
    }) as const;
  const findings = computeStudyResults([
    createStudySession(1, 0.2, { knew: true }, { knew: false, sense: true }),
    createStudySession(2, 0.9, { knew: false }),
  ]);
  expect(findings).toMatchObject([
    { goal: 'Novelty', count: 3, reported: { value: 2 / 3 }, computed: (0.5 + 0.5 + 0.75) / 3 },
    { goal: 'Trust', count: 1, reported: { value: 1 }, computed: undefined },
  ]);
});

test('corrupt records are ignored', () => {
  const values = [
    null,
    1,
    'x',
    [],
    {},
    { arms: [null] },
    { arms: [], turn: null },
    { arms: [{ model: 'hybrid', hits: -1, misses: 0 }] },
    { models: ['a', 'b'], ended: false, open: [], rounds: [] },
  ];
  for (const type of [BANDIT_RECORD, INTERLEAVING_TEST_RECORD, STUDY_SESSION_RECORD])
    expect(values.filter((value) => type.parse(value, 1))).toEqual([]);
});
