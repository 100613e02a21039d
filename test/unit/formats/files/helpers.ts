import { BlobWriter, TextReader, ZipWriter } from '@zip.js/zip.js';
import { createFileFromBlob } from '../../../../src/formats/files/input-file.ts';

export const createTextFile = (path: string, content: BlobPart) => createFileFromBlob(new Blob([content]), path);

export const createTextFiles = (contents: Record<string, BlobPart>) =>
  Object.entries(contents).map(([path, content]) => createTextFile(path, content));

/** Creates an `.xlsx` workbook. A `Date` is stored as a serial number with a date style. */
export function createWorkbook(sheets: Record<string, (string | number | Date)[][]>) {
  const formatCell = (value: string | number | Date, reference: string) => {
    if (typeof value === 'string') return `<c r="${reference}" t="inlineStr"><is><t>${value}</t></is></c>`;
    if (typeof value === 'number') return `<c r="${reference}"><v>${value}</v></c>`;
    return `<c r="${reference}" s="1"><v>${value.getTime() / 86_400_000 + 25_569}</v></c>`;
  };
  const formatRow = (cells: (string | number | Date)[], row: number) =>
    `<row r="${row + 1}">${cells.map((value, column) => formatCell(value, `${'ABCDEFGH'[column]}${row + 1}`)).join('')}</row>`;
  const names = Object.keys(sheets);
  const relationships = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const formatRelationship = (id: string, type: string) =>
    `<Relationship Id="${id}" Type="${relationships}/${type}" Target="${id}.xml"/>`;
  return createZip({
    'xl/workbook.xml': `<workbook xmlns:r="${relationships}"><sheets>${names.map((name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="sheet${index}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, index) => formatRelationship(`sheet${index}`, 'worksheet')).join('')}${formatRelationship('styles', 'styles')}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      names.map((name, index) => [
        `xl/sheet${index}.xml`,
        `<worksheet><sheetData>${sheets[name].map(formatRow).join('')}</sheetData></worksheet>`,
      ]),
    ),
  });
}

export async function createZip(contents: Record<string, string>, options = {}) {
  const writer = new ZipWriter(new BlobWriter(), { useWebWorkers: false, ...options });
  for (const [name, text] of Object.entries(contents)) await writer.add(name, new TextReader(text));
  return new Uint8Array(await (await writer.close()).arrayBuffer());
}
