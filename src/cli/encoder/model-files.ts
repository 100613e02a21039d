import { Option } from 'commander';
import { hash } from 'node:crypto';
import { mkdir, readFile, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ENCODER_REPOSITORY, MODEL_FILES, type PinnedFile } from '../../domain/encoder.ts';
import { formatBytes } from '../../formats/files/expand-files.ts';
import { InputError } from '../../util/errors.ts';
import { fetchRemainingBytes, getFailureReason, removePartialDownload } from '../download/fetch-file.ts';
import { getHushpickHome } from '../hosting/installed-catalogs.ts';
import { printNotice } from '../print.ts';

export type ModelFiles = Record<keyof typeof MODEL_FILES, Buffer>;

export interface ModelFlags {
  modelDirectory?: string;
}

export function createModelOption(): Option {
  return new Option(
    '--model-directory <directory>',
    `read the model for search by meaning from this copy of ${ENCODER_REPOSITORY}, and download nothing`,
  ).env('HUSHPICK_MODEL_DIRECTORY');
}

/** Returns undefined if the file at `path` is missing or differs from the pinned one. */
async function readVerifiedFile(path: string, { sha256 }: PinnedFile): Promise<Buffer | undefined> {
  const content = await readFile(path).catch(() => undefined);
  return content && hash('sha256', content) === sha256 ? content : undefined;
}

async function downloadVerifiedFile(path: string, file: PinnedFile): Promise<Buffer> {
  const endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const url = `${endpoint}/${ENCODER_REPOSITORY}/resolve/main/${file.path}`;
  // Two commands may download at the same time.
  const partialPath = `${path}.${process.pid}.part`;
  printNotice(`Downloading ${file.path} (${formatBytes(file.bytes)}) for search by meaning`);
  try {
    await mkdir(dirname(path), { recursive: true });
    (await import('node:http')).setGlobalProxyFromEnv();
    await fetchRemainingBytes(url, partialPath, () => undefined);
    const content = await readVerifiedFile(partialPath, file);
    if (!content) throw new Error(`its SHA-256 is not ${file.sha256}`);
    await rename(partialPath, path);
    return content;
  } catch (cause) {
    throw new Error(`Could not download ${url}: ${getFailureReason(cause)}.`, { cause });
  } finally {
    await removePartialDownload(partialPath);
  }
}

async function loadFiles(
  directory: string,
  loadMissingFile: (path: string, file: PinnedFile) => Promise<Buffer>,
): Promise<ModelFiles> {
  const loadFile = async (file: PinnedFile): Promise<Buffer> => {
    const path = join(directory, file.path);
    return (await readVerifiedFile(path, file)) ?? loadMissingFile(path, file);
  };
  return { weights: await loadFile(MODEL_FILES.weights), tokenizer: await loadFile(MODEL_FILES.tokenizer) };
}

/** Downloads the files that `directory` lacks from the hub. */
export function downloadModelFiles(directory: string): Promise<ModelFiles> {
  return loadFiles(directory, downloadVerifiedFile);
}

/** Reads `modelDirectory` if it is set, and otherwise the downloaded copy in Hushpick's home directory. */
export function loadModelFiles({ modelDirectory }: ModelFlags): Promise<ModelFiles> {
  if (!modelDirectory) return downloadModelFiles(join(getHushpickHome(), 'models', ENCODER_REPOSITORY));
  return loadFiles(modelDirectory, (path, { sha256 }) => {
    throw new InputError(`${path} is missing, or its SHA-256 is not ${sha256}.`);
  });
}
