import { spawnEngine, type SpawnedEngine } from '../../rpc/engine-client.ts';
import { readStoredCatalogs, type StoredCatalogs } from './catalog-cache.ts';

/** The steps of opening the engine that need nothing from the rest of the app. */
export interface EngineStartup {
  spawnedEngine: SpawnedEngine;
  storedCatalogs: Promise<StoredCatalogs>;
}

export function beginEngineStartup(): EngineStartup {
  return { spawnedEngine: spawnEngine(), storedCatalogs: readStoredCatalogs() };
}
