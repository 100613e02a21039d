import type { SourceSettings } from '../domain/sources.ts';
import { createFileFromBlob, type InputFile } from '../formats/files/input-file.ts';
import { InputError } from '../util/errors.ts';

/** Source files that the user selected for a catalog build, with the user's setting overrides. */
export interface SelectedSources {
  files: File[];
  settings: SourceSettings;
}

/** Reads one byte of each file, since a dropped directory and a file modified after selection fail only when read. */
export async function toReadableInputFiles(files: readonly File[]): Promise<InputFile[]> {
  for (const file of files) {
    try {
      await file.slice(0, 1).arrayBuffer();
    } catch {
      throw new InputError(`${file.name} cannot be read. Choose it again or, if it is a folder, the files inside it.`);
    }
  }
  return files.map((file) => createFileFromBlob(file, file.name));
}
