import { expose } from 'comlink';
import { onTestFinished } from 'vitest';

export type FakeWorker = Worker & { isTerminated: boolean };

/** Serves `api` through Comlink over a `MessageChannel`. As with a real worker, no response follows `terminate`. */
export function createFakeWorker(api: unknown): FakeWorker {
  const { port1: pagePort, port2: workerPort } = new MessageChannel();
  expose(api, workerPort);
  const worker = Object.assign(pagePort, {
    isTerminated: false,
    terminate() {
      worker.isTerminated = true;
      pagePort.close();
    },
  });
  onTestFinished(worker.terminate);
  return worker as unknown as FakeWorker;
}

export function crashWorker(worker: Worker, eventType = 'error'): void {
  worker.dispatchEvent(Object.assign(new Event(eventType, { cancelable: true }), { message: 'out of memory' }));
}

export const waitForever = (): Promise<never> => new Promise(() => undefined);
