export interface ExportGuide {
  service: string;
  steps: string;
  /** Describes the data that is imported from this export. */
  importedData: string;
  links: { label: string; href: string }[];
}

export const EXPORT_GUIDES: ExportGuide[] = [
  {
    service: 'Letterboxd',
    steps: 'On the website, open Settings, then Data, and choose “Export your data”. Drop the whole zip here.',
    importedData: 'ratings, watched films, likes and your watchlist',
    links: [{ label: 'Letterboxd’s data settings', href: 'https://letterboxd.com/settings/data/' }],
  },
  {
    service: 'IMDb',
    steps:
      'Open Your ratings or Your watchlist and choose Export. The file appears on your exports page after a minute or so.',
    importedData: 'ratings and your watchlist, with episodes as their series',
    links: [{ label: 'Your exports on IMDb', href: 'https://www.imdb.com/exports/' }],
  },
  {
    service: 'Trakt',
    steps: 'Open Settings, then Data, and choose “Export now”. Drop the whole zip here.',
    importedData: 'ratings, history, favourites, your watchlist and hidden recommendations',
    links: [{ label: 'Trakt’s data settings', href: 'https://app.trakt.tv/settings/data' }],
  },
  {
    service: 'TMDB',
    steps:
      'On your profile, open Ratings, Watchlist or Favorites, and choose “Export CSV” from its menu. The file comes by email.',
    importedData: 'ratings, favourites and your watchlist',
    links: [{ label: 'TMDB', href: 'https://www.themoviedb.org/' }],
  },
  {
    service: 'MovieLens',
    steps: 'Open Settings, then “Import/export”, and export your ratings and your wish list.',
    importedData: 'ratings and your wish list',
    links: [{ label: 'MovieLens’s export page', href: 'https://movielens.org/profile/settings/import-export' }],
  },
  {
    service: 'Criticker',
    steps: 'Open your ratings from your profile, and export them as CSV.',
    importedData: 'your scores, out of 10 or 100',
    links: [{ label: 'Criticker', href: 'https://www.criticker.com/' }],
  },
  {
    service: 'Simkl',
    steps: 'Open the backup page and download your backup in CSV format.',
    importedData: 'ratings, and what you have watched, dropped or plan to watch',
    links: [{ label: 'Simkl’s backup page', href: 'https://simkl.com/apps/backup/' }],
  },
  {
    service: 'MyAnimeList',
    steps: 'Open the export page and export your anime or manga list. Drop the .xml.gz file here as it is.',
    importedData: 'scores, and what you have watched, dropped or plan to watch',
    links: [{ label: 'MyAnimeList’s export page', href: 'https://myanimelist.net/panel.php?go=export' }],
  },
  {
    service: 'Netflix',
    steps:
      'For what you watched, open your profile’s viewing activity and choose “Download all”. For thumbs and My List too, request a copy of your information, which can take some days, and drop that zip here.',
    importedData: 'the films and series that one profile watched, rated or listed',
    links: [
      { label: 'Viewing activity', href: 'https://www.netflix.com/viewingactivity' },
      { label: 'Request your information', href: 'https://www.netflix.com/account/getmyinfo' },
    ],
  },
  {
    service: 'Goodreads',
    steps: 'On the website, open My Books, then “Import and export”, and choose “Export Library”.',
    importedData: 'ratings and shelves',
    links: [{ label: 'Goodreads’ export page', href: 'https://www.goodreads.com/review/import' }],
  },
  {
    service: 'StoryGraph',
    steps: 'Open Manage Account and choose “Export StoryGraph Library”.',
    importedData: 'ratings and what you have read or want to read',
    links: [{ label: 'StoryGraph’s export page', href: 'https://app.thestorygraph.com/user-export' }],
  },
  {
    service: 'Hardcover',
    steps: 'In your account settings, open the exports page and ask for a CSV of your library.',
    importedData: 'ratings and reading status',
    links: [{ label: 'Hardcover', href: 'https://hardcover.app/' }],
  },
  {
    service: 'BookWyrm',
    steps: 'On your BookWyrm site, open Settings, then “Export Book List”, and download the CSV.',
    importedData: 'ratings and shelves',
    links: [],
  },
  {
    service: 'LibraryThing',
    steps: 'Open the export page, and export all your books as tab-delimited text.',
    importedData: 'ratings, and what you have read or wish to read',
    links: [{ label: 'LibraryThing’s export page', href: 'https://www.librarything.com/export.php' }],
  },
  {
    service: 'Any other table',
    steps:
      'Drop an Excel workbook, a CSV file or a text file with one title a line. For a table, you are asked which columns hold what.',
    importedData: 'titles, with their status and ratings on any scale',
    links: [],
  },
];
