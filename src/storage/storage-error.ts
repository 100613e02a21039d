export const STORAGE_ERROR_MESSAGES = {
  full: 'This device is out of storage space, so your last change was not saved. Everything saved before is intact. Free some space and try again.',
  blocked:
    'Hushpick is waiting for another of its tabs to let go of your library. Close its other tabs and windows, and this one will carry on. Nothing is lost.',
  newer:
    'Your library now belongs to a newer version of Hushpick. Reload this page while online to update. Nothing is lost.',
  unavailable:
    'This browser does not let Hushpick store anything, so ratings cannot be saved. Allow site data for this address, or leave private browsing, then reload.',
  damaged: 'Part of your locked library is damaged. Erase it under Privacy, then restore a backup.',
  failed: 'The browser could not save your last change. Everything saved before is intact. Try again, or reload.',
};

export type StorageErrorCode = keyof typeof STORAGE_ERROR_MESSAGES;

/** A browser storage read or write failed. The message is displayed verbatim. */
export class StorageError extends Error {
  override name = 'StorageError';
  readonly code: StorageErrorCode;

  constructor(code: StorageErrorCode, options?: ErrorOptions) {
    super(STORAGE_ERROR_MESSAGES[code], options);
    this.code = code;
  }
}
