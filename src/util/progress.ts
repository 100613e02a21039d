export interface Progress {
  /** User-facing name of the current stage. */
  stage: string;
  /** Completed fraction of the whole job, from 0 to 1. */
  fraction: number;
}

export type ProgressCallback = (progress: Progress) => void;
