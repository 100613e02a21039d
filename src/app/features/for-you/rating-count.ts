import { engine } from '../../services/engine.svelte.ts';
import { library } from '../../services/library-instance.ts';

/** Recommendations start at the first rating, and are noticeably personalized at about this many. */
export const TARGET_RATING_COUNT = 10;

/** Counts the ratings that the models can use: not excluded, and of a kind that the open catalog has. */
export function countUsableRatings(): number {
  const { kinds } = engine;
  return library.entries.reduce(
    (count, { state, work, setAside: isExcluded }) =>
      count + Number(state === 'rated' && !isExcluded && (kinds.length === 0 || kinds.includes(work.kind))),
    0,
  );
}
