/** A small export from one service, as rows of cells, with the expected parse result. */
export interface ExportSample {
  path: string;
  service: string;
  rows: string[][];
  /** "title|year|state|rating|date|ids" for each entry. */
  entries: string[];
  /** The expected reason for each skipped row, in order. */
  skipped?: string[];
}

const splitRows = (...lines: string[]) => lines.map((line) => line.split('|'));

export const EXPORT_SAMPLES: ExportSample[] = [
  {
    path: 'ratings.csv',
    service: 'Letterboxd',
    rows: splitRows(
      'Date|Name|Year|Letterboxd URI|Rating',
      '2021-03-25|1917|2019|https://boxd.it/aA1|0.5',
      '2021-03-04|I, Tonya|2017|https://boxd.it/bB2|4.5',
      '2022-11-02|"Crocodile" Dundee||https://boxd.it/cC3|3',
    ),
    entries: [
      '1917|2019|rated|0.5|2021-03-25|aA1',
      'I, Tonya|2017|rated|4.5|2021-03-04|bB2',
      '"Crocodile" Dundee||rated|3|2022-11-02|cC3',
    ],
  },
  {
    path: 'diary.csv',
    service: 'Letterboxd',
    rows: splitRows(
      'Date|Name|Year|Letterboxd URI|Rating|Rewatch|Tags|Watched Date',
      '2020-01-20|Heat|1995|https://boxd.it/d1|5|||2020-01-19',
      '2023-05-21|Heat|1995|https://boxd.it/d2|3.5|Yes||2023-05-20',
      '2023-05-22|Fargo|1996|https://boxd.it/d3||||',
    ),
    entries: ['Heat|1995|rated|3.5|2023-05-20|', 'Fargo|1996|seen||2023-05-22|'],
  },
  {
    path: 'films.csv',
    service: 'Letterboxd import format',
    rows: splitRows(
      'imdbID|tmdbID|Title|Year|Rating10|WatchedDate|Review',
      'tt0113277|949|Heat|1995|9|2020-02-14|Private words',
      '||Fargo|1996|||',
    ),
    entries: ['Heat|1995|rated|4.5|2020-02-14|tt0113277 949', 'Fargo|1996|seen|||'],
  },
  {
    path: 'ratings.csv',
    service: 'IMDb',
    rows: splitRows(
      'Const|Your Rating|Date Rated|Title|Original Title|Title Type|IMDb Rating|Year|Genres|Release Date|Directors',
      'tt0078748|9|2019-10-31|Alien – Das unheimliche Wesen|Alien|Film|8.5|1979|Horror, Sci-Fi|1980-01-02|Ridley Scott',
      'tt0903747|10|2019-01-02|Breaking Bad|Breaking Bad|Fernsehserie|9.5|2008|Drama|2008-01-20|',
      'tt2140553|7|2019-01-03|The Last of Us|The Last of Us|Video Game|9.7|2013||2013-06-14|',
    ),
    entries: [
      'Alien – Das unheimliche Wesen|1979|rated|4.5|2019-10-31|tt0078748',
      'Breaking Bad|2008|rated|5|2019-01-02|tt0903747',
    ],
    skipped: ['A game or podcast'],
  },
  {
    path: 'WATCHLIST.csv',
    service: 'IMDb',
    rows: splitRows(
      'position|const|created|Title|Title type|You rated|IMDb Rating|Year',
      '1|tt0116282|Tue Mar  5 09:15:00 2013|Fargo|Feature Film|1|8.1|1996',
      '2|tt0113277|Wed Mar  6 23:59:59 2013|Heat|Feature Film||8.3|1995',
    ),
    entries: ['Fargo|1996|rated|0.5|2013-03-05|tt0116282', 'Heat|1995|saved||2013-03-06|tt0113277'],
  },
  {
    path: 'ratings.csv',
    service: 'TMDB',
    rows: splitRows(
      'TMDb ID|IMDb ID|Type|Name|Release Date|Rating|Your Rating|Date Rated',
      '949|tt0113277|movie|Heat|1995-12-15T00:00:00Z|7.9|6.0|2022-04-30T21:00:00Z',
      '949||tv|Some Series|2001-01-01T00:00:00Z|5.5|10.0|2022-04-29T21:00:00Z',
    ),
    entries: ['Heat|1995|rated|3|2022-04-30|tt0113277 949', 'Some Series|2001|rated|5|2022-04-29|949'],
  },
  {
    path: 'movielens-ratings.csv',
    service: 'MovieLens',
    rows: splitRows(
      'movie_id|imdb_id|tmdb_id|rating|average_rating|title',
      '6|0113277|949|3.5|3.85|Heat (1995)',
      '608|116282|275|-1|4.1|Fargo (1996)',
    ),
    entries: ['Heat|1995|rated|3.5||tt0113277 949 6', 'Fargo|1996|dismissed|||tt0116282 275 608'],
  },
  {
    path: 'rankings.csv',
    service: 'Criticker',
    rows: splitRows(
      'Score| Film Name| Year| Date Rated| Mini Review| IMDB ID',
      '85|Heat|1995|Feb 3 2015, 07:45|Private words|tt0113277',
      '0|Fargo|1996|Dec 24 2016, 12:00||tt0116282',
    ),
    entries: ['Heat|1995|rated|4.25|2015-02-03|tt0113277', 'Fargo|1996|rated|0|2016-12-24|tt0116282'],
  },
  {
    path: 'NetflixViewingHistory.csv',
    service: 'Netflix',
    rows: splitRows(
      'Title|Date',
      'Dark: Staffel 2: Gespenster|2020-06-27',
      'Glass Onion: A Knives Out Mystery|2023-01-02',
      'The Crown: Season 1: Windsor|2019-01-05',
    ),
    entries: [
      'Dark||seen||2020-06-27|',
      'Glass Onion: A Knives Out Mystery||seen||2023-01-02|',
      'The Crown||seen||2019-01-05|',
    ],
  },
  {
    path: 'goodreads_library_export.csv',
    service: 'Goodreads',
    rows: splitRows(
      'Book Id|Title|Author|ISBN|ISBN13|My Rating|Average Rating|Year Published|Original Publication Year|Date Read|Date Added|Exclusive Shelf|My Review',
      '11|Mort (Discworld, #4)|Terry Pratchett|="0552131067"|=""|5.0|4.2|1989|1987|2018-07-14|2018-01-01|read|Private words',
      '12|The Odyssey|Homer|=""|9.78014E+12|0|3.8|2006|-700||2018-02-03|to-read|',
      '13|Ulysses|James Joyce|||0|3.7|1990|1922||2018-02-04|did-not-finish|',
    ),
    entries: [
      'Mort (Discworld, #4)|1987|rated|5|2018-07-14|11 9780552131063',
      'The Odyssey|-700|saved||2018-02-03|12',
      'Ulysses|1922|dismissed||2018-02-04|13',
    ],
  },
  {
    path: 'storygraph.csv',
    service: 'StoryGraph',
    rows: splitRows(
      'Title|Authors|ISBN/UID|Read Status|Date Added|Last Date Read|Star Rating|Review',
      'Mort|Terry Pratchett|9780552131063|read|2021-01-01|2021-08-19|3.75|Private words',
      'Emma|Jane Austen|B00ABCDEFG|read|2021-01-02|||',
    ),
    entries: ['Mort||rated|3.75|2021-08-19|9780552131063', 'Emma||seen||2021-01-02|'],
  },
  {
    path: 'SimklBackup.csv',
    service: 'Simkl',
    rows: splitRows(
      'SIMKL_ID|Title|Type|Year|Watchlist|LastEpWatched|WatchedDate|Rating|Memo|TVDB|TMDB|IMDB',
      '51|Heat|movie|1995|completed||02-28-2017 15:58:41|8|Private words||949|tt0113277',
      '52|Fargo|tv show|2014|watching|s1e4|03-04-2018 10:00:00||||60622|tt2802850',
      '53|Jaws|movie|1975|plantowatch|||||||',
      '54|Bleach|anime|2004|dropped|||||||',
    ),
    entries: [
      'Heat|1995|rated|4|2017-02-28|tt0113277 949 51',
      'Fargo|2014|seen||2018-03-04|tt2802850 60622 52',
      'Jaws|1975|saved|||53',
      'Bleach|2004|dismissed|||54',
    ],
  },
  {
    path: 'hardcover.csv',
    service: 'Hardcover',
    rows: splitRows(
      'Title|Author|Status|Hardcover Book ID|ISBN 10|ISBN 13|Publish Date|Date Added|Date Finished|Rating|Private Notes',
      'Mort|Terry Pratchett|Read|61||9780552131063|2004-05-06|2021-01-01|2021-08-19|4.5|Private words',
      'Emma|Jane Austen|Want to Read|62|||2008-01-01|2021-01-02|||',
      'Ulysses|James Joyce|Stopped|63||||2021-01-03|||',
    ),
    entries: [
      'Mort||rated|4.5|2021-08-19|61 9780552131063',
      'Emma||saved||2021-01-02|62',
      'Ulysses||dismissed||2021-01-03|63',
    ],
  },
  {
    path: 'bookwyrm-export.csv',
    service: 'BookWyrm',
    rows: splitRows(
      'title|author_text|remote_id|goodreads_key|isbn_10|isbn_13|finish_date|stopped_date|rating|review_content|shelf|shelf_date',
      'Mort|Terry Pratchett||11|0552131067||2021-08-19||3.50|Private words|read|2021-01-01',
      'Emma|Jane Austen|||||||||to-read|2021-01-02',
      'Ulysses|James Joyce||||||2021-02-03|||stopped-reading|2021-01-03',
    ),
    entries: [
      'Mort||rated|3.5|2021-08-19|11 9780552131063',
      'Emma||saved||2021-01-02|',
      'Ulysses||dismissed||2021-02-03|',
    ],
  },
  {
    path: 'librarything.tsv',
    service: 'LibraryThing',
    rows: splitRows(
      'Book Id|Title|Primary Author|Date|Review|Rating|Date Read|Collections|ISBN|Entry Date|Work id',
      '1|Mort|Pratchett, Terry|1989|Private words|4.5|[2021-08-19]|Your library|[0552131067]|[2021-01-01]|71',
      '2|Emma|Austen, Jane|n.d.||||Your library, To read|[]|[2021-01-02]|72',
      '3|Ulysses|Joyce, James|c1990||||Read but unowned|[]|[2021-01-03]|73',
    ),
    entries: [
      'Mort||rated|4.5|2021-08-19|71 9780552131063',
      'Emma||saved||2021-01-02|72',
      'Ulysses||seen||2021-01-03|73',
    ],
  },
];

export function formatSampleCsv(rows: string[][], separator = ',', newline = '\n') {
  const quoteCell = (cell: string) =>
    cell.includes(separator) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  return rows.map((cells) => cells.map(quoteCell).join(separator) + newline).join('');
}
