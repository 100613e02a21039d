// Measures the latency of each social query, with histories of equal length for all users.
import { openCatalog } from '../../../src/cli/catalog-option.ts';
import { loadKernels } from '../../../src/cli/kernels.ts';
import { getItemMetadata } from '../../../src/domain/items.ts';
import { Session } from '../../../src/engine/session.ts';
import { writeTaste } from '../../../src/formats/taste/taste-file.ts';
import { createSocialQueries } from '../../../src/engine/queries/social.ts';
import { Random } from '../../../src/math/random.ts';
import { selectTopK } from '../../../src/math/top-k.ts';
import { toSharedFeedback } from '../../../src/recommender/social/sharing.ts';

const catalog = await openCatalog(process.argv[2]);
const session = new Session(catalog, loadKernels());
const engine = createSocialQueries(session);
const random = new Random(1);

/** Returns random ratings for a random half of the most popular items. */
function generateFeedback(count: number) {
  const popularItems = selectTopK(session.recommender.itemStats.popularity, Math.max(2 * count, 500));
  return Array.from(
    random.createPermutation(popularItems.length).subarray(0, Math.min(count, popularItems.length / 2)),
    (index) => ({
      work: getItemMetadata(catalog, popularItems[index]),
      state: 'rated' as const,
      rating: 1 + random.nextInt(9) / 2,
    }),
  );
}

/** Reports the first call, which parses and fits all users, then the median of five more calls. */
async function measureTime(action: () => unknown) {
  const durations = [];
  for (let run = 0; run < 6; run++) {
    const start = performance.now();
    await action();
    durations.push(Math.round(performance.now() - start));
  }
  return `${durations.shift()} then ${durations.sort((a, b) => a - b)[2]}`;
}

session.recommend({ topN: 1 });
for (const count of [10, 2000, 20_000]) {
  const entries = generateFeedback(count).map((feedback, index) => ({
    ...feedback,
    id: `${index}`,
    profileId: '',
    editedAt: 0,
  }));
  session.setEntries(entries);
  const files = ['A', 'B', 'C'].map((name) => {
    const opinions = generateFeedback(count).map((feedback) => toSharedFeedback(feedback.work, feedback, false));
    return { name, trust: 0.5, text: writeTaste({ id: name, name, mayPassOn: false, opinions, friends: [] }) };
  });
  const members = [
    { name: 'Me', from: 'library' } as const,
    ...files.map((file) => ({ ...file, from: 'taste' as const })),
  ];
  const sharingLists = { include: ['lowRatings' as const], withoutLabels: [], withoutEntries: [], carry: [] };
  const durations = {
    'read a file': await measureTime(() => engine.readTaste(new Blob([files[0].text]))),
    'group of four': await measureTime(() => engine.recommendForGroup({ topN: 12 }, members)),
    'three friends’ picks': await measureTime(() => engine.recommendFromFriends({ topN: 12 }, { files })),
    'preview a file': await measureTime(() =>
      engine.previewSharing({ id: 'me', name: 'Me', mayPassOn: false, ...sharingLists }, { files }),
    ),
  };
  console.log(
    `${entries.length} ratings each, files of ${Math.round(files[0].text.length / 1000)} kB, in ms:`,
    durations,
  );
}
