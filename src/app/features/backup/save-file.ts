import { InputError } from '../../../util/errors.ts';
import { downloadFile } from '../../services/downloads.ts';

declare global {
  interface Navigator {
    /** True only in an app that was added to the Home Screen in iOS. */
    standalone?: boolean;
  }
}

/**
 * Returns false if the user cancelled. In an installed iOS app a download may save nothing and reports no result, so the
 * share sheet is used there.
 */
export async function saveFile(contents: Blob, name: string): Promise<boolean> {
  if (!navigator.standalone) {
    downloadFile(contents, name);
    return true;
  }
  try {
    await navigator.share({ files: [new File([contents], name, { type: contents.type })] });
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') return false;
    throw new InputError('The backup is not saved yet. Press the button again, and choose Save to Files.');
  }
}
