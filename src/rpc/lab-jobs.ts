import evaluateUserUrl from '../../workers/jobs/evaluate-user.ts?worker&url';
import type { UserEvaluation } from '../domain/evaluation.ts';
import type { UserEvaluationJob } from '../jobs/evaluate-user.ts';
import type { Experiment, Experiments } from '../jobs/run-experiment.ts';
import { compileKernels, compilePoolModules } from './kernel-module.ts';
import { runJob, type JobOptions } from './run-job.ts';
import { runTrainingJob } from './training-worker.ts';

export async function runUserEvaluation(
  job: Omit<UserEvaluationJob, 'kernels'>,
  options: JobOptions,
): Promise<UserEvaluation> {
  return runJob<(input: UserEvaluationJob) => UserEvaluation>(
    evaluateUserUrl,
    { ...job, kernels: await compileKernels() },
    options,
  );
}

export async function runExperiment<T extends Experiment>(
  files: File[],
  experiment: T,
  options: JobOptions,
): Promise<Experiments[T['name']]['result']> {
  const job = { experiment, files, modules: await compilePoolModules(options.signal) };
  return runTrainingJob('runExperiment', job, options);
}
