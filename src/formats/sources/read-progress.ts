import type { ProgressCallback } from '../../util/progress.ts';
import { getFileName, type InputFile } from '../files/input-file.ts';

/** Aggregates the bytes read from several files into the progress of one job. */
export class ReadProgressTracker {
  #totalBytes = 0;
  #bytesRead = 0;
  #reportedFraction = -1;
  readonly #expectedFiles = new Set<InputFile>();
  readonly #onProgress?: ProgressCallback;

  constructor(onProgress?: ProgressCallback) {
    this.#onProgress = onProgress;
  }

  /** Wraps `file`. Reads of the wrapper count towards progress once it is passed to `expectFiles`. */
  trackFile(file: InputFile): InputFile {
    let maxBytesRead = 0;
    const trackedFile: InputFile = {
      ...file,
      stream: () => {
        let bytesRead = 0;
        return file.stream((bytes) => {
          if (!this.#expectedFiles.has(trackedFile) || (bytesRead += bytes) <= maxBytesRead) return;
          this.#advance(bytesRead - maxBytesRead, file);
          maxBytesRead = bytesRead;
        });
      },
    };
    return trackedFile;
  }

  /** Registers the tracked files that the job will read in full. Call it before reading any of them. */
  expectFiles(files: (InputFile | undefined)[]): void {
    for (const file of files.filter((candidate) => candidate !== undefined)) {
      this.#expectedFiles.add(file);
      this.#totalBytes += file.size;
    }
  }

  #advance(bytes: number, file: InputFile): void {
    this.#bytesRead += bytes;
    const fraction = Math.min(1, this.#bytesRead / this.#totalBytes);
    if (fraction - this.#reportedFraction < 0.005) return;
    this.#reportedFraction = fraction;
    this.#onProgress?.({ stage: `Reading ${getFileName(file)}`, fraction });
  }
}
