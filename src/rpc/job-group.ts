import type { ProgressCallback } from '../util/progress.ts';
import { runJob, type JobOptions } from './run-job.ts';

/** Jobs by name that one worker script serves with `exposeJobGroup`, so that they share their bundled dependencies. */
export type JobGroup = Record<string, (input: never, onProgress: ProgressCallback) => unknown>;

export interface JobGroupRequest {
  name: string;
  input: unknown;
}

type JobGroupRunner<Jobs extends JobGroup> = <Name extends keyof Jobs & string>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  options?: JobOptions,
) => Promise<Awaited<ReturnType<Jobs[Name]>>>;

/** Returns a `runJob` for the script at `scriptUrl`, which must pass a value of the type `Jobs` to `exposeJobGroup`. */
export function createJobGroupRunner<Jobs extends JobGroup>(scriptUrl: string): JobGroupRunner<Jobs> {
  return (name, input, options) => runJob<(request: JobGroupRequest) => never>(scriptUrl, { name, input }, options);
}
