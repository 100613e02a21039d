import { expose } from 'comlink';
import type { ProgressCallback } from '../util/progress.ts';
import type { JobGroup, JobGroupRequest } from './job-group.ts';

const PROGRESS_INTERVAL_MS = 100;

/** Exposes `job` to the page's `runJob`. Progress reports within a stage are throttled to `PROGRESS_INTERVAL_MS`. */
export function exposeJob<Input, Output>(job: (input: Input, onProgress: ProgressCallback) => Output): void {
  expose((input: Input, reportProgress: ProgressCallback) => {
    let lastReport = { stage: '', timeMs: 0 };
    return job(input, (progress) => {
      const timeMs = performance.now();
      if (progress.stage === lastReport.stage && timeMs - lastReport.timeMs < PROGRESS_INTERVAL_MS) return;
      lastReport = { stage: progress.stage, timeMs };
      reportProgress(progress);
    });
  });
}

/** Exposes `jobs` to the page's `createJobGroupRunner`. */
export function exposeJobGroup(jobs: JobGroup): void {
  exposeJob(({ name, input }: JobGroupRequest, onProgress) => jobs[name](input as never, onProgress));
}
