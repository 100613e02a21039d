import { downloadFile } from '../../services/downloads.ts';

/**
 * Opens the share sheet, or downloads `file` if there is none. Must be called within a user gesture.
 * Chromium shares only an allowlist of types, which has plain text but not JSON or any custom extension.
 */
export async function sendFile(file: File): Promise<void> {
  const isChromium = 'userAgentData' in navigator;
  const files = [isChromium ? new File([file], `${file.name}.txt`, { type: 'text/plain' }) : file];
  if (!('canShare' in navigator && navigator.canShare({ files }))) return downloadFile(file, file.name);
  try {
    await navigator.share({ files });
  } catch (error) {
    // An `InvalidStateError` means that the share sheet is already open.
    const isHandled = error instanceof DOMException && ['AbortError', 'InvalidStateError'].includes(error.name);
    if (!isHandled) downloadFile(file, file.name);
  }
}
