import { writeCsv } from '../../src/formats/lists/list-csv.ts';
import { exposeJob } from '../../src/rpc/expose-job.ts';

exposeJob(writeCsv);
