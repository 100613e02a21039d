import { mkdir, writeFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { dirname, join } from 'node:path';
import { ENCODER_REPOSITORY, HOSTED_MODEL_DIRECTORY, MODEL_BYTES, MODEL_FILES } from '../../domain/encoder.ts';
import { getErrorMessage } from '../../util/errors.ts';
import { getFileSize } from '../download/fetch-file.ts';
import { RUNTIME_PATH, STARTER_VECTORS_PATH } from '../encoder-paths.ts';
import { loadModelFiles, type ModelFiles, type ModelFlags } from '../encoder/model-files.ts';
import { printNotice } from '../print.ts';

const FILE_NAMES = Object.keys(MODEL_FILES) as (keyof ModelFiles)[];

const MODEL_NOTICE = `all-MiniLM-L6-v2 by Sentence Transformers, as converted to ONNX at https://huggingface.co/${ENCODER_REPOSITORY}
Licensed under the Apache License, Version 2.0: https://www.apache.org/licenses/LICENSE-2.0
`;

const getHostedPath = (name: keyof ModelFiles): string => HOSTED_MODEL_DIRECTORY + MODEL_FILES[name].path;

/** Returns the size of the app's download: the model, and the runtime and starter vectors among its assets. */
export async function getEncoderBytes(): Promise<number> {
  return MODEL_BYTES + (await getFileSize(RUNTIME_PATH)) + (await getFileSize(STARTER_VECTORS_PATH));
}

/** Reports a failure and returns undefined, because the app works without the model. */
export function tryLoadModelFiles(flags: ModelFlags): Promise<ModelFiles | undefined> {
  return loadModelFiles(flags).catch(
    (error: unknown) => void printNotice(`${getErrorMessage(error)} Without the model, Find searches by keywords.`),
  );
}

export async function writeModelFiles(files: ModelFiles, siteDirectory: string): Promise<void> {
  for (const name of FILE_NAMES) {
    const path = join(siteDirectory, getHostedPath(name));
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, files[name]);
  }
  await writeFile(join(siteDirectory, HOSTED_MODEL_DIRECTORY, 'NOTICE.txt'), MODEL_NOTICE);
}

/** Serves the model's files. It loads them in the background, and again on a request after a failure. */
export class HostedModel {
  readonly #flags: ModelFlags;
  #files: Promise<ModelFiles | undefined> | undefined;

  constructor(flags: ModelFlags) {
    this.#flags = flags;
  }

  loadFiles(): Promise<ModelFiles | undefined> {
    return (this.#files ??= tryLoadModelFiles(this.#flags).then((files) => files ?? (this.#files = undefined)));
  }

  /** Responds if `pathname` names a file of the model. Returns whether it did. */
  async handleRequest(pathname: string, response: ServerResponse): Promise<boolean> {
    const name = FILE_NAMES.find((fileName) => pathname === `/${getHostedPath(fileName)}`);
    if (!name) return false;
    const files = await this.loadFiles();
    if (files) response.writeHead(200, { 'Content-Type': 'application/octet-stream' }).end(files[name]);
    else response.writeHead(503, { 'Content-Type': 'text/plain' }).end('The model is not available.\n');
    return true;
  }
}
