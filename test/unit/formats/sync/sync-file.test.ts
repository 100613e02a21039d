import * as fc from 'fast-check';
import { readFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import { readBackup } from '../../../../src/formats/backup/backup-file.ts';
import { classifyFiles } from '../../../../src/formats/classify-files.ts';
import { readSyncFile, unwrapSyncKey, writeSyncFile } from '../../../../src/formats/sync/sync-file.ts';

const readFixture = (path: string) => readFile(new URL(`../../../fixtures/${path}`, import.meta.url), 'utf8');

const text = await readFixture('sync/version-1.hushpick-sync');
const file = new Blob([text]);
const key = await unwrapSyncKey([file], 'correct horse battery');
const content = await readSyncFile(file, [key]);

it('opens a version 1 file with its passphrase', async () => {
  expect(content).toMatchObject({ header: { deviceId: '0123456789abcdef', deviceName: 'Laptop', keys: [key] } });
  expect(content.backup).toEqual(await readBackup(new Blob([await readFixture('profile/assertions-backup-v2.json')])));
});

it('distinguishes a wrong passphrase from a truncated file', async () => {
  expect(await unwrapSyncKey([file], 'incorrect horse battery')).toBe('foreign');
  expect(await unwrapSyncKey([file.slice(0, 900)], 'correct horse battery')).toBe('corrupt');
}, 30_000);

it('rejects a file with any changed or missing byte', async () => {
  const property = fc.asyncProperty(fc.nat(text.length - 1), fc.integer({ min: 1, max: 255 }), async (index, mask) => {
    const bytes = new TextEncoder().encode(text);
    bytes[index] ^= mask;
    expect(await readSyncFile(new Blob([bytes]), [key])).toBeTypeOf('string');
    expect(await readSyncFile(file.slice(0, index), [key])).toBeTypeOf('string');
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

it('distinguishes a newer file from a corrupt one', async () => {
  expect(await readSyncFile(new Blob([text.replace('"version":1', '"version":2')]), [key])).toBe('newer');
  const backup = { ...content.backup, entries: [{ id: 'x' }] };
  expect(await readSyncFile(await writeSyncFile({ ...content, backup }), [key])).toBe('corrupt');
  const header = { ...content.header, profiles: [] };
  expect(await readSyncFile(await writeSyncFile({ ...content, header }), [key])).toBe('corrupt');
});

it('is classified by its content, under any name', async () => {
  expect(await classifyFiles([new File([text], 'shared.txt')])).toBe('sync');
});
