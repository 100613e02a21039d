import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseContextFlags } from '../../../../src/cli/context-options.ts';
import { CONTEXT_SETTINGS_RECORD, DEMOGRAPHIC_GROUPS_RECORD } from '../../../../src/domain/context.ts';
import { Random } from '../../../../src/math/random.ts';
import { applyContext } from '../../../../src/recommender/context/apply-context.ts';
import { fitAspectWeights } from '../../../../src/recommender/context/aspect-weights.ts';
import {
  computeDemographicAdjustment,
  getDemographicChoices,
} from '../../../../src/recommender/context/demographic-adjustment.ts';
import { getSeasonalLogLifts } from '../../../../src/recommender/context/seasons.ts';
import { computeTrendAdjustment } from '../../../../src/recommender/context/trends.ts';
import { demographicDefinition } from '../../../../src/recommender/models/demographic/model.ts';
import { trainDemographic } from '../../../../src/recommender/models/demographic/trainer.ts';
import { Recommender } from '../../../../src/recommender/ranking/recommender.ts';
import { withContextSections } from '../../../../src/training/context/context-sections.ts';
import { loadTestKernels } from '../../../support/kernels.ts';
import { TEMPORAL_PATTERNS } from '../../../support/temporal-dataset.ts';
import {
  catalog,
  countGenreItems,
  createGenreLikes,
  fitUser,
  getFilmIndices,
  recommender,
  recommendInContext,
  source,
} from './helpers.ts';

const catalogWithoutSections = { ...catalog, sections: {} };
const createDailyDateGenerator = (year: number) => (index: number) => ({
  date: new Date(Date.UTC(year, 0, 1 + index)).toISOString().slice(0, 10),
});
const formatReasons = (recommendations) =>
  recommendations.flatMap(({ reasons }) => reasons.map(({ text }) => text)).join('\n');

test('the list is unchanged without a context, or with a context that has no data', () => {
  const userContext = fitUser(createGenreLikes('Horror', 0, 10));
  expect(applyContext(userContext, {})).toBe(userContext);
  const emptyContext = { mark: 'Alone', recency: 1, month: 3, aspect: 'story', groups: { height: 'Tall' } };
  expect(recommendInContext(userContext, emptyContext)).toEqual(recommendInContext(userContext));
});

describe('a context label', () => {
  const fitParentUser = (labeledCount: number) =>
    fitUser(
      createGenreLikes('Horror', 0, 25),
      createGenreLikes('Cartoon', 0, 8, (index) => (index < labeledCount ? { occasions: ['To unwind'] } : {})),
    );
  const mark = 'To unwind';

  test.each(['hybrid', 'content', 'item-regression', 'user-knn'])(
    'shifts a %s list toward the labeled items',
    (model) => {
      expect(countGenreItems('Cartoon', recommendInContext(fitParentUser(8), undefined, { model }))).toBeLessThan(5);
      expect(
        countGenreItems('Cartoon', recommendInContext(fitParentUser(8), { mark }, { model })),
      ).toBeGreaterThanOrEqual(8);
    },
  );

  test('shifts the scores further with each labeled item', () => {
    const gaps = [0, 1, 3, 8].map((labeledCount) => {
      const [horror, cartoon] = applyContext(fitParentUser(labeledCount), { context: { mark } })
        .getScorer('hybrid')!
        .score(new Uint32Array([100, 101]));
      return cartoon - horror;
    });
    gaps.slice(1).forEach((gap, index) => expect(gap).toBeGreaterThan(gaps[index]));
  });

  test('is explained by the labeled items, with contributions that sum to the score', () => {
    expect(formatReasons(recommendInContext(fitParentUser(8), { mark }, { topN: 1 }))).toMatch(
      /^Like the titles that you marked “To unwind”\n.*5 stars \(To unwind\)/,
    );
    const blendedScorer = applyContext(fitParentUser(3), { context: { mark } }).getScorer('hybrid')!;
    const { base, byHistory } = blendedScorer.explain(101);
    expect(byHistory.reduce((sum, contribution) => sum + contribution, base)).toBeCloseTo(
      blendedScorer.score(new Uint32Array([101]))[0],
      3,
    );
  });
});

describe('recency weighting', () => {
  const pastFeedback = createGenreLikes('Horror', 0, 28, createDailyDateGenerator(2015));

  test('follows preference drift', () => {
    const driftedUser = fitUser(pastFeedback, createGenreLikes('Western', 0, 12, createDailyDateGenerator(2020)));
    const [unweightedCount, recencyWeightedCount] = [0, 1].map((recency) =>
      countGenreItems('Western', recommendInContext(driftedUser, { recency })),
    );
    expect(recencyWeightedCount).toBeGreaterThanOrEqual(unweightedCount + 2);
  });

  test('ignores the date of a bulk import', () => {
    const recommendWithImportDate = (date: string) =>
      recommendInContext(
        fitUser(
          pastFeedback,
          createGenreLikes('Western', 0, 20, () => ({ date })),
        ),
        { recency: 1 },
      );
    expect(recommendWithImportDate('2020-01-01')).toEqual(recommendWithImportDate('2001-01-01'));
  });
});

describe('seasons', () => {
  test('are detected for the seasonal items, and not for a one-time spike', () => {
    expect([...getSeasonalLogLifts(catalog, 12).keys()].sort()).toEqual(TEMPORAL_PATTERNS.seasonal.toSorted());
    const falsePositives = Array.from({ length: 11 }, (_, month) => [
      ...getSeasonalLogLifts(catalog, month + 1).keys(),
    ]).flat();
    expect(falsePositives).not.toContain(TEMPORAL_PATTERNS.spike);
    expect(falsePositives.length).toBeLessThanOrEqual(2);
  });

  test('add an item to the list only in its month, with a reason', () => {
    const userContext = fitUser(createGenreLikes('Cartoon', 0, 6));
    const getSeasonalItems = (month: number) =>
      recommendInContext(userContext, { month }).filter(({ work }) => work.title.includes('Sleigh'));
    expect(getSeasonalItems(6)).toEqual([]);
    expect(getSeasonalItems(12)).toHaveLength(3);
    expect(getSeasonalItems(12)[0].reasons[0]).toMatchObject({
      kind: 'season',
      text: expect.stringContaining('December'),
    });
  });

  test('and trends are not trained when dates are missing or all equal', () => {
    for (const days of [undefined, source.ratings.days!.map(() => 17_000)]) {
      const { sections } = withContextSections(catalogWithoutSections, {
        ...source,
        groupings: [],
        ratings: { ...source.ratings, days },
      });
      expect(sections).toEqual({});
    }
  });
});

test('trends detect the rising and fading items despite an outlier date', () => {
  const days = source.ratings.days!.with(0, 60_000);
  const rebuiltCatalog = withContextSections(catalogWithoutSections, {
    ...source,
    ratings: { ...source.ratings, days },
  });
  const { amounts, formatReason } = computeTrendAdjustment(rebuiltCatalog, 'rising')!;
  expect(amounts.indexOf(Math.max(...amounts))).toBe(TEMPORAL_PATTERNS.rising);
  expect(amounts.indexOf(Math.min(...amounts))).toBe(TEMPORAL_PATTERNS.fading);
  expect(formatReason(TEMPORAL_PATTERNS.rising)).toMatch(/^Rising.* (December 2017|January 2018)/);
  const userContext = fitUser(createGenreLikes('Horror', 0, 4), createGenreLikes('Cartoon', 0, 4));
  expect(getFilmIndices(recommendInContext(userContext))).not.toContain(TEMPORAL_PATTERNS.rising);
  expect(getFilmIndices(recommendInContext(userContext, { trend: 'rising' }))).toContain(TEMPORAL_PATTERNS.rising);
  expect(getFilmIndices(recommendInContext(userContext, { trend: 'fading' }))).toContain(TEMPORAL_PATTERNS.fading);
});

describe('aspects', () => {
  const ASPECTS = ['story', 'acting', 'visuals'];

  test('recover the weights that the user applies', () => {
    const random = new Random(1);
    const feedback = Array.from({ length: 60 }, () => {
      const [story, acting, visuals] = ASPECTS.map(() => 1 + random.nextInt(5));
      const rating = 0.6 * story + 0.3 * acting + 0.1 * visuals - 0.25 + 0.2 * random.nextNormal();
      return { state: 'rated' as const, rating, aspects: { story, acting, visuals } };
    });
    const { weights, intercept, ratingCount } = fitAspectWeights(ASPECTS, [
      ...feedback,
      { state: 'seen', aspects: { story: 5 } },
    ]);
    [0.6, 0.3, 0.1].forEach((weight, index) => expect(weights[index]).toBeCloseTo(weight, 1));
    expect(intercept).toBeCloseTo(-0.25, 1);
    expect(ratingCount).toBe(60);
  });

  test('recommend items strong in the requested aspect when overall ratings are equal', () => {
    const aspectUser = fitUser(
      createGenreLikes('Western', 0, 8, () => ({ rating: 4, aspects: { story: 5, acting: 4, visuals: 3 } })),
      createGenreLikes('Musical', 0, 8, () => ({ rating: 4, aspects: { story: 3, acting: 4, visuals: 5 } })),
    );
    expect(countGenreItems('Western', recommendInContext(aspectUser, { aspect: 'story' }))).toBeGreaterThanOrEqual(9);
    const recommendations = recommendInContext(aspectUser, { aspect: 'visuals' });
    expect(countGenreItems('Musical', recommendations)).toBeGreaterThanOrEqual(9);
    expect(recommendations[0].reasons[0].text).toMatch(/^You gave No\. \d+ 5 stars for its visuals$/);
  });
});

describe('demographic groups', () => {
  const [young, old] = [{ age: '18 to 24' }, { age: '56 or over' }];

  test('are retained only if their preferences differ and they are large enough for anonymity', () => {
    expect(recommender.getModel(demographicDefinition)!.choices.map(({ name }) => name)).toEqual(['age']);
    const [age, hand] = source.groupings;
    expect(trainDemographic(source.ratings, [hand], catalog.info.itemCount)).toBeUndefined();
    const smallGrouping = {
      ...age,
      groups: [...age.groups, 'Few'],
      groupIndices: age.groupIndices.map((group, index) => (index < 5 ? 2 : group)),
    };
    expect(trainDemographic(source.ratings, [smallGrouping], catalog.info.itemCount)!.groupings[0].groups).toEqual(
      age.groups,
    );
  });

  test.each(['demographic', 'hybrid'])(
    'give a cold-start user the preferences of their group with the %s model',
    (model) => {
      const recommendForGroups = (groups) => recommendInContext(fitUser(), { groups }, { model });
      expect(
        countGenreItems('Horror', recommendForGroups(young)) + countGenreItems('Cartoon', recommendForGroups(young)),
      ).toBe(10);
      expect(
        countGenreItems('Western', recommendForGroups(old)) + countGenreItems('Musical', recommendForGroups(old)),
      ).toBe(10);
      expect(formatReasons(recommendForGroups(old))).toContain('in your group (age: 56 or over)');
    },
  );

  test('fall back to popularity when no group is specified', () => {
    expect(fitUser().getScorer('demographic')!.scoreAll()).toEqual(fitUser().getScorer('popularity')!.scoreAll());
  });

  test('lose weight as ratings are added, and are then no longer requested', () => {
    const userContexts = [0, 3, 10, 20].map((count) => fitUser(createGenreLikes('Western', 0, count)));
    const adjustments = userContexts.map(
      (userContext) => computeDemographicAdjustment(userContext, young)?.amounts[0] ?? 0,
    );
    adjustments.slice(1).forEach((adjustment, index) => expect(adjustment).toBeLessThan(adjustments[index]));
    expect(adjustments[3]).toBe(0);
    expect(userContexts.map((userContext) => getDemographicChoices(userContext).length)).toEqual([1, 1, 1, 0]);
    expect(getDemographicChoices(userContexts[0], 'content')).toEqual([]);
    expect(new Recommender(catalogWithoutSections, loadTestKernels()).modelNames).not.toContain('demographic');
  });

  test('are parsed from the command line case-insensitively, or from a number', () => {
    const parseGroups = (text: string) => parseContextFlags(fitUser(), { raterGroup: [text] })!.groups;
    for (const text of ['AGE=18 To 24', 'age=24']) expect(parseGroups(text)).toEqual(young);
    expect(parseGroups('age=80')).toEqual(old);
    for (const text of ['age=40', 'age=5', 'age']) expect(() => parseGroups(text)).toThrow('18 to 24, 56 or over');
    expect(() => parseGroups('hand=Left')).toThrow('one of: age');
  });
});

test('a corrupt section is rejected with an error that names it', () => {
  const corruptions = {
    seasons: (data) => ({ ...data, indices: data.indices.map(() => 9999) }),
    trends: (data) => ({ ...data, lifts: data.lifts.subarray(1) }),
    demographic: (data) => ({ ...data, items: data.items.subarray(1) }),
  };
  for (const [name, corruptData] of Object.entries(corruptions)) {
    const sections = { [name]: { version: 1, data: corruptData(catalog.sections[name].data) } };
    const requestRecommendations = () =>
      recommendInContext(new Recommender({ ...catalog, sections }, loadTestKernels()).fit(fitUser().userHistory), {
        month: 12,
        trend: 'rising',
      });
    expect(requestRecommendations).toThrow(`its "${name}" part cannot be read`);
  }
});

test('any stored context settings give a full list with finite scores', async () => {
  const userContext = fitUser(
    createGenreLikes('Horror', 0, 3, () => ({ date: '2020-01-01', occasions: ['Alone'], aspects: { story: 0 } })),
  );
  const field = fc.oneof(
    fc.jsonValue(),
    fc.constantFrom('Alone', 'story', 'constructor', 'rising', 12, 0.5, '18 to 24'),
  );
  const fields = fc.dictionary(fc.constantFrom('mark', 'recency', 'season', 'trend', 'aspect', 'age'), field);
  const property = fc.property(fc.oneof(fields, fc.jsonValue()), (storedValue) => {
    const { season, ...choices } = CONTEXT_SETTINGS_RECORD.parse(storedValue)!;
    const recommendations = recommendInContext(userContext, {
      ...choices,
      month: season,
      groups: DEMOGRAPHIC_GROUPS_RECORD.parse(storedValue),
    });
    expect(recommendations.filter(({ score }) => Number.isFinite(score))).toHaveLength(10);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
