import type { Cell } from '../../../../domain/import.ts';
import type { Estimate } from '../../../../util/estimate.ts';

/** Numeric cells are stored unformatted, so that the export has full precision. */
export interface Table {
  title: string;
  columns: Column[];
  rows: Cell[][];
}

export interface Column {
  label: string;
  /** Formats this column's numbers for display. */
  format?: (value: number, rowIndex: number) => string;
}

/** A negative value that rounds to zero has no sign. */
const formatDecimals = (value: number, digitCount: number): string =>
  Number(value.toFixed(digitCount)).toFixed(digitCount);
export const formatTwoDecimals = (value: number): string => formatDecimals(value, 2);
export const formatThreeDecimals = (value: number): string => formatDecimals(value, 3);

export const createEstimateColumns = (label: string, format: Column['format']): Column[] =>
  [label, 'From', 'To'].map((label) => ({ label, format }));

export const toEstimateCells = (estimate?: Estimate): Cell[] => [estimate?.value, estimate?.low, estimate?.high];
