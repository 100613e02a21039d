import * as fc from 'fast-check';
import {
  createCategoryColumn,
  createLocationColumn,
  createNumberColumn,
  createSetColumn,
  createTableCatalog,
} from './tables.ts';

// Arbitraries for tables and constraints, with a reference evaluator that shares no code with the product.

const makeNullable = <T>(value: fc.Arbitrary<T>) => fc.option(value, { freq: 8 });
const price = fc.integer({ min: 0, max: 80 }).map((half) => half / 2);
const rooms = fc.integer({ min: 1, max: 5 });
const colour = fc.constantFrom('red', 'Red', 'green', 'blue');
const extras = fc.subarray(['pool', 'garden', 'garage', 'lift']);
const degrees = fc.integer({ min: -20, max: 20 }).map((step) => step / 100 + 0.00037 * step ** 2);

export const rowsArbitrary = fc.array(
  fc.record({
    title: fc.constantFrom('Old mill', 'Mill house', 'Barn'),
    price: makeNullable(price),
    rooms: makeNullable(rooms),
    colour: makeNullable(colour),
    extras,
    site: makeNullable(fc.tuple(degrees, degrees)),
  }),
  { minLength: 1, maxLength: 90, size: 'max' },
);

export function createCatalogFromRows(rows) {
  const getColumn = (name: string) => rows.map((row) => row[name]);
  return createTableCatalog(
    getColumn('title'),
    createNumberColumn('price', getColumn('price'), { better: 'less' }),
    createNumberColumn('rooms', getColumn('rooms'), { better: 'more' }),
    createCategoryColumn('colour', getColumn('colour')),
    createSetColumn('extras', getColumn('extras')),
    createLocationColumn('site', getColumn('site')),
  );
}

const exclude = fc.constantFrom(false, false, true);
const createRangeArbitrary = (attribute: string, value: fc.Arbitrary<number>) =>
  fc
    .tuple(fc.constantFrom(['min'], ['above'], ['max'], ['below'], ['min', 'max']), value, value, exclude)
    .map(([bounds, a, b, exclude]) => ({
      kind: 'range',
      attribute,
      exclude,
      ...Object.fromEntries(bounds.map((bound, index) => [bound, [a, b][index]])),
    }));
const createLabelsArbitrary = (attribute: string, labels: fc.Arbitrary<string[]>) =>
  fc.record({ kind: fc.constant('labels'), attribute: fc.constant(attribute), labels, exclude });

const conditionArbitrary = fc.oneof(
  createRangeArbitrary('price', price),
  createRangeArbitrary('rooms', rooms),
  createLabelsArbitrary('colour', fc.uniqueArray(colour, { minLength: 1, maxLength: 2 })),
  createLabelsArbitrary('extras', fc.subarray(['pool', 'garden', 'moat'], { minLength: 1 })),
  fc.record({
    kind: fc.constant('text'),
    attribute: fc.constant('title'),
    text: fc.constantFrom('MILL', 'barn'),
    exclude,
  }),
  fc.record({
    kind: fc.constant('near'),
    attribute: fc.constant('site'),
    latitude: degrees,
    longitude: degrees,
    km: fc.constantFrom(3, 15, 40),
  }),
);

export const createConstraintsArbitrary = (minLength: number, maxLength: number): fc.Arbitrary<never[]> =>
  fc.array(
    fc
      .tuple(conditionArbitrary, fc.constantFrom(undefined, undefined, undefined, 2))
      .map(([condition, weight]) => ({ ...condition, weight }) as never),
    { minLength, maxLength },
  );

/** Returns the great-circle distance between two `[latitude, longitude]` points, by the haversine formula. */
export function computeHaversineKm(a: number[], b: number[]) {
  const [latitude1, longitude1, latitude2, longitude2] = [...a, ...b].map((value) => (value * Math.PI) / 180);
  const computeHaversine = (angle: number) => Math.sin(angle / 2) ** 2;
  return (
    2 *
    6371.0088 *
    Math.asin(
      Math.sqrt(
        computeHaversine(latitude2 - latitude1) +
          Math.cos(latitude1) * Math.cos(latitude2) * computeHaversine(longitude2 - longitude1),
      ),
    )
  );
}

export function matchesConstraint(row, constraint): boolean {
  const value = row[constraint.attribute];
  if (value === null || value.length === 0) return false;
  if (constraint.kind === 'near')
    return computeHaversineKm(value, [constraint.latitude, constraint.longitude]) <= constraint.km;
  const isMatch =
    constraint.kind === 'range'
      ? !(value < constraint.min || value <= constraint.above || value > constraint.max || value >= constraint.below)
      : constraint.kind === 'text'
        ? value.toLowerCase().includes(constraint.text.toLowerCase())
        : [value]
            .flat()
            .some((rowLabel) => constraint.labels.some((label) => label.toLowerCase() === rowLabel.toLowerCase()));
  return isMatch !== !!constraint.exclude;
}

export const findMatchingRows = (rows, constraints, excludedIndex?: number): number[] =>
  rows.flatMap((row, index) =>
    index !== excludedIndex &&
    constraints.every((constraint) => constraint.weight || matchesConstraint(row, constraint))
      ? [index]
      : [],
  );

export const listSubsets = (elements: number[]) =>
  elements.reduce<number[][]>((subsets, element) => subsets.flatMap((subset) => [subset, [...subset, element]]), [[]]);
