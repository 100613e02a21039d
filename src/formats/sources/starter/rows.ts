// The syntax that title files and topic files share: a header, then a row a line, with `|` between cells.
import { InputError } from '../../../util/errors.ts';
import { getFileName, type InputFile } from '../../files/input-file.ts';
import { readText } from '../../files/text.ts';

export interface Row {
  cells: string[];
  /** The file and line, as the subject of an error message. */
  location: string;
}

export const splitList = (text: string): string[] => text.split(';').flatMap((value) => value.trim() || []);

export const sortByFileName = (files: readonly InputFile[]): InputFile[] =>
  files.toSorted((a, b) => getFileName(a).localeCompare(getFileName(b), 'en'));

/** Returns the non-empty rows after the header. Each must have as many cells as `header`. */
export async function readRows(file: InputFile, header: string): Promise<Row[]> {
  const columnCount = header.split('|').length;
  return (await readText(file)).split(/\r?\n/).flatMap((line, index) => {
    if (index === 0 || !line.trim()) return [];
    const cells = line.split('|').map((cell) => cell.trim());
    const location = `${file.path}, line ${index + 1},`;
    if (cells.length !== columnCount)
      throw new InputError(`${location} has ${cells.length} fields, and should have ${columnCount}.`);
    return { cells, location };
  });
}
