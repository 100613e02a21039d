import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { Engine } from '../../../../src/app/services/engine.svelte.ts';
import type { Entry } from '../../../../src/domain/profile.ts';
import { spawnWorker } from '../../../../src/rpc/spawn-worker.ts';
import { crashWorker, createFakeWorker, waitForever, type FakeWorker } from '../../../support/fake-worker.ts';

vi.mock('../../../../src/rpc/spawn-worker.ts');
vi.mock('../../../../src/rpc/kernel-module.ts', () => ({ compileKernels: async () => undefined }));
vi.mock('../../../../src/rpc/run-job.ts', () => ({ runJob: async (_url, { file }) => ({ name: file }) }));
vi.mock('../../../../src/app/services/library-instance.ts', () => ({ library: {} }));
vi.mock('../../../../src/app/services/catalog-manager.svelte.ts', () => ({
  CatalogManager: class {
    readonly #stageCatalog;
    constructor(stageCatalog) {
      this.#stageCatalog = stageCatalog;
    }
    open = () => this.activate('films');
    refresh = () => undefined;
    discardCache = () => undefined;
    async activate(name: string) {
      await (await this.#stageCatalog({ file: Promise.resolve(name) })).activate();
    }
  },
}));

let workers: FakeWorker[];

/** `recommend` reports the worker's state. With the model `blocked`, the first worker never responds. */
function createWorkerApi(workerIndex: number) {
  let catalogName: string;
  let entryIds: string[] = [];
  return {
    readItems({ name }: { name: string }) {
      if (name === 'corrupt') throw new Error('corrupt catalog');
      catalogName = name;
    },
    open: () => ({ info: { name: catalogName }, attributes: [] }),
    updateEntries(entries: Entry[], reset: boolean) {
      entryIds = [...(reset ? [] : entryIds), ...entries.map(({ id }) => id)];
      return entries.map(({ id }) => ({ entryId: id, status: 'matched', itemId: `${catalogName}/${id}` }));
    },
    queries: {
      recommendations: {
        recommend: ({ model }) =>
          model === 'blocked' && workerIndex === 0 ? waitForever() : { catalogName, entryIds },
      },
    },
  };
}

function startEngine() {
  const library = { entries: [{ id: 'stored' }], whenReady: Promise.resolve(), subscribe: vi.fn() };
  const engine = new Engine(library as never);
  engine.start();
  return {
    engine,
    recommend: (model?: string) => engine.queries.recommendations.recommend({ topN: 1, model: model as never }),
    waitUntilReady: () => expect.poll(() => engine.status).toBe('ready'),
    addEntries(ids: string[]) {
      const entries = ids.map((id) => ({ id }));
      library.entries = [...library.entries, ...entries];
      library.subscribe.mock.calls[0][0]({ entries, reset: false });
    },
  };
}

beforeEach(() => {
  workers = [];
  vi.mocked(spawnWorker).mockImplementation(async () => {
    workers.push(createFakeWorker(createWorkerApi(workers.length)));
    return workers.at(-1)!;
  });
});

describe('Engine', () => {
  it('defers a query until the catalog is open and the stored entries are sent', async () => {
    expect(await startEngine().recommend()).toEqual({ catalogName: 'films', entryIds: ['stored'] });
  });

  it.each([1, 2500])('runs a query after every earlier edit, in order (%i entries)', async (entryCount) => {
    const { engine, recommend, addEntries, waitUntilReady } = startEngine();
    await waitUntilReady();
    const { revision } = engine;
    const ids = Array.from({ length: entryCount }, (_, index) => `entry-${index}`);
    addEntries(ids);
    addEntries(['last']);
    expect(engine.revision).toBe(revision + 2);
    expect(await recommend()).toMatchObject({ entryIds: ['stored', ...ids, 'last'] });
  });

  it('retries a pending query on the replacement worker, and rematches the entries', async () => {
    const { engine, recommend, waitUntilReady } = startEngine();
    await waitUntilReady();
    const pendingQuery = recommend('blocked');
    await engine.catalogs.activate('books');
    expect(await pendingQuery).toEqual({ catalogName: 'books', entryIds: ['stored'] });
    expect(engine.getMatch('stored')).toMatchObject({ itemId: 'books/stored' });
    expect(workers.map(({ isTerminated }) => isTerminated)).toEqual([true, false]);
  });

  it('keeps the current worker if its replacement fails to open', async () => {
    const { engine, recommend, waitUntilReady } = startEngine();
    await waitUntilReady();
    await expect(engine.catalogs.activate('corrupt')).rejects.toThrow('corrupt catalog');
    expect(await recommend()).toMatchObject({ catalogName: 'films' });
    expect(workers.map(({ isTerminated }) => isTerminated)).toEqual([false, true]);
  });

  it('rejects the query that a crash interrupts, and restarts with the edits made in between', async () => {
    const { engine, recommend, addEntries, waitUntilReady } = startEngine();
    await waitUntilReady();
    const pendingQuery = recommend('blocked');
    crashWorker(workers[0]);
    await expect(pendingQuery).rejects.toMatchObject({ name: 'WorkerCrash' });
    addEntries(['added']);
    expect(await recommend()).toMatchObject({ entryIds: ['stored', 'added'] });
    expect([engine.hasRecovered, workers.length]).toEqual([true, 2]);
  });

  it('fails after a second crash within a minute, until restart is called', async () => {
    const { engine, recommend, waitUntilReady } = startEngine();
    await waitUntilReady();
    crashWorker(workers[0]);
    await expect.poll(() => [workers.length, engine.status]).toEqual([2, 'ready']);
    crashWorker(workers[1]);
    await expect.poll(() => engine.status).toBe('failed');
    await expect(recommend()).rejects.toThrow('stopped unexpectedly');
    await engine.restart();
    expect(await recommend()).toMatchObject({ entryIds: ['stored'] });
  });

  it('restarts again after a crash more than a minute later', async () => {
    const { engine, waitUntilReady } = startEngine();
    await waitUntilReady();
    crashWorker(workers[0]);
    await expect.poll(() => [workers.length, engine.status]).toEqual([2, 'ready']);
    const laterTimeMs = performance.now() + 61_000;
    const clock = vi.spyOn(performance, 'now').mockReturnValue(laterTimeMs);
    onTestFinished(() => clock.mockRestore());
    crashWorker(workers[1]);
    await expect.poll(() => [workers.length, engine.status]).toEqual([3, 'ready']);
  });
});
