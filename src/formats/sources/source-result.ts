import type { RatingMatrix, SourceData, TableInspection } from '../../domain/sources.ts';
import type { InputFile } from '../files/input-file.ts';

export interface SourceReadResult extends SourceData {
  /** User-facing sentences about what was omitted or assumed. */
  notes: string[];
}

/** A data set that has been detected among the input files but not yet read. */
export interface DetectedSource {
  /** The files that `read` consumes, for progress reporting. */
  files: (InputFile | undefined)[];
  read(): Promise<SourceReadResult>;
  /** Defined if parsing depends on inferred settings that the user can correct. */
  inspect?(): Promise<TableInspection>;
}

export function createEmptyRatings(): RatingMatrix {
  return { indptr: new Uint32Array(1), indices: new Uint32Array(0), values: new Float32Array(0) };
}

/** Returns the later of `dataUntil` and the first day of `latestYear`, which is 0 if no item has a year. */
export function extendDataUntil(dataUntil: string | undefined, latestYear: number): { dataUntil?: string } {
  const latestDate = [dataUntil, latestYear ? `${latestYear}-01-01` : undefined].filter(Boolean).sort().at(-1);
  return latestDate ? { dataUntil: latestDate } : {};
}
