import type { Route } from './shell/route.ts';

/** Every screen, in navigation order. Node can import this module, since every component in it is lazy. */
export const ROUTES: Route[] = [
  {
    path: '',
    label: 'For you',
    nav: { section: 'main' },
    load: () => import('./features/for-you/HomePage.svelte'),
  },
  {
    path: 'find',
    label: 'Find',
    nav: { section: 'main' },
    load: () => import('./features/find/Find.svelte'),
  },
  {
    path: 'library',
    label: 'Library',
    nav: { section: 'main' },
    load: () => import('./features/library/LibraryPage.svelte'),
  },
  {
    path: 'taste',
    label: 'Your taste',
    nav: { section: 'main' },
    load: () => import('./features/taste/TastePage.svelte'),
  },
  {
    path: 'more',
    label: 'More',
    nav: { section: 'main' },
    load: () => import('./features/menu/MenuPage.svelte'),
  },
  {
    path: 'import',
    label: 'Import',
    nav: { section: 'more', summary: 'Bring in your history from Letterboxd, IMDb, Goodreads and more' },
    load: () => import('./features/import/Import.svelte'),
  },
  {
    path: 'catalogs',
    label: 'Catalogs',
    nav: { section: 'more', summary: 'More and newer films, books, or a table of your own' },
    load: () => import('./features/catalogs/Catalogs.svelte'),
  },
  {
    path: 'people',
    label: 'People and tags',
    nav: { section: 'more', summary: 'Profiles, picks for a group, friends’ tastes, and your own tags' },
    load: () => import('./features/social/SocialPage.svelte'),
  },
  {
    path: 'backup',
    label: 'Backup and export',
    nav: { section: 'more', summary: 'Keep a copy, move to another device, or take your ratings elsewhere' },
    load: () => import('./features/backup/BackupPage.svelte'),
  },
  {
    path: 'sync',
    label: 'Sync',
    nav: { section: 'more', summary: 'One library on all your devices, with no account' },
    load: () => import('./features/sync/SyncPage.svelte'),
  },
  {
    path: 'lock',
    label: 'Lock',
    nav: { section: 'more', summary: 'Keep your library behind a passphrase' },
    load: () => import('./features/lock/LockPage.svelte'),
  },
  {
    path: 'privacy',
    label: 'Privacy',
    nav: { section: 'more', summary: 'What is stored, who could read it, and how to erase it' },
    load: () => import('./features/privacy/PrivacyPage.svelte'),
  },
  {
    path: 'lab',
    label: 'The Lab',
    nav: { section: 'more', summary: 'See how good your picks really are' },
    load: () => import('./features/lab/Lab.svelte'),
  },
  {
    path: 'settings',
    label: 'Settings',
    nav: { section: 'more', summary: 'Light or dark, and how your picks are made' },
    load: () => import('./features/settings/SettingsPage.svelte'),
  },
  {
    path: 'sharpen',
    label: 'Sharpen my picks',
    parentPath: '',
    load: () => import('./features/elicitation/ElicitationPage.svelte'),
  },
  {
    path: 'item',
    label: 'Details',
    load: () => import('./features/item/ItemPage.svelte'),
  },
  {
    path: 'review',
    label: 'Check matches',
    parentPath: 'library',
    load: () => import('./features/match-review/MatchReview.svelte'),
  },
  {
    path: 'rank',
    label: 'Rank a list',
    parentPath: '',
    load: () => import('./features/rank/RankPage.svelte'),
  },
  {
    path: 'search',
    label: 'Search',
    load: () => import('./features/search/SearchPage.svelte'),
  },
];
