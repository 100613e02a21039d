import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeConstraints } from '../../../../src/domain/constraints.ts';
import { parseCritique } from '../../../../src/recommender/search/critique-expression.ts';
import { searchCatalog } from '../../../../src/recommender/search/search.ts';
import {
  computeHaversineKm,
  createCatalogFromRows,
  createConstraintsArbitrary,
  findMatchingRows,
  listSubsets,
  matchesConstraint,
  rowsArbitrary,
} from './brute-force.ts';

const PROPERTY_OPTIONS = { seed: 6, numRuns: 250 };
const toSortedStrings = (lists: number[][]) => lists.map(String).sort();

test('the results are exactly the items that satisfy every hard constraint, sorted by utility, with a reason per constraint', async () => {
  const property = fc.property(rowsArbitrary, createConstraintsArbitrary(0, 4), (rows, constraints) => {
    const { count, items } = searchCatalog(createCatalogFromRows(rows), { constraints, topN: 100 });
    const expected = findMatchingRows(rows, constraints);
    expect(count).toBe(expected.length);
    expect(items.map(({ id }) => +id).sort((a, b) => a - b)).toEqual(expected);
    items.forEach(({ id, reasons, utility }, index) => {
      const satisfiedCount = constraints.filter((constraint) => matchesConstraint(rows[+id], constraint)).length;
      const reasonCounts = ['meets', 'misses'].map((kind) => reasons.filter((reason) => reason.kind === kind).length);
      expect(reasonCounts).toEqual([satisfiedCount, constraints.length - satisfiedCount]);
      expect(utility).toBeLessThanOrEqual(items[index - 1]?.utility ?? 1 + 1e-6);
    });
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});

test('a diagnosis lists every minimal repair with its exact count, and only minimal conflicts', async () => {
  const property = fc.property(rowsArbitrary, createConstraintsArbitrary(3, 7), (rows, constraints) => {
    fc.pre(findMatchingRows(rows, constraints).length === 0);
    const { repairs, conflicts } = searchCatalog(createCatalogFromRows(rows), { constraints, topN: 1 }).diagnosis!;
    const countMatchesWith = (retained: number[]) =>
      findMatchingRows(
        rows,
        retained.map((index) => constraints[index]),
      ).length;
    const countMatchesWithout = (drop: number[]) =>
      countMatchesWith([...constraints.keys()].filter((index) => !drop.includes(index)));
    const findMinimalSubsets = (isSatisfied: (subset: number[]) => boolean) =>
      listSubsets([...constraints.keys()]).filter(
        (subset) => isSatisfied(subset) && subset.every((_, index) => !isSatisfied(subset.toSpliced(index, 1))),
      );

    expect(toSortedStrings(repairs.map(({ constraintIndices }) => constraintIndices))).toEqual(
      toSortedStrings(findMinimalSubsets((drop) => countMatchesWithout(drop) > 0)),
    );
    expect(repairs.map(({ count }) => count)).toEqual(
      repairs.map(({ constraintIndices }) => countMatchesWithout(constraintIndices)),
    );
    const sizes = repairs.map(({ constraintIndices }) => constraintIndices.length);
    expect(sizes).toEqual(sizes.toSorted());
    expect(conflicts).not.toEqual([]);
    expect(toSortedStrings(findMinimalSubsets((retained) => countMatchesWith(retained) === 0))).toEqual(
      expect.arrayContaining(toSortedStrings(conflicts)),
    );
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});

test('a relaxation has an exact count, and moves a single bound by the minimum distance', async () => {
  let checkedCount = 0;
  const property = fc.property(rowsArbitrary, createConstraintsArbitrary(2, 5), (rows, constraints) => {
    fc.pre(findMatchingRows(rows, constraints).length === 0);
    for (const { adjustments, count } of searchCatalog(createCatalogFromRows(rows), { constraints, topN: 1 }).diagnosis!
      .relaxations) {
      const relaxedConstraints = constraints.map(
        (constraint, position) =>
          adjustments.find(({ constraintIndex: index }) => index === position)?.relaxedConstraint ?? constraint,
      );
      const result = findMatchingRows(rows, relaxedConstraints);
      expect(count).toBe(result.length);
      expect(count).toBeGreaterThan(0);
      if (adjustments.length > 1) continue;
      const { attribute, kind, latitude, longitude, km, min, above, max, below } =
        constraints[adjustments[0].constraintIndex];
      const computeViolation = (item: number) => {
        const value = rows[item][attribute];
        if (value === null) return Infinity;
        if (kind === 'near') return computeHaversineKm(value, [latitude, longitude]) - km;
        return Math.max((min ?? above ?? -Infinity) - value, value - (max ?? below ?? Infinity));
      };
      const minViolation = Math.min(
        ...findMatchingRows(rows, constraints.toSpliced(adjustments[0].constraintIndex, 1)).map(computeViolation),
      );
      for (const item of result)
        expect(computeViolation(item)).toBeLessThanOrEqual(minViolation + (kind === 'near' ? 0.01 : 0));
      checkedCount++;
    }
  });
  await fc.assert(property, PROPERTY_OPTIONS);
  expect(checkedCount).toBeGreaterThan(50);
});

test('question options and suggestions report exact result counts', async () => {
  let checkedCount = 0;
  const property = fc.property(rowsArbitrary, createConstraintsArbitrary(0, 2), (rows, constraints) => {
    const result = searchCatalog(createCatalogFromRows(rows), { constraints, topN: 1 });
    for (const { constraint, count } of [...(result.question?.options ?? []), ...result.suggestions]) {
      expect(findMatchingRows(rows, mergeConstraints(constraints, [constraint]))).toHaveLength(count);
      expect(count > 0 && count < result.count).toBe(true);
      checkedCount++;
    }
  });
  await fc.assert(property, PROPERTY_OPTIONS);
  expect(checkedCount).toBeGreaterThan(500);
});

test('facet counts apply the constraints on other attributes, or all constraints for a set attribute', async () => {
  const property = fc.property(rowsArbitrary, createConstraintsArbitrary(0, 3), (rows, constraints) => {
    for (const { attribute, options } of searchCatalog(createCatalogFromRows(rows), { constraints, topN: 1 }).facets) {
      const retained = constraints.filter((constraint) => attribute === 'extras' || constraint.attribute !== attribute);
      expect(options.map(({ count }) => count)).toEqual(
        options.map(({ constraint }) => findMatchingRows(rows, [...retained, constraint]).length),
      );
    }
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});

/** Returns whether `row` satisfies the critique `key`, such as `price<` or `extras>pool`, relative to `anchorRow`. */
function isSatisfied(key: string, row, anchorRow, point) {
  const [, name, direction, label] = /^(\w+)(!=|[<>=])(.*)$/.exec(key)!;
  const [value, anchorValue] = [row[name], anchorRow[name]].map((cell) =>
    typeof cell === 'string' ? cell.toLowerCase() : cell,
  );
  if (value === null) return false;
  if (label) return [value].flat().includes(label.toLowerCase()) === (direction === '>');
  if (name === 'site')
    return direction === '=' || computeHaversineKm(value, point) < computeHaversineKm(anchorValue, point);
  return {
    '<': value < anchorValue,
    '>': value > anchorValue,
    '=': value === anchorValue,
    '!=': value !== anchorValue,
  }[direction];
}

test('every critique holds for all of its results, has an exact count, and is equivalent to its parsed expression', async () => {
  let dynamicCritiqueCount = 0;
  const property = fc.property(
    rowsArbitrary,
    createConstraintsArbitrary(0, 2),
    fc.nat(),
    (rows, constraints, position) => {
      const anchor = position % rows.length;
      const catalog = createCatalogFromRows(rows);
      const center = constraints.find(({ kind }) => kind === 'near');
      const result = searchCatalog(catalog, { constraints, like: { id: String(anchor) }, topN: 3 }, { anchor });
      expect(result.count).toBe(findMatchingRows(rows, constraints, anchor).length);
      for (const { changes, count, constraints: addedConstraints } of [
        ...result.simpleCritiques,
        ...result.dynamicCritiques,
      ]) {
        const remainingItems = findMatchingRows(rows, mergeConstraints(constraints, addedConstraints), anchor);
        expect(remainingItems).toHaveLength(count);
        expect(count > 0 && count < result.count).toBe(true);
        const origin = center && [center.latitude, center.longitude];
        expect(
          remainingItems.every((item) =>
            changes.every(({ key }) => isSatisfied(key, rows[item], rows[anchor], origin)),
          ),
        ).toBe(true);
        const parsedConstraints = changes.map(({ key }, index) =>
          key === 'site=' ? addedConstraints[index] : parseCritique(catalog.items, { anchor, center }, key),
        );
        expect(findMatchingRows(rows, [...constraints, ...parsedConstraints], anchor)).toEqual(remainingItems);
      }
      for (const { changes } of result.dynamicCritiques) expect(changes.length).toBeGreaterThan(1);
      dynamicCritiqueCount += result.dynamicCritiques.length;
    },
  );
  await fc.assert(property, { ...PROPERTY_OPTIONS, numRuns: 150 });
  expect(dynamicCritiqueCount).toBeGreaterThan(200);
});
