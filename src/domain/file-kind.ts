/**
 * What a set of dropped files holds. `table` is a table from no known service or data set, which could be either a
 * user's history or the items of a catalog.
 */
export type FileKind = 'backup' | 'sync' | 'taste' | 'catalog' | 'export' | 'dataset' | 'table' | 'unknown';
