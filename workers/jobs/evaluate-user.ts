/// <reference lib="webworker" />
import { decodeBlock } from '../../src/formats/catalog/catalog-cache.ts';
import { runUserEvaluationJob, type UserEvaluationJob } from '../../src/jobs/evaluate-user.ts';
import { exposeJob } from '../../src/rpc/expose-job.ts';

exposeJob((job: UserEvaluationJob, onProgress) =>
  runUserEvaluationJob(job, onProgress, (block) => decodeBlock(new FileReaderSync().readAsArrayBuffer(block))),
);
