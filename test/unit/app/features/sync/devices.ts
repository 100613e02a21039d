import { generateX25519Identity } from 'age-encryption';
import { vi } from 'vitest';
import { Synchronizer } from '../../../../../src/app/features/sync/synchronizer.ts';
import { SYNC_JOBS } from '../../../../../src/jobs/sync.ts';
import { resolveEntries } from '../../../../../src/profile/entry-table.ts';
import { getProfileRows } from '../../../../../src/profile/profile-matching.ts';
import { openNewDevice, readStoredData, summarizeEntries } from '../../../profile/helpers.ts';

// Devices share no channel, unlike tabs.
vi.stubGlobal(
  'BroadcastChannel',
  class {
    postMessage = vi.fn();
    close = vi.fn();
  },
);

/** Skips scrypt, which has its own test. */
export const createTestKey = async () => ({
  identity: await generateX25519Identity(),
  wrappedIdentity: crypto.randomUUID(),
});

export const TEST_KEY = await createTestKey();

export function createDirectory() {
  const files = new Map<string, Blob>();
  return {
    files,
    listNames: async () => [...files.keys()],
    readFile: async (name: string) => new File([files.get(name)!], name, { lastModified: 0 }),
    writeFile: vi.fn(async (name: string, contents: Blob) => void files.set(name, contents)),
    deleteFile: async (name: string) => void files.delete(name),
  };
}

export async function createDevice(name: string, directory = createDirectory(), key = TEST_KEY) {
  const clock = { now: Date.parse('2024-01-01') };
  const library = await openNewDevice(() => clock.now);
  const runJob = vi.fn((jobName, input) => SYNC_JOBS[jobName](input));
  const synchronizer = new Synchronizer(library.database, runJob, () => clock.now);
  await synchronizer.start(key, name);
  const readState = async () => (await library.database.read((reader) => reader.getDeviceState())).sync!;
  const sync = (options = {}) => synchronizer.syncDirectory(directory, options);

  /** Answers every prompt. `selectCandidate` returns undefined for a different user. */
  async function syncAndAnswer(selectCandidate = (candidates) => candidates[0], options = {}) {
    let promptCount = 0;
    let outcomes = await sync(options);
    for (let outcome; (outcome = outcomes.find(({ status }) => status === 'prompt')); promptCount++) {
      if (promptCount > 10) throw new Error(`The prompt for ${outcome.name} repeats after its answer.`);
      const matches = outcome.prompt.profiles?.map(({ id, candidates }) => ({
        localId: id,
        incomingId: selectCandidate(candidates)?.id,
      }));
      const response = { fileName: outcome.name, answers: { matches, shouldCombine: true } };
      outcomes = await sync({ ...options, response });
    }
    return promptCount;
  }

  return { clock, library, directory, runJob, synchronizer, readState, sync, syncAndAnswer };
}

/** The rows of each live profile by its name, without the profile ids, which are local. */
export async function readProfiles({ library }) {
  const data = await readStoredData(library);
  const liveProfiles = data.profiles.filter(({ deleted }) => !deleted);
  const profiles = Object.fromEntries(liveProfiles.map(({ id, name }) => [name, getProfileRows(data, id, '')]));
  if (Object.keys(profiles).length < liveProfiles.length) throw new Error('Two profiles have the same name.');
  return profiles;
}

export async function readRatings(device) {
  const profiles = Object.entries(await readProfiles(device));
  return Object.fromEntries(profiles.map(([name, { entries }]) => [name, summarizeEntries(resolveEntries(entries))]));
}
