import { getEffectiveMetadata } from '../../../profile/entry-index.ts';
import { engine } from '../../services/engine.svelte.ts';
import { library } from '../../services/library-instance.ts';
// Features register their record types when they load, and a restore must know which records are unreadable.
import '../context/context-state.ts';
import '../elicitation/skipped-items.ts';
import '../find/search-records.ts';
import '../for-you/impression-records.ts';
import '../lab/study-sessions.ts';
import '../social/share/exclusions.ts';
import '../social/social-state.ts';
import { RestoreFlow } from './restore-flow.svelte.ts';

export function createRestoreFlow(): RestoreFlow {
  return new RestoreFlow(library, {
    getItemId(entryId) {
      const match = engine.getMatch(entryId);
      return match?.status === 'matched' ? match.itemId : undefined;
    },
    matchEntries: (entries) => engine.queries.restore.matchItems(entries.map(getEffectiveMetadata)),
  });
}
