import { getAttributeValue } from '../../../../src/domain/items.ts';
import type { SourceData } from '../../../../src/domain/sources.ts';
import { readSources, type SourceOptions } from '../../../../src/formats/sources/read-sources.ts';
import { createTextFiles } from '../files/helpers.ts';

export const joinLines = (...rows: string[]) => rows.map((row) => `${row}\n`).join('');
const joinTsvLines = (...rows: string[]) => joinLines(...rows).replaceAll('|', '\t');

export const readSourceFiles = (files: Record<string, BlobPart>, options?: SourceOptions) =>
  readSources(createTextFiles(files), options);

export function omitFiles<Files>(files: Files, ...names: string[]) {
  return Object.fromEntries(Object.entries(files).filter(([name]) => !names.includes(name)));
}

/** Returns each item by its id, with its external ids and attributes. */
export function getItemsById({ items }: SourceData) {
  const getItemFields = (item: number) => ({
    title: items.titles[item],
    otherTitles: items.otherTitles[item],
    ...Object.fromEntries(Object.entries(items.outsideIds).map(([scheme, ids]) => [scheme, ids[item]])),
    ...Object.fromEntries(items.attributes.map((attribute) => [attribute.name, getAttributeValue(attribute, item)])),
  });
  return Object.fromEntries(items.ids.map((id, item) => [id, getItemFields(item)]));
}

/** Returns the ratings of each user by item id. */
export function getRatingsByUser({ items, ratings: { indptr, indices, values } }: SourceData) {
  return Array.from(indptr.subarray(1), (end, user) =>
    Object.fromEntries(
      Array.from(indices.subarray(indptr[user], end), (item, index) => [items.ids[item], values[indptr[user] + index]]),
    ),
  );
}

export const MOVIELENS = {
  'README.txt': 'This dataset (ml-32m) describes 5-star rating activity.',
  'movies.csv': joinLines(
    'movieId,title,genres',
    '2,Jumanji (1995),Adventure|Children',
    '29,"City of Lost Children, The (Cité des enfants perdus, La) (1995)",Fantasy',
    '70,Untitled Heist Film,(no genres listed)',
  ),
  'ratings.csv': joinLines(
    'userId,movieId,rating,timestamp',
    '7,29,4.5,978307200',
    '9,2,1,978393600',
    '7,2,3,978307200',
  ),
  'links.csv': joinLines('movieId,imdbId,tmdbId', '2,0113497,8844', '29,0112682,902', '70,9000070,'),
  'tags.csv': joinLines(
    'userId,movieId,tag,timestamp',
    '7,2,Dream-like,1',
    '9,29,dreamlike,1',
    '7,2,seen it,1',
    '7,29,seen it,1',
    '7,2,jungle,1',
  ),
};

export const MOVIELENS_1M = {
  'movies.dat': Buffer.from(
    joinLines(
      "2::Jumanji (1995)::Adventure|Children's",
      '29::City of Lost Children, The (Cité des enfants perdus, La) (1995)::Fantasy',
    ),
    'latin1',
  ),
  'ratings.dat': joinLines('7::29::4::978307200', '7::2::3::978307200', '9::2::1::978393600', '11::2::5::978393600'),
  'users.dat': joinLines('7::F::25::12::10001', '9::M::1::10::10002', '11::F::25::0::10003'),
};

const formatGenreFlags = (...genres: number[]) =>
  Array.from({ length: 19 }, (_, index) => Number(genres.includes(index))).join('|');

export const MOVIELENS_100K = {
  'u.item': Buffer.from(
    joinLines(
      `1|Misérables, Les (1995)|01-Jan-1995|||${formatGenreFlags(8, 12)}`,
      `2|GoldenEye (1995)|01-Jan-1995|||${formatGenreFlags(1)}`,
    ),
    'latin1',
  ),
  'u.data': joinTsvLines('7|2|3|880000000', '9|1|5|880000000', '11|1|4|880000000'),
  'u.user': joinLines('7|24|M|writer|1', '9|53|F|other|2', '11|23|M|writer|3'),
};

export const IMDB = {
  'title.basics.tsv': joinTsvLines(
    'tconst|titleType|primaryTitle|originalTitle|isAdult|startYear|endYear|runtimeMinutes|genres',
    'tt0113497|movie|Jumanji|Jumanji|0|1995|\\N|104|Adventure,Family,Comedy',
    'tt9000070|movie|The Vault|The Vault|0|2021|\\N|118|Crime',
    'tt9000071|movie|"Quoted Start|Le début|0|2020|\\N|\\N|\\N',
    'tt9000072|movie|Little Seen|Little Seen|0|2020|\\N|90|Drama',
    'tt9000073|movie|Just Out|Just Out|0|2026|\\N|95|Drama',
    'tt9000074|tvSeries|A Series|A Series|0|2020|2022|45|Drama',
    'tt9000075|tvEpisode|An Episode|An Episode|0|2020|\\N|45|Drama',
    'tt9000076|movie|For Adults|For Adults|1|2020|\\N|80|Drama',
  ),
  'title.ratings.tsv': joinTsvLines(
    'tconst|averageRating|numVotes',
    'tt0113497|7.1|400000',
    'tt9000071|6.5|1000',
    'tt9000072|8.0|999',
    'tt9000073|7.0|300',
    ...['tt9000074', 'tt9000075', 'tt9000076'].map((id) => `${id}|8.0|50000`),
  ),
  'title.crew.tsv': joinTsvLines('tconst|directors|writers', 'tt0113497|nm0000001|nm0000002', 'tt9000071|\\N|\\N'),
  'title.principals.tsv': joinTsvLines(
    'tconst|ordering|nconst|category|job|characters',
    'tt0113497|1|nm0000003|actress|\\N|["Lead"]',
    'tt0113497|2|nm0000404|actor|\\N|\\N',
    'tt0113497|3|nm0000002|writer|\\N|\\N',
  ),
  'name.basics.tsv': joinTsvLines(
    'nconst|primaryName',
    'nm0000001|Director One',
    'nm0000002|Writer',
    'nm0000003|Lead Actor',
  ),
};

export const GOODBOOKS = {
  'books.csv': joinLines(
    'book_id,goodreads_book_id,best_book_id,work_id,isbn,isbn13,authors,original_publication_year,original_title,title',
    '1,501,501,1,552131067,9.78055213106e+12,Terry Pratchett,1987.0,Mort,"Mort (Discworld, #4; Death, #1)"',
    '2,502,502,2,,,Terry Pratchett,1991.0,,"Reaper Man (Discworld, #11; Death, #2)"',
    '3,503,503,3,,,Terry Pratchett,1994.0,,"Soul Music (Discworld, #16; Death, #3)"',
    '4,504,504,4,,,"Homer, Robert Fagles",-720.0,Ὀδύσσεια,The Odyssey',
  ),
  'ratings.csv': joinLines('user_id,book_id,rating', '1,1,5', '1,4,3', '2,2,4'),
  'tags.csv': joinLines('tag_id,tag_name', '1,to-read', '2,fantasy', '3,satire', '4,books-i-own', '5,classics'),
  'book_tags.csv': joinLines(
    'goodreads_book_id,tag_id,count',
    ...[501, 502].flatMap((book) => [`${book},1,900`, `${book},2,500`, `${book},3,80`, `${book},4,70`]),
    '504,5,300',
  ),
  'to_read.csv': joinLines('user_id,book_id', '2,3'),
};

export const WINES = {
  'wines.csv': joinLines(
    'id,Name,Region,Grapes,Price (EUR),Volume,Lat,Lon',
    'a,Old Hill,Loire,Gamay|Syrah,"1,200.50",75 cl,47.4,0.7',
    'b,River Bend,loire,Gamay,12.5,1.5 L,47.2,-1.5',
    'c,Stone Wall,Douro,Syrah,n/a,75cl,,',
    'd,Two Pines,Loire,Merlot|Syrah,9,750 ml,47.3,0.1',
  ),
  'scores.csv': joinLines('user,item,rating', 'ann,a,10', 'ann,c,7', 'bo,b,2'),
};
