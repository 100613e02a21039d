import { createTypeClassifier } from '../episodes.ts';
import type { CellGetter, ExportSchema, RowClassification } from '../export-schema.ts';

/** IMDb's title types have several spellings and are localized to the account's language. */
function createTitleTypeClassifier(rows: readonly CellGetter[]): (getCell: CellGetter) => RowClassification {
  const classifyType = createTypeClassifier(rows, 'Title Type', 'Title');
  return (getCell) => {
    const classification = classifyType(getCell);
    const isUnsupported = classification.kind === 'game' || classification.kind === 'podcast';
    return isUnsupported ? { skipReason: 'A game or podcast' } : classification;
  };
}

const BASE_SCHEMA = {
  service: 'IMDb',
  requiredColumns: ['Const', 'Title|Your Rating|You rated'],
  kind: 'film',
  title: ['Title'],
  otherTitle: ['Original Title'],
  year: ['Year'],
  ids: { imdb: ['Const', 'URL'] },
  creators: ['Directors'],
  genres: ['Genres'],
  date: ['Date Rated', 'Created', 'Date Added'],
  scales: ['Your Rating', 'You rated'].map((column) => ({ column, min: 1, max: 10 })),
  createClassifier: createTitleTypeClassifier,
} satisfies ExportSchema;

export const IMDB: ExportSchema[] = [
  { ...BASE_SCHEMA, path: /(check-?ins|watch.?history)[^/]*$/, unratedState: 'seen' },
  { ...BASE_SCHEMA, requiredColumns: [...BASE_SCHEMA.requiredColumns, 'Position|Created'], unratedState: 'saved' },
  { ...BASE_SCHEMA, unratedState: 'seen' },
];
