import url from '../../workers/jobs/training.ts?worker&url';
import type { TRAINING_JOBS } from '../jobs/training-jobs.ts';
import { createJobGroupRunner } from './job-group.ts';

export const runTrainingJob = createJobGroupRunner<typeof TRAINING_JOBS>(url);
