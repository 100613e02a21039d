import { InputError } from '../../util/errors.ts';
import { getFileName, type InputFile } from '../files/input-file.ts';
import type { RowFormat } from '../files/row-stream.ts';
import { parseTable, toColumnKey } from '../files/table.ts';
import { readHead } from '../files/text.ts';

/** A table file whose header has been parsed but whose rows have not been read. */
export interface TableFile extends RowFormat {
  file: InputFile;
  path: string;
  /** The original column names, and the `toColumnKey` of each. */
  names: string[];
  keys: string[];
}

export async function openTableFile(file: InputFile, isHeader?: (keys: string[]) => boolean): Promise<TableFile> {
  const { separator, header, keys } = parseTable(await readHead(file), file.path, { isHeader });
  return { file, path: file.path, names: header.cells, keys, separator, headerLine: header.line };
}

/** For a format with fixed columns, no header and no quoting. */
export function createHeaderlessTableFile(file: InputFile, separator: string, names: string[]): TableFile {
  return { file, path: file.path, names, keys: names.map(toColumnKey), separator, headerLine: 0, unquoted: true };
}

export function hasColumns({ keys }: Pick<TableFile, 'keys'>, ...names: string[]): boolean {
  return names.every((name) => keys.includes(toColumnKey(name)));
}

/** Returns the candidate with the shallowest path, because data sets keep samples of their files in subdirectories. */
export function selectShallowest<T extends { path: string }>(candidates: T[]): T | undefined {
  const getDepth = ({ path }: T): number => path.split('/').length;
  const [first, ...others] = candidates.toSorted((a, b) => getDepth(a) - getDepth(b));
  const directory = first?.path.slice(0, first.path.lastIndexOf('/') + 1);
  const conflict = others.find((other) => getDepth(other) === getDepth(first) || !other.path.startsWith(directory));
  if (conflict)
    throw new InputError(`${first.path} and ${conflict.path} hold the same kind of data. Give one of them.`);
  return first;
}

export function findFileByName(files: readonly InputFile[], name: string): InputFile | undefined {
  return selectShallowest(files.filter((file) => getFileName(file) === name));
}

/** Whether `cell` is the first cell of a spreadsheet's totals row. */
export function isTotalLabel(cell = ''): boolean {
  return /^(grand )?(totals?|sum):?$/i.test(cell);
}

export function isBlank(cell = ''): boolean {
  return /^(|[-–—?]|#?n\/?a|nan|null|\\n|#[a-z/0]+[!?])$/i.test(cell);
}

/** Maps each id to its index. */
export function indexIds(ids: readonly string[]): Map<string, number> {
  return new Map(ids.map((id, index) => [id, index]));
}

export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? singular : plural}`;
}
