import { describe, expect, it, vi } from 'vitest';
import { runJob } from '../../../src/rpc/run-job.ts';
import { spawnWorker } from '../../../src/rpc/spawn-worker.ts';
import { WorkerClient, WorkerCrash } from '../../../src/rpc/worker-client.ts';
import { crashWorker, createFakeWorker, waitForever } from '../../support/fake-worker.ts';

vi.mock('../../../src/rpc/spawn-worker.ts');

const api = {
  double: (value: number) => 2 * value,
  throwError: () => Promise.reject(new Error('invalid input')),
  waitForever,
};

function mockNextWorker(workerApi: unknown) {
  const worker = createFakeWorker(workerApi);
  vi.mocked(spawnWorker).mockResolvedValueOnce(worker);
  return worker;
}

async function startClient() {
  const worker = mockNextWorker(api);
  const onCrash = vi.fn();
  return { worker, onCrash, client: await WorkerClient.start<typeof api>('worker.js', onCrash) };
}

describe('WorkerClient', () => {
  it('remains usable after a call throws', async () => {
    const { client, onCrash } = await startClient();
    await expect(client.call((remote) => remote.throwError())).rejects.toThrow('invalid input');
    expect(await client.call((remote) => remote.double(4))).toBe(8);
    expect(onCrash).not.toHaveBeenCalled();
  });

  it.each(['error', 'messageerror'])(
    'rejects pending and later calls after %s, and reports one crash',
    async (type) => {
      const { client, worker, onCrash } = await startClient();
      const pendingCall = client.call((remote) => remote.waitForever());
      crashWorker(worker, type);
      crashWorker(worker, type);
      await expect(pendingCall).rejects.toBeInstanceOf(WorkerCrash);
      await expect(client.call((remote) => remote.double(1))).rejects.toMatchObject({ cause: 'out of memory' });
      expect(onCrash).toHaveBeenCalledOnce();
      expect(worker.isTerminated).toBe(true);
    },
  );

  it('rejects with AbortError after terminate, and reports no crash', async () => {
    const { client, worker, onCrash } = await startClient();
    const pendingCall = client.call((remote) => remote.waitForever());
    client.terminate();
    crashWorker(worker);
    await expect(pendingCall).rejects.toMatchObject({ name: 'AbortError' });
    expect(onCrash).not.toHaveBeenCalled();
  });
});

describe('runJob', () => {
  it('returns the result and terminates the worker', async () => {
    const worker = mockNextWorker(api.double);
    expect(await runJob<typeof api.double>('job.js', 21)).toBe(42);
    expect(worker.isTerminated).toBe(true);
  });

  it('terminates a running job on abort, and rejects with signal.reason', async () => {
    const controller = new AbortController();
    const worker = mockNextWorker(() => {
      controller.abort(new Error('cancelled'));
      return waitForever();
    });
    await expect(runJob<typeof api.double>('job.js', 1, { signal: controller.signal })).rejects.toThrow('cancelled');
    expect(worker.isTerminated).toBe(true);
  });
});
