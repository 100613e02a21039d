import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { CatalogManager } from '../../../../src/app/services/catalog-manager.svelte.ts';
import { LISTING_PATH } from '../../../../src/domain/catalog-registry.ts';
import {
  readCacheRecord,
  readCatalogFile,
  readCatalogRegistry,
  updateCatalogRegistry,
  writeCacheRecord,
} from '../../../../src/storage/catalog-database.ts';

vi.mock('../../../../src/rpc/engine-client.ts', () => ({ ENGINE_BUILD_ID: 'current' }));

/** A test catalog's file content is its name. */
let hostedCatalogs: { id: string; path: string; starter: boolean; bytes: number; info: { name: string } }[];
let channels: BroadcastChannel[];

function hostCatalog(id: string, name: string) {
  hostedCatalogs = [{ id, path: name, starter: false, bytes: name.length, info: { name } }];
}

async function openTab() {
  const activatedNames: string[] = [];
  const discard = vi.fn();
  const manager = new CatalogManager(async (source) => {
    const name = await ('file' in source ? await source.file : source.cache.blob).text();
    if (name === 'corrupt') throw new Error('corrupt catalog');
    return { info: { name } as never, activate: async () => void activatedNames.push(name), discard };
  });
  await manager.open();
  const addFile = (name: string, signal = new AbortController().signal) =>
    manager.add(new Blob([name]), 'opened', signal);
  return { manager, activatedNames, discard, addFile };
}

const readStoredNames = async () => (await readCatalogRegistry()).stored.map(({ info }) => info.name);

beforeEach(() => {
  channels = [];
  hostCatalog('v1', 'films');
  vi.stubGlobal('indexedDB', new IDBFactory());
  vi.stubGlobal('fetch', async (path: string) =>
    path === LISTING_PATH ? Response.json({ version: 1, catalogs: hostedCatalogs }) : new Response(path),
  );
  vi.stubGlobal(
    'BroadcastChannel',
    class extends BroadcastChannel {
      constructor(name: string) {
        super(name);
        channels.push(this);
      }
    },
  );
});

afterEach(() => {
  for (const channel of channels) channel.close();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

describe('CatalogManager', () => {
  it('stores the hosted catalog on the first visit, and reopens it offline', async () => {
    await openTab();
    vi.stubGlobal('fetch', () => Promise.reject(new TypeError('offline')));
    expect((await openTab()).activatedNames).toEqual(['films']);
  });

  it.each([
    ['current', 'cached films', 'cached films'],
    ['current', 'corrupt', 'films'],
    ['previous', 'cached films', 'films'],
  ])('with a cache of the %s build that holds "%s", opens "%s"', async (buildId, content, expectedName) => {
    await openTab();
    await writeCacheRecord({ catalogId: 'v1', buildId, file: { blob: new Blob([content]), mainBlockBytes: 0 } });
    expect((await openTab()).activatedNames).toEqual([expectedName]);
  });

  it('keeps a cache only for the active catalog', async () => {
    const { addFile } = await openTab();
    const record = {
      catalogId: 'v1',
      buildId: 'current',
      file: { blob: new Blob(['cached films']), mainBlockBytes: 0 },
    };
    await writeCacheRecord(record);
    expect(await readCacheRecord()).toMatchObject({ catalogId: 'v1' });
    await addFile('books');
    await writeCacheRecord(record);
    expect(await readCacheRecord()).toBeUndefined();
  });

  it('changes nothing if an added file is corrupt or the addition is aborted', async () => {
    const { addFile, activatedNames, discard } = await openTab();
    await expect(addFile('corrupt')).rejects.toThrow('corrupt catalog');
    await expect(addFile('books', AbortSignal.abort())).rejects.toMatchObject({ name: 'AbortError' });
    expect(discard).toHaveBeenCalledOnce();
    expect([activatedNames, await readStoredNames()]).toEqual([['films'], ['films']]);
  });

  it('keeps the active catalog if storage is full', async () => {
    const { addFile, activatedNames, discard } = await openTab();
    vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
      throw new DOMException('full', 'QuotaExceededError');
    });
    await expect(addFile('books')).rejects.toThrow('could not be stored');
    expect(discard).toHaveBeenCalledOnce();
    expect([activatedNames, await readStoredNames()]).toEqual([['films'], ['films']]);
  });

  it('downloads a stored catalog again if its file is corrupt', async () => {
    await openTab();
    await updateCatalogRegistry((registry) => registry, { id: 'v1', file: new Blob(['corrupt']) });
    expect((await openTab()).activatedNames).toEqual(['films']);
    expect(await (await readCatalogFile('v1')).text()).toBe('films');
  });

  it('replaces the active catalog with its new version, and deletes the old file', async () => {
    const { manager } = await openTab();
    hostCatalog('v2', 'films');
    await manager.refresh();
    expect(await readCatalogRegistry()).toMatchObject({ activeId: 'v2', stored: [{ id: 'v2' }] });
    await expect(readCatalogFile('v1')).rejects.toThrow('no longer on this device');
  });

  it('switches before removing the active catalog, and refuses to remove the only one', async () => {
    const { manager, addFile, activatedNames } = await openTab();
    await manager.remove((await addFile('books')).id);
    expect(activatedNames).toEqual(['films', 'books', 'films']);
    await expect(manager.remove('v1')).rejects.toThrow('only catalog');
    expect(await readStoredNames()).toEqual(['films']);
  });

  it('follows a switch in another tab', async () => {
    const [firstTab, secondTab] = [await openTab(), await openTab()];
    await firstTab.addFile('books');
    await expect.poll(() => secondTab.activatedNames).toEqual(['films', 'books']);
  });
});

describe('the catalog database', () => {
  it('reassembles a multi-part file, and leaves no stale part when a shorter file replaces it', async () => {
    for (const byteCount of [5_000_000, 3]) {
      const bytes = Uint8Array.from({ length: byteCount }, (_, index) => index % 251);
      await updateCatalogRegistry((registry) => registry, { id: 'large', file: new Blob([bytes]) });
      expect(Buffer.compare(await (await readCatalogFile('large')).bytes(), bytes)).toBe(0);
    }
  });
});
