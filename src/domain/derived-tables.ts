import { memoizeOnce } from '../util/memoize.ts';

/** Getters by name. A table is a tree of JSON values and typed arrays, and only the latter can hold NaN or Infinity. */
export type DerivedTables = Map<string, () => unknown>;

const tablesByItems = new WeakMap<object, DerivedTables>();

/** From now on, `deriveTable` reads and adds to `tables` for `items`, an `ItemTable` that must belong to only one catalog. */
export function attachDerivedTables(items: object, tables: DerivedTables): void {
  tablesByItems.set(items, tables);
}

/**
 * Returns the table `name` from the catalog cache, or else the result of `compute`, which must depend only on the catalog
 * and `name`. It memoizes only if tables are attached to `items`. The result must not be mutated.
 */
export function deriveTable<Table>(items: object, name: string, compute: () => Table): Table {
  const tables = tablesByItems.get(items);
  if (!tables) return compute();
  if (!tables.has(name)) tables.set(name, memoizeOnce(compute));
  return tables.get(name)?.() as Table;
}

/** Returns the table `name` only if it need not be computed. */
export function findDerivedTable<Table>(items: object, name: string): Table | undefined {
  return tablesByItems.get(items)?.get(name)?.() as Table | undefined;
}
