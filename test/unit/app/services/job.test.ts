import { describe, expect, it, vi } from 'vitest';
import { Job, type JobContext } from '../../../../src/app/services/job.svelte.ts';

function startRun(job: Job<string>) {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const callbacks = { onSuccess: vi.fn(), onError: vi.fn() };
  let context!: JobContext;
  const completion = job.run((runContext) => ((context = runContext), promise), callbacks);
  return { ...context, ...callbacks, resolve, reject, completion };
}

const getState = ({ progress, result, errorMessage }: Job<string>) => ({ progress, result, errorMessage });
const HALFWAY = { stage: 'Reading', fraction: 0.5 };

describe('Job', () => {
  it('reports progress and the result, and ignores progress after the end', async () => {
    const job = new Job<string>();
    const run = startRun(job);
    run.onProgress(HALFWAY);
    expect(getState(job)).toEqual({ progress: HALFWAY });
    run.resolve('done');
    expect(await run.completion).toBe(true);
    run.onProgress(HALFWAY);
    expect(getState(job)).toEqual({ result: 'done' });
    expect(run.onSuccess).toHaveBeenCalledExactlyOnceWith('done');
  });

  it('reports an error, aborts the signal, and clears the error on the next run', async () => {
    const job = new Job<string>();
    const run = startRun(job);
    run.reject(new Error('Disk full'));
    expect([await run.completion, run.signal.aborted]).toEqual([false, true]);
    expect(getState(job)).toEqual({ errorMessage: 'Disk full' });
    expect(run.onError).toHaveBeenCalledExactlyOnceWith('Disk full');
    startRun(job);
    expect([job.errorMessage, job.isRunning]).toEqual([undefined, true]);
  });

  describe.each(['resolve', 'reject'] as const)('with a task that later calls %s', (settle) => {
    it('discards a cancelled run', async () => {
      const job = new Job<string>();
      const run = startRun(job);
      job.cancel();
      expect([run.signal.aborted, job.isRunning]).toEqual([true, false]);
      run[settle]('late');
      expect(await run.completion).toBe(false);
      expect(getState(job)).toEqual({});
      expect([run.onSuccess.mock.calls, run.onError.mock.calls]).toEqual([[], []]);
    });

    it('does not let a superseded run change or abort the current one', async () => {
      const job = new Job<string>();
      const [first, second] = [startRun(job), startRun(job)];
      second.onProgress(HALFWAY);
      first.onProgress({ stage: 'Stale', fraction: 1 });
      first[settle]('late');
      expect(await first.completion).toBe(false);
      expect([first.signal.aborted, second.signal.aborted]).toEqual([true, false]);
      expect(getState(job)).toEqual({ progress: HALFWAY });
    });
  });

  it('completes once after a double start', async () => {
    const job = new Job<string>();
    const onSuccess = vi.fn();
    const runs = ['first', 'second'].map((result) => job.run(async () => result, { onSuccess }));
    expect(await Promise.all(runs)).toEqual([false, true]);
    expect(onSuccess).toHaveBeenCalledExactlyOnceWith('second');
  });
});
