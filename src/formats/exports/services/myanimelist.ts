import { parseXml, XmlElement } from '@rgrove/parse-xml';
import type { EntryState } from '../../../domain/profile.ts';
import { InputError } from '../../../util/errors.ts';
import { createTable, type Table } from '../../files/table.ts';
import type { ExportSchema } from '../export-schema.ts';
import { parseStatus } from '../statuses.ts';

/** Other elements, such as `my_comments`, are not read. */
const FIELDS = [
  'series_animedb_id',
  'series_title',
  'series_type',
  'manga_mangadb_id',
  'manga_title',
  'my_score',
  'my_status',
  'my_finish_date',
  'my_start_date',
];

/** Older exports have numeric statuses: watching, completed, on hold, dropped and planned. */
const STATE_BY_STATUS_CODE = new Map<string, EntryState>([
  ['1', 'seen'],
  ['2', 'seen'],
  ['3', 'saved'],
  ['4', 'dismissed'],
  ['6', 'saved'],
]);

export const MYANIMELIST: ExportSchema = {
  service: 'MyAnimeList',
  requiredColumns: ['series_animedb_id', 'my_score'],
  title: ['series_title', 'manga_title'],
  ids: { myanimelist: ['series_animedb_id'], myanimelistManga: ['manga_mangadb_id'] },
  date: ['my_finish_date', 'my_start_date'],
  viewingDates: ['my_finish_date'],
  scales: [{ column: 'my_score', min: 1, max: 10, unratedValues: [0] }],
  unratedState: 'saved',
  createClassifier: () => (getCell) => ({
    kind: getCell('manga_title') ? 'book' : /^movie$/i.test(getCell('series_type')) ? 'film' : 'series',
    unratedState: STATE_BY_STATUS_CODE.get(getCell('my_status')) ?? parseStatus(getCell('my_status')),
  }),
};

export function isMyAnimeListXml(text: string): boolean {
  return text.slice(0, 2000).includes('<myanimelist');
}

function getChildElements(element: XmlElement | null): XmlElement[] {
  return element?.children.filter((child) => child instanceof XmlElement) ?? [];
}

/** Converts the `anime` and `manga` elements to a table with the columns `FIELDS`. */
export function parseMyAnimeListTable(text: string, path: string): Table {
  let root: XmlElement | null;
  try {
    root = parseXml(text.trimStart(), { ignoreUndefinedEntities: true }).root;
  } catch (cause) {
    throw new InputError(`${path} is cut short or is not valid XML. Export it again.`, { cause });
  }
  const records = getChildElements(root).filter(({ name }) => name === 'anime' || name === 'manga');
  const rows = records.map(getChildElements).map((elements, index) => ({
    line: index + 1,
    cells: FIELDS.map((field) => elements.find(({ name }) => name === field)?.text.trim() ?? ''),
  }));
  return createTable(path, FIELDS, rows);
}
