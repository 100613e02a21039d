import { armor, Decrypter, Encrypter, generateX25519Identity, identityToRecipient } from 'age-encryption';
import * as v from 'valibot';
import { DEFAULT_PROFILE } from '../../domain/profile.ts';
import {
  isSyncFile,
  MAX_SYNC_FILE_MEGABYTES,
  SYNC_FORMAT,
  type SyncContent,
  type SyncKey,
  type SyncRejection,
} from '../../domain/sync.ts';
import { getErrorMessage, InputError } from '../../util/errors.ts';
import { MAX_BACKUP_MEGABYTES, NewerBackupError, readBackup, writeBackup } from '../backup/backup-file.ts';
import { decryptBackup, encryptBackup } from '../backup/encryption.ts';

const VERSION = 1;
const MAX_HEADER_BYTES = 1e6;
const LINE_FEED = 10;
/** Each attempt costs one scrypt derivation. */
const MAX_UNWRAP_ATTEMPTS = 8;

const ContainerSchema = v.object({ version: v.literal(VERSION), key: v.string(), payload: v.string() });

const SharedIdSchema = v.pipe(v.string(), v.nonEmpty(), v.notValue(DEFAULT_PROFILE.id));
const HeaderSchema = v.object({
  deviceId: v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/)),
  deviceName: v.pipe(v.string(), v.maxLength(200)),
  sequence: v.pipe(v.number(), v.safeInteger()),
  keys: v.array(
    v.object({ identity: v.pipe(v.string(), v.startsWith('AGE-SECRET-KEY-1')), wrappedIdentity: v.string() }),
  ),
  profiles: v.array(v.object({ id: v.string(), sharedIds: v.pipe(v.array(SharedIdSchema), v.nonEmpty()) })),
});

export async function createSyncKey(passphrase: string): Promise<SyncKey> {
  const identity = await generateX25519Identity();
  const ciphertext = await encryptBackup(new Blob([identity]), passphrase);
  return { identity, wrappedIdentity: armor.encode(new Uint8Array(await ciphertext.arrayBuffer())) };
}

/** The file has no line break, so a transfer that converts line endings does not change it. */
export async function writeSyncFile({ header, backup }: SyncContent): Promise<Blob> {
  const plaintext = new Blob([JSON.stringify(header), '\n', await writeBackup(backup)]);
  const encrypter = new Encrypter();
  for (const { identity } of header.keys) encrypter.addRecipient(await identityToRecipient(identity));
  const compressed = await new Response(plaintext.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  const payload = armor.encode(await encrypter.encrypt(new Uint8Array(compressed)));
  const key = header.keys[0].wrappedIdentity;
  const file = new Blob([JSON.stringify({ format: SYNC_FORMAT, version: VERSION, key, payload })]);
  if (file.size > MAX_SYNC_FILE_MEGABYTES * 1e6 || plaintext.size > MAX_BACKUP_MEGABYTES * 1e6) {
    throw new InputError(`Your library is too large to sync: the limit for its file is ${MAX_SYNC_FILE_MEGABYTES} MB.`);
  }
  return file;
}

async function readContainer(file: Blob): Promise<v.InferOutput<typeof ContainerSchema> | SyncRejection> {
  if (file.size > MAX_SYNC_FILE_MEGABYTES * 1e6) return 'oversized';
  if (!(await isSyncFile(file))) return 'unrecognized';
  try {
    const container = JSON.parse(await file.text());
    return container.version > VERSION ? 'newer' : v.parse(ContainerSchema, container);
  } catch {
    return 'corrupt';
  }
}

/** Rejects as soon as the output exceeds the size limit of a backup. */
function decompressPayload(bytes: Uint8Array): Promise<Blob> {
  let byteCount = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      byteCount += chunk.length;
      if (byteCount > MAX_BACKUP_MEGABYTES * 1e6) throw new RangeError('The payload exceeds MAX_BACKUP_MEGABYTES.');
      controller.enqueue(chunk);
    },
  });
  const compressed = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream();
  return new Response(compressed.pipeThrough(new DecompressionStream('gzip')).pipeThrough(limiter)).blob();
}

async function parsePayload(plaintext: Blob): Promise<SyncContent> {
  const headerLength = new Uint8Array(await plaintext.slice(0, MAX_HEADER_BYTES).arrayBuffer()).indexOf(LINE_FEED);
  const header = v.parse(HeaderSchema, JSON.parse(await plaintext.slice(0, Math.max(0, headerLength)).text()));
  return { header, backup: await readBackup(plaintext.slice(headerLength + 1)) };
}

/** Authenticates and validates the whole file before it returns any of it. It derives no key from a passphrase. */
export async function readSyncFile(file: Blob, keys: readonly SyncKey[]): Promise<SyncContent | SyncRejection> {
  const container = await readContainer(file);
  if (typeof container === 'string') return container;
  if (keys.length === 0) return 'foreign';
  const decrypter = new Decrypter();
  for (const { identity } of keys) decrypter.addIdentity(identity);
  try {
    const content = await parsePayload(
      await decompressPayload(await decrypter.decrypt(armor.decode(container.payload))),
    );
    const { header, backup } = content;
    const hasSharedIds = backup.profiles.every(({ id }) => header.profiles.some((profile) => profile.id === id));
    return hasSharedIds && header.keys[0]?.wrappedIdentity === container.key ? content : 'corrupt';
  } catch (error) {
    if (error instanceof NewerBackupError) return 'newer';
    const hasKnownKey = keys.some(({ wrappedIdentity }) => wrappedIdentity === container.key);
    return !hasKnownKey && getErrorMessage(error).includes('no identity matched') ? 'foreign' : 'corrupt';
  }
}

/** Returns the first key in `files` that `passphrase` decrypts. If no file has a key, returns the first one's rejection. */
export async function unwrapSyncKey(files: readonly Blob[], passphrase: string): Promise<SyncKey | SyncRejection> {
  const wrappedIdentities = new Set<string>();
  let rejection: SyncRejection | undefined;
  for (const file of files) {
    const container = await readContainer(file);
    if (typeof container === 'string') rejection ??= container;
    else wrappedIdentities.add(container.key);
  }
  if (rejection && wrappedIdentities.size === 0) return rejection;
  for (const wrappedIdentity of [...wrappedIdentities].slice(0, MAX_UNWRAP_ATTEMPTS)) {
    const identity = await decryptBackup(new Blob([wrappedIdentity]), passphrase, true).catch(() => undefined);
    if (identity) return { identity, wrappedIdentity };
  }
  return 'foreign';
}
