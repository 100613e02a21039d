import type { ItemMetadata } from '../../../domain/items.ts';
import type { Entry } from '../../../domain/profile.ts';
import type { Services } from '../../services/context.ts';
import { library } from '../../services/library-instance.ts';
import { formatTitleWithYear } from '../import/format-import.ts';

/** Applies the user's match corrections, and confirms each with a toast that offers undo. */
export class MatchCorrections {
  constructor(private readonly services: Services) {}

  selectMatch(entry: Entry, metadata: ItemMetadata): void {
    void this.services.toasts.showOutcome(
      `Matched to ${formatTitleWithYear(metadata)}`,
      library.correctMatch(entry, metadata),
    );
  }

  /** Rejects only `candidates`, so that a larger catalog can still supply the correct match. */
  rejectCandidates(entry: Entry, candidates: readonly { work: ItemMetadata }[]): void {
    const rejected = [...(entry.rejected ?? []), ...candidates.map(({ work: metadata }) => metadata)];
    void this.services.toasts.showOutcome(
      `${entry.work.title} is kept without a match`,
      library.correctMatch(entry, 'none', rejected),
    );
  }

  clearCorrection(entry: Entry): void {
    void this.services.toasts.showOutcome(
      `${entry.work.title} is matched automatically again`,
      library.correctMatch(entry, undefined),
    );
  }
}
