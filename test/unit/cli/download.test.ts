import { createHash } from 'node:crypto';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { downloadFile } from '../../../src/cli/download/download-file.ts';
import { startLocalServer } from '../../browser/support/local-server.ts';
import { createZip } from '../formats/files/helpers.ts';

const createZipVersion = async (text: string) =>
  Buffer.from(await createZip({ 'a.csv': text.repeat(3000) }, { level: 0 }));
const [OLD_ZIP, NEW_ZIP] = [await createZipVersion('old'), await createZipVersion('new')];
const computeMd5 = (bytes: Buffer) => createHash('md5').update(bytes).digest('hex');
const PARTIAL_BYTE_COUNT = 4000;

/**
 * Creates a handler that serves `bytes` with ETag and range support, and destroys the connection once the client has
 * stored `byteLimit` bytes of the response.
 */
function createFileHandler(bytes: Buffer, { limit: byteLimit = Infinity, ranges: supportsRanges = true } = {}) {
  return (request, response, onBytesStored) => {
    const etag = `"${computeMd5(bytes)}"`;
    const rangeMatch = supportsRanges && request.headers['if-range'] === etag && /\d+/.exec(request.headers.range);
    const startOffset = rangeMatch ? Number(rangeMatch[0]) : 0;
    const rangeHeader = rangeMatch && { 'content-range': `bytes ${startOffset}-${bytes.length - 1}/${bytes.length}` };
    response.writeHead(rangeMatch ? 206 : 200, { etag, 'content-length': bytes.length - startOffset, ...rangeHeader });
    if (byteLimit === Infinity) return response.end(bytes.subarray(startOffset));
    onBytesStored(startOffset + byteLimit, () => response.destroy());
    response.write(bytes.subarray(startOffset, startOffset + byteLimit));
  };
}

const createStatusHandler =
  (statusCode: number): RequestListener =>
  (_, response) =>
    response.writeHead(statusCode).end();

/** Starts a local server that uses `handlers` in order, one per request. */
async function startMockServer(handlers, md5?: string) {
  const directory = await mkdtemp(join(tmpdir(), 'hushpick-'));
  const rangeHeaders = [];
  let onBytes = (_: number) => {};
  const onBytesStored = (bytes, callback) => (onBytes = (storedByteCount) => storedByteCount === bytes && callback());
  const { origin, stop } = await startLocalServer((request, response) => {
    handlers[rangeHeaders.push(request.headers.range) - 1](request, response, onBytesStored);
  });
  onTestFinished(() => Promise.all([stop(), rm(directory, { recursive: true })]).then());
  const options = { directory, retryDelayMs: 0, onRetry() {}, onBytes: (bytes) => onBytes(bytes) };
  const downloadZip = async () => readFile(await downloadFile({ name: 'a.zip', url: `${origin}/a.zip`, md5 }, options));
  return { downloadZip, ranges: rangeHeaders, listFiles: () => readdir(directory) };
}

test('an interrupted download resumes from its offset after every interruption', async () => {
  const {
    downloadZip,
    ranges: rangeHeaders,
    listFiles,
  } = await startMockServer(
    [...Array(6).fill(createFileHandler(OLD_ZIP, { limit: 1000 })), createFileHandler(OLD_ZIP)],
    computeMd5(OLD_ZIP),
  );
  expect(await downloadZip()).toEqual(OLD_ZIP);
  expect(rangeHeaders).toEqual([undefined, ...[1, 2, 3, 4, 5, 6].map((part) => `bytes=${part}000-`)]);
  expect(await listFiles()).toEqual(['a.zip']);
});

test('a later run resumes a partial download, and a complete file is not downloaded again', async () => {
  const { downloadZip, ranges: rangeHeaders } = await startMockServer([
    createFileHandler(OLD_ZIP, { limit: PARTIAL_BYTE_COUNT }),
    ...Array(4).fill(createStatusHandler(503)),
    createFileHandler(OLD_ZIP),
  ]);
  await expect(downloadZip()).rejects.toThrow(
    'the server answered 503. Trying again carries on from where it stopped.',
  );
  expect(await downloadZip()).toEqual(OLD_ZIP);
  expect(await downloadZip()).toEqual(OLD_ZIP);
  expect(rangeHeaders.slice(5)).toEqual([`bytes=${PARTIAL_BYTE_COUNT}-`]);
});

test.each([
  ['the file has changed', [createFileHandler(NEW_ZIP)]],
  ['the server has no ranges', [createFileHandler(NEW_ZIP, { ranges: false })]],
  ['the server refuses the range', [createStatusHandler(416), createFileHandler(NEW_ZIP)]],
])('the download restarts when %s', async (_, handlers) => {
  const { downloadZip } = await startMockServer([
    createFileHandler(OLD_ZIP, { limit: PARTIAL_BYTE_COUNT }),
    ...handlers,
  ]);
  expect(await downloadZip()).toEqual(NEW_ZIP);
});

test('a file with an MD5 mismatch is downloaded once more, then rejected and deleted', async () => {
  expect(
    await (
      await startMockServer([createFileHandler(OLD_ZIP), createFileHandler(NEW_ZIP)], computeMd5(NEW_ZIP))
    ).downloadZip(),
  ).toEqual(NEW_ZIP);
  const { downloadZip, listFiles } = await startMockServer(
    [createFileHandler(OLD_ZIP), createFileHandler(OLD_ZIP)],
    computeMd5(NEW_ZIP),
  );
  await expect(downloadZip()).rejects.toThrow('does not match its checksum');
  expect(await listFiles()).toEqual([]);
});

test('with no MD5, the zip’s own checksums are used', async () => {
  const corruptZip = Buffer.from(OLD_ZIP).fill(0, PARTIAL_BYTE_COUNT, PARTIAL_BYTE_COUNT + 1);
  expect(
    await (await startMockServer([createFileHandler(corruptZip), createFileHandler(OLD_ZIP)])).downloadZip(),
  ).toEqual(OLD_ZIP);
});

test('a missing or oversized file is rejected without a retry', async () => {
  await expect((await startMockServer([createStatusHandler(404)])).downloadZip()).rejects.toThrow(
    'the server answered 404.',
  );
  const serveOversizedFile = (_, response) => response.writeHead(200, { 'content-length': 5e9 }).write('x');
  await expect((await startMockServer([serveOversizedFile])).downloadZip()).rejects.toThrow('over the limit of 4 GB');
});
