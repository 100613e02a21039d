import { forEachRow } from '../../files/row-stream.ts';
import { normalizeId, requireColumn, toColumnKey } from '../../files/table.ts';
import type { TableFile } from '../table-file.ts';
import { TagCounts } from '../tag-counts.ts';

/** Tags that describe the user's collection, plans or opinion rather than the film. */
const PERSONAL_TAG = new RegExp(
  String.raw`\b(seen?|(re)?watch(ed|list)?|own(ed)?|dvds?|vhs|blu-?ray|betamax|divx|netflix|tivo|queue|imdb|afi|top \d+|` +
    String.raw`favou?rites?|library|collection|my|i|me|clv|bd-(r|video)|less than 300|reviewed|registry|bibliothek|` +
    String.raw`overrated|underrated|boring|etaege|movielens|nudity|erlend's|tumey's|buy|remember|70mm|criterion|clearplay|below r|corv lib|dvr|divx1|avi|netwatch|oppl|hw|afternoon section|k movie|legenda)\b|\.com|:|` +
    String.raw`^(good|great|bad|best|ok|awesome|excellent|stupid|film|movie|r|g|pg|pg-?13|[\d\W]+)$`,
);

export async function readTags(
  tableFile: TableFile,
  itemIndexById: ReadonlyMap<string, number>,
  genres: string[],
): Promise<string[][]> {
  const [filmColumn, tagColumn] = [requireColumn(tableFile, 'movieId'), requireColumn(tableFile, 'tag')];
  const genreKeys = new Set(genres.map(toColumnKey));
  const counts = new TagCounts((rawTag) => {
    const label = rawTag
      .normalize()
      .toLowerCase()
      .replace(/\s+/g, ' ')
      .replace(/^["' ]+|["'.!]+$/g, '');
    return label.length < 2 || label.length > 40 || PERSONAL_TAG.test(label) || genreKeys.has(toColumnKey(label))
      ? undefined
      : label;
  });
  await forEachRow(tableFile.file, tableFile, ({ cells }) => {
    const item = itemIndexById.get(cells[filmColumn]) ?? itemIndexById.get(normalizeId(cells[filmColumn]));
    if (item !== undefined && cells[tagColumn]?.length <= 60) counts.add(item, cells[tagColumn]);
  });
  return counts.getTopTags(itemIndexById.size);
}
