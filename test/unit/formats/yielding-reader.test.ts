import { expect, test } from 'vitest';
import { YieldingReader } from '../../../src/formats/catalog/yielding-reader.ts';

test('consecutive reads let the event loop run a timer', async () => {
  const reader = new YieldingReader(Uint8Array.of(1, 2, 3));
  expect(await reader.readUint8Array(1, 2)).toEqual(Uint8Array.of(2, 3));
  const timer = { hasFired: false };
  setTimeout(() => (timer.hasFired = true));
  const deadline = performance.now() + 1000;
  while (!timer.hasFired && performance.now() < deadline) await reader.readUint8Array(0, 1);
  expect(timer.hasFired).toBe(true);
});
