import type { LockRecipients } from '../../../domain/lock.ts';
import { runEncryptionJob } from '../../../rpc/encryption-worker.ts';
import { writeFile } from '../../services/write-file.ts';

export const FILE_PREFIX = 'hushpick-automatic-';

/** Replaces each plaintext automatic backup in `directory` by an encrypted copy. It can be repeated after a failure. */
export async function encryptPlainBackups(
  directory: FileSystemDirectoryHandle,
  recipients: LockRecipients,
): Promise<void> {
  const handles: FileSystemFileHandle[] = [];
  for await (const handle of directory.values()) {
    const { name } = handle;
    if (handle.kind === 'file' && name.startsWith(FILE_PREFIX) && name.endsWith('.json')) handles.push(handle);
  }
  for (const handle of handles) {
    const contents = await runEncryptionJob('encryptFile', { file: await handle.getFile(), recipients });
    await writeFile(directory, `${handle.name}.age`, contents);
    await directory.removeEntry(handle.name);
  }
}
