import { runUnpackJob } from '../../src/jobs/unpack-catalog.ts';
import { exposeJob } from '../../src/rpc/expose-job.ts';

exposeJob(runUnpackJob);
