import type { SlotLoaders } from './shell/slots.ts';

/** The components that features add to each slot, in display order. */
export const EXTENSIONS: SlotLoaders = {
  shell: [
    () => import('./features/backup/slots/BackupNotices.svelte'),
    () => import('./features/catalogs/slots/CatalogActivity.svelte'),
    () => import('./features/social/slots/ActiveProfileIndicator.svelte'),
    () => import('./features/updates/slots/UpdateNotice.svelte'),
  ],
  'for-you-control': [
    () => import('./features/find/slots/PersistentFilterControl.svelte'),
    () => import('./features/lab/slots/OnlineExperimentControl.svelte'),
    () => import('./features/context/slots/ContextControl.svelte'),
    () => import('./features/social/slots/SocialControlsLoader.svelte'),
  ],
  'for-you-footer': [
    () => import('./features/backup/slots/ExportRecommendationsButton.svelte'),
    () => import('./features/lab/slots/ListFeedbackFooter.svelte'),
  ],
  'item-action': [
    () => import('./features/find/slots/FindSimilarLink.svelte'),
    () => import('./features/context/slots/EntryContextButton.svelte'),
    () => import('./features/social/slots/EditTagsButton.svelte'),
    () => import('./features/match-review/slots/CorrectMatchButton.svelte'),
  ],
  'item-panel': [() => import('./features/social/slots/FriendFeedbackLoader.svelte')],
  'library-action': [
    () => import('./features/backup/slots/ExportLibraryButton.svelte'),
    () => import('./features/import/slots/AddTitleButton.svelte'),
    () => import('./features/match-review/slots/MatchReviewLink.svelte'),
    () => import('./features/lock/slots/LockOffer.svelte'),
  ],
  settings: [() => import('./features/context/slots/DemographicsSettings.svelte')],
};
