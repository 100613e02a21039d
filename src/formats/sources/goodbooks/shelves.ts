import { forEachRow } from '../../files/row-stream.ts';
import { normalizeId, requireColumn } from '../../files/table.ts';
import type { TableFile } from '../table-file.ts';
import { TagCounts } from '../tag-counts.ts';

/** Goodreads shelves that describe the user's copy, plans or opinion rather than the book. */
const PERSONAL_SHELF = new RegExp(
  String.raw`\b(read\w*|reread\w*|unread|tbr|own\w*|fav\w*|buy|bought|purchased|borrowed|have|want|wish\w*|need|get|my|mine|i|me|` +
    String.raw`librar\w+|(book)?shelf\w*|kindle|e ?books?|nook|audi(o\w*|ble)|listened|calibre|overdrive|paperback|hardcover|arc|netgalley|` +
    String.raw`(book ?)?(club|group)|default|abandoned|dnf|(un)?finish\w*|gave|stopped|hold|maybe|stars?|reviewed|recommended|loved|meh|` +
    String.raw`series|trilogy|stand ?alones?|signed|scanned|collection|boyfriends?|pleasures?|interested|1001|20[012]\d|challenge|authors?)\b|` +
    String.raw`^(books?|novels?|fiction|general( fiction)?|adult( fiction)?|english|other|lit(erature)?|home|school|roman|[\d\W]+)$`,
);

/** The pattern of Goodreads shelf names for each genre. */
const GENRE_PATTERNS: Record<string, RegExp> = {
  Fantasy: /^(epic |high |ya )?fantasy$/,
  'Science fiction': /^(science fiction|sci ?fi|sf)$/,
  Mystery: /^myster(y|ies)$/,
  Thriller: /^(thrillers?|suspense)$/,
  Crime: /^crime( fiction)?$/,
  Romance: /^(contemporary |paranormal |historical )?romance$/,
  Horror: /^horror$/,
  'Historical fiction': /^historical fiction$/,
  Classics: /^classics?$/,
  Contemporary: /^contemporary( fiction)?$/,
  'Young adult': /^(young adult|ya|teen)( fiction)?$/,
  Children: /^(children( ?s)?|kids|picture|middle grade)( books?)?$/,
  Nonfiction: /^non ?fiction$/,
  Biography: /^((auto)?biograph(y|ies)|memoirs?)$/,
  History: /^history$/,
  Science: /^science$/,
  Philosophy: /^philosophy$/,
  Religion: /^(religion|christian(ity)?|spirituality)$/,
  'Self-help': /^self (help|improvement)$/,
  Business: /^business$/,
  Humour: /^(humou?r|comedy)$/,
  Poetry: /^poetry$/,
  Plays: /^plays$/,
  Comics: /^(comics?|graphic novels?|manga)$/,
  Erotica: /^erotica$/,
};

const MAX_GENRES_PER_BOOK = 4;
/** Relative to the count of the book's most frequent genre. */
const MIN_GENRE_COUNT_RATIO = 0.2;

export interface Shelves {
  genres: string[][];
  tags: string[][];
}

/** Derives each book's genres and tags from its Goodreads shelf counts. */
export async function readShelves(
  namesTable: TableFile,
  countsTable: TableFile,
  indexByGoodreadsId: ReadonlyMap<string, number>,
  bookCount: number,
): Promise<Shelves> {
  const shelves = new Map<string, { label: string; genre?: string }>();
  const [idColumn, nameColumn] = [requireColumn(namesTable, 'tag_id'), requireColumn(namesTable, 'tag_name')];
  await forEachRow(namesTable.file, namesTable, ({ cells }) => {
    const label = (cells[nameColumn] ?? '')
      .toLowerCase()
      .replace(/[-_\s]+/g, ' ')
      .trim();
    if (label.length < 3 && label !== 'ya' && label !== 'sf') return;
    if (label.length > 40 || PERSONAL_SHELF.test(label)) return;
    shelves.set(normalizeId(cells[idColumn]), {
      label: label.replace(/ s\b/, "'s"),
      genre: Object.keys(GENRE_PATTERNS).find((genre) => GENRE_PATTERNS[genre].test(label)),
    });
  });

  const tags = new TagCounts((label) => label);
  const genreCounts = Array.from({ length: bookCount }, () => new Map<string, number>());
  const [bookColumn, tagColumn, countColumn] = ['goodreads_book_id', 'tag_id', 'count'].map((name) =>
    requireColumn(countsTable, name),
  );
  await forEachRow(countsTable.file, countsTable, ({ cells }) => {
    const [item, shelf, userCount] = [
      indexByGoodreadsId.get(normalizeId(cells[bookColumn])),
      shelves.get(normalizeId(cells[tagColumn])),
      Number(normalizeId(cells[countColumn])),
    ];
    if (item === undefined || !shelf || !(userCount > 0)) return;
    if (shelf.genre) genreCounts[item].set(shelf.genre, (genreCounts[item].get(shelf.genre) ?? 0) + userCount);
    else tags.add(item, shelf.label, userCount);
  });

  const genres = genreCounts.map((counts) => {
    const ranked = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MAX_GENRES_PER_BOOK);
    return ranked.filter(([, userCount]) => userCount >= ranked[0][1] * MIN_GENRE_COUNT_RATIO).map(([genre]) => genre);
  });
  return { genres, tags: tags.getTopTags(bookCount) };
}
