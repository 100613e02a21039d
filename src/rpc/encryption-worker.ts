import url from '../../workers/jobs/encryption.ts?worker&url';
import type { ENCRYPTION_JOBS } from '../jobs/encryption-jobs.ts';
import { createJobGroupRunner } from './job-group.ts';

export const runEncryptionJob = createJobGroupRunner<typeof ENCRYPTION_JOBS>(url);
