import * as fc from 'fast-check';
import * as v from 'valibot';
import { describe, expect, it } from 'vitest';
import { DEMOGRAPHIC_GROUPS_RECORD } from '../../../../src/domain/context.ts';
import { defineRecord, preserveUnknownFields } from '../../../../src/domain/record-type.ts';
import { readBackup, writeBackup } from '../../../../src/formats/backup/backup-file.ts';
import { openNewDevice, openTab } from '../../profile/helpers.ts';

const COUNTER_RECORD = defineRecord('counter', v.number());

async function openWithRecord(version: number, value: unknown) {
  const library = await openNewDevice();
  const row = { id: 'counter/', profileId: 'first', editedAt: 5, type: 'counter', key: '', version, value };
  await library.commit(async () => ({ records: [row] }));
  const readData = () => library.database.read((reader) => reader.getAllData());
  return { library, row, readData, counter: library.getRecords(COUNTER_RECORD) };
}

describe.each([
  ['an invalid record', 1, { count: 'seven' }],
  ['a record with a newer version', 2, 7],
])('%s', (_name, version, value) => {
  const expectedReport = [{ id: 'quarantine:counter/@5', type: 'counter' }];

  it('is reported, and is unchanged by remove', async () => {
    const { library, row, counter, readData } = await openWithRecord(version, value);
    await counter.remove();
    expect([counter.get(), library.unreadableRecords]).toEqual([undefined, expectedReport]);
    expect((await readData()).records).toEqual([row]);
  });

  it('is quarantined once by concurrent updates, and the copy survives a backup', async () => {
    const { library, counter, readData } = await openWithRecord(version, value);
    const otherCounter = (await openTab()).getRecords(COUNTER_RECORD);
    await Promise.all([counter, otherCounter].map((records) => records.update((count = 0) => count + 1)));
    await expect.poll(() => counter.get()).toBe(2);
    expect(library.unreadableRecords).toEqual(expectedReport);
    const backup = await readBackup(await writeBackup({ createdAt: '2027-01-01', ...(await readData()) }));
    expect(backup.records).toMatchObject([{ value: 2 }, { id: 'quarantine:counter/@5', version, value }]);
  });
});

it('retains any unreadable JSON value through any sequence of writes', async () => {
  const writes = fc.array(fc.option(fc.integer()), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.jsonValue(), writes, async (json, counts) => {
      const { counter, readData } = await openWithRecord(1, [json]);
      for (const count of counts) await (count === null ? counter.remove() : counter.set(count));
      expect((await readData()).records.map(({ value }) => value)).toContainEqual([json]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

it('does not report a deleted record, or demographic groups that were cleared', async () => {
  const { library, counter } = await openWithRecord(1, 7);
  await counter.remove();
  const groups = library.getRecords(DEMOGRAPHIC_GROUPS_RECORD);
  await groups.set({ age: '' });
  expect([groups.get(), library.unreadableRecords]).toEqual([undefined, []]);
});

it('preserves nested unknown fields', () => {
  const { parse } = defineRecord('list', preserveUnknownFields(v.array(v.object({ name: v.string() }))));
  expect([parse([{ name: 'a', extra: 1 }]), parse([{ name: 1 }])]).toEqual([[{ name: 'a', extra: 1 }], undefined]);
});
