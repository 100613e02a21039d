import type { Cell, MatchedExport } from '../../../domain/import.ts';

const HEADER = ['File', 'Line', 'Title', 'Year', 'State', 'Rating', 'Outcome', 'Reason'];

const REASONS = {
  unsure: 'Imported, but it needs you to say which title it is',
  unknown: 'Imported, but it is not in the open catalog',
};

/** Builds a table, with a header row, of every unmatched row and every unread file. */
export function buildUnmatchedReport({ entries, skipped, unread }: MatchedExport): Cell[][] {
  const emptyCells = [undefined, undefined, undefined];
  return [
    HEADER,
    ...entries.flatMap(({ file, line, work, state, rating, match: { status } }) =>
      status === 'matched' ? [] : [[file, line, work.title, work.year, state, rating, status, REASONS[status]]],
    ),
    ...skipped.map(({ file, line, title, reason }) => [file, line, title, ...emptyCells, 'skipped', reason]),
    ...unread.map(({ file, reason }) => [file, undefined, undefined, ...emptyCells, 'not read', reason]),
  ];
}
