/// <reference lib="webworker" />
import { expose } from 'comlink';
import { EngineApi } from '../src/engine/api.ts';
import { decodeBlock } from '../src/formats/catalog/catalog-cache.ts';

function readBlock(block: Blob): unknown {
  try {
    return decodeBlock(new FileReaderSync().readAsArrayBuffer(block));
  } catch (error) {
    // The page handles this as a crash: it deletes the cache, and restarts the engine from the catalog file.
    reportError(error);
    throw error;
  }
}

expose(new EngineApi(readBlock));
