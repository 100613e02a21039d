import * as fc from 'fast-check';
import { openDB } from 'idb';
import * as v from 'valibot';
import { describe, expect, it, vi } from 'vitest';
import { defineRecord } from '../../../../src/domain/record-type.ts';
import {
  createFilm,
  createRatedFeedback,
  openNewDevice,
  openTab,
  readStoredData,
  summarizeEntries,
} from '../../profile/helpers.ts';

const counterRecordType = { ...defineRecord('counter', v.number()), version: 2 };

describe('the library', () => {
  it('exposes feedback, and reports saved, only after the commit', async () => {
    const library = await openNewDevice();
    const savePromise = library.setFeedback(createFilm('Heat'), createRatedFeedback(4));
    await Promise.resolve();
    expect([library.saveStatus, library.entries]).toEqual(['saving', []]);
    await savePromise;
    expect([library.saveStatus, summarizeEntries(library.entries)]).toEqual(['saved', { Heat: 4 }]);
    expect(summarizeEntries((await openTab()).entries)).toEqual({ Heat: 4 });
  });

  it('applies a large commit as a whole, or not at all if it fails', { timeout: 60_000 }, async () => {
    const library = await openNewDevice();
    await library.setFeedback(createFilm('Heat'), createRatedFeedback(4));
    const [row] = library.getRows(library.entries[0]);
    const link = { field: 'link', key: row.id, value: true, clock: row.assertions[0].clock };
    const entries = Array.from({ length: 1200 }, (_, index) => ({
      ...row,
      id: `row-${index}`,
      work: createFilm(`Film ${index}`),
      assertions: index === 0 ? [...row.assertions, link] : row.assertions,
    }));
    const listener = vi.fn();
    library.subscribe(listener);

    const uncloneableDevice = { sync: () => undefined } as never;
    await expect(library.commit(async () => ({ entries, device: uncloneableDevice }))).rejects.toThrow();
    expect(library.entries).toEqual([expect.not.objectContaining({ linkedIds: expect.anything() })]);

    await library.commit(async () => ({ entries }));
    expect(library.entries).toHaveLength(1200);
    expect(new Set(library.entries)).toEqual(new Set((await openTab()).entries));
    expect(listener.mock.calls.map(([changes]) => changes.entries.filter(({ deleted }) => !deleted).length)).toEqual([
      1, 1200,
    ]);
  });

  it('lists feedback as pending until its write commits or fails', async () => {
    const library = await openNewDevice();
    const savePromise = library.setFeedback(createFilm('Heat'), createRatedFeedback(4));
    expect(summarizeEntries(library.pendingEntries)).toEqual({ Heat: 4 });
    await savePromise;
    expect(library.pendingEntries).toEqual([]);

    vi.spyOn(library.database, 'write').mockRejectedValueOnce(new Error('write failed'));
    const failingPromise = library.setFeedback(createFilm('Heat'), createRatedFeedback(1));
    expect(summarizeEntries(library.pendingEntries)).toEqual({ Heat: 1 });
    await expect(failingPromise).rejects.toThrow('write failed');
    expect([library.pendingEntries, summarizeEntries(library.entries)]).toEqual([[], { Heat: 4 }]);
  });

  it('previews the entry that feedback commits, after any earlier edits and clock changes', async () => {
    const step = fc.record({
      feedback: fc.constantFrom(
        ...[1, 4.5].map((rating) => createRatedFeedback(rating)),
        ...['seen', 'saved', 'dismissed'].map((state) => ({ state })),
      ),
      followUp: fc.constantFrom('none', 'undo', 'remove', 'exclude'),
      time: fc.integer({ min: 1e12, max: 1e12 + 1e9 }),
    });
    const omitEditTime = ({ editedAt, ...entry }) => entry;
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 6 }), async (steps) => {
        let now = 0;
        const library = await openNewDevice(() => now);
        for (const { feedback, followUp, time } of steps) {
          now = time;
          const previewEntries = library.previewFeedback(createFilm('Heat'), feedback);
          const undo = await library.setFeedback(createFilm('Heat'), feedback);
          expect(previewEntries.map(omitEditTime)).toEqual(library.entries.map(omitEditTime));
          if (followUp === 'undo') await undo();
          if (followUp === 'remove') await library.remove(library.entries[0]);
          if (followUp === 'exclude') await library.setExcluded(library.entries[0], true);
        }
        await library.database.close();
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it('undoes edits one by one', async () => {
    const library = await openNewDevice();
    const undoSave = await library.setFeedback(createFilm('Heat'), { state: 'saved' });
    const undoRating = await library.setFeedback(createFilm('Heat'), createRatedFeedback(2));
    const undoExclusion = await library.setExcluded(library.entries[0], true);
    const undoRemove = await library.remove(library.entries[0]);
    expect(library.entries).toEqual([]);
    await undoRemove();
    expect(library.entries).toMatchObject([{ rating: 2, setAside: true }]);
    await undoExclusion();
    await undoRating();
    expect(summarizeEntries(library.entries)).toEqual({ Heat: 'saved' });
    expect(library.entries[0]).not.toHaveProperty('setAside');
    await undoSave();
    expect(library.entries).toEqual([]);
  });

  it('preserves a later edit when an earlier one is undone', async () => {
    const library = await openNewDevice();
    const undo = await library.setFeedback(createFilm('Heat'), createRatedFeedback(1));
    await library.setFeedback(createFilm('Heat'), createRatedFeedback(5));
    await undo();
    expect(summarizeEntries(library.entries)).toEqual({ Heat: 5 });
  });

  it('keeps editedAt increasing when the clock moves backward', async () => {
    let now = 5000;
    const library = await openNewDevice(() => now);
    await library.setFeedback(createFilm('Heat'), createRatedFeedback(1));
    now = 10;
    await library.setFeedback(createFilm('Heat'), createRatedFeedback(2));
    expect(library.entries).toMatchObject([{ rating: 2, editedAt: 5001 }]);
  });

  it('does not rate an item through an entry that was corrected to another item', async () => {
    const library = await openNewDevice();
    await library.setFeedback(createFilm('Heat'), createRatedFeedback(1));
    await library.correctMatch(library.entries[0], createFilm('Heat', 1986));
    await library.setFeedback(createFilm('Heat'), createRatedFeedback(5));
    expect(library.entries.map((entry) => entry.rating)).toEqual([1, 5]);
    expect(library.findEntry(createFilm('Heat')).rating).toBe(5);
  });

  it('loses no concurrent write between tabs, and keeps them synchronized', async () => {
    const tabs = [await openNewDevice(), await openTab()];
    await tabs[0].setFeedback(createFilm('Heat'), createRatedFeedback(1));
    const [entry] = tabs[0].entries;
    const increments = Array.from({ length: 20 }, (_, i) =>
      tabs[i % 2].getRecords(counterRecordType).update((n = 0) => n + 1),
    );
    await Promise.all([
      ...increments,
      tabs[0].setExcluded(entry, true),
      tabs[1].setFeedback(entry, createRatedFeedback(3)),
    ]);
    await vi.waitFor(() => {
      for (const tab of tabs) {
        expect(tab.getRecords(counterRecordType).get()).toBe(20);
        expect(tab.entries).toMatchObject([{ rating: 3, setAside: true }]);
      }
    });
  });

  it('isolates profiles', async () => {
    const library = await openNewDevice();
    await library.setFeedback(createFilm('Heat'), createRatedFeedback(1));
    await library.getRecords(counterRecordType).set(7);
    await library.commit(async () => ({ profiles: [{ id: 'first2', name: 'Guest', editedAt: 1 }] }));
    await library.switchProfile('first2');
    expect([library.entries, library.getRecords(counterRecordType).all]).toEqual([[], []]);
    await library.setFeedback(createFilm('Heat'), createRatedFeedback(5));
    await library.switchProfile('first');
    expect([summarizeEntries(library.entries), library.getRecords(counterRecordType).get()]).toEqual([{ Heat: 1 }, 7]);
  });

  it.each([999, 1000, 2001])('reads all of %i entries in each of two profiles', async (entryCount) => {
    const library = await openNewDevice();
    const work = createFilm('Heat');
    const assertions = [{ field: 'feedback', value: { state: 'seen' }, clock: '00000000001-a' }];
    const createEntries = (profileId) =>
      Array.from({ length: entryCount }, (_, index) => ({ id: `${10_000 + index}`, profileId, work, assertions }));
    const entries = [...createEntries('first'), ...createEntries('first2')];
    await library.commit(async () => ({ entries }));
    expect((await readStoredData(library)).entries).toEqual(entries);
    expect((await openTab()).entries).toEqual(
      createEntries('first').map(({ id, profileId }) => ({ id, profileId, work, state: 'seen', editedAt: 1 })),
    );
  });

  it('writes nothing when part of a write fails', async () => {
    const library = await openNewDevice();
    const dataBefore = await readStoredData(library);
    const entries = [{ id: 'a', profileId: 'first' }, { id: 'has no profile' }];
    await expect(library.commit(async () => ({ entries }))).rejects.toMatchObject({ code: 'failed' });
    expect([library.saveStatus, await readStoredData(library)]).toEqual(['failed', dataBefore]);
  });

  it('closes its connection for a newer database version, and rejects further writes', async () => {
    const library = await openNewDevice();
    (await openDB('hushpick-profile', 99)).close();
    expect(library.storageError).toBe('newer');
    await expect(library.setFeedback(createFilm('Heat'), createRatedFeedback(1))).rejects.toMatchObject({
      code: 'newer',
    });
  });
});
