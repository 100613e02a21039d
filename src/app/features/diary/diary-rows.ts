import type { Entry } from '../../../domain/profile.ts';

export interface DiaryRow {
  entry: Entry;
  date: string;
  /** Whether the entry has an earlier viewing. */
  isRepeat: boolean;
  /** The number of viewings in the month. Set only on the month's first row. */
  monthViewingCount?: number;
}

/** Returns one row per viewing, latest first. Rows of one date have the order of `entries`. */
export function buildDiaryRows(entries: readonly Entry[]): DiaryRow[] {
  // Sorting the distinct dates is several times as fast as sorting the rows.
  const rowsByDate = new Map<string, DiaryRow[]>();
  for (const entry of entries) {
    entry.viewings?.forEach((date, index) => {
      const row = { entry, date, isRepeat: index > 0 };
      if (!rowsByDate.get(date)?.push(row)) rowsByDate.set(date, [row]);
    });
  }
  const rows: DiaryRow[] = [];
  const datesByMonth = Map.groupBy([...rowsByDate.keys()].sort().reverse(), (date) => date.slice(0, 7));
  for (const dates of datesByMonth.values()) {
    const firstIndex = rows.length;
    for (const date of dates) for (const row of rowsByDate.get(date) ?? []) rows.push(row);
    rows[firstIndex].monthViewingCount = rows.length - firstIndex;
  }
  return rows;
}
