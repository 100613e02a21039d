import { basename } from 'node:path';
import { STARTER_CATALOG_PATH } from './open-app.ts';

export interface Configuration {
  catalogPath: string;
  ratingCount: number;
  /** A column heading. */
  label: string;
}

/** Returns each combination of two comma-separated lists. The catalog `starter` is the built starter. */
export function listConfigurations(catalogs = 'starter', ratingCounts = '10'): Configuration[] {
  return catalogs.split(',').flatMap((catalog) =>
    ratingCounts.split(',').map((ratingCount) => ({
      catalogPath: catalog === 'starter' ? STARTER_CATALOG_PATH : catalog,
      ratingCount: Number(ratingCount),
      label: `${basename(catalog, '.hushpick')}, ${ratingCount}`,
    })),
  );
}

/** Prints a Markdown table with one column for each entry of `columns`, which maps row labels to cells. */
export function printTable(corner: string, columns: Map<string, Record<string, string>>): void {
  const rowLabels = new Set([...columns.values()].flatMap(Object.keys));
  const rows = [
    [corner, ...columns.keys()],
    ...Array.from(rowLabels, (label) => [label, ...columns.values().map((cells) => cells[label] ?? '')]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const separators = widths.map((width) => '-'.repeat(width));
  for (const row of rows.toSpliced(1, 0, separators))
    console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
}
