import { runBuildJob } from './build-from-files.ts';
import { runExperimentJob, type Experiment } from './run-experiment.ts';

export const TRAINING_JOBS = { buildCatalog: runBuildJob, runExperiment: runExperimentJob<Experiment> };
