import Papa from 'papaparse';

export interface Row {
  /** The 1-based line number on which the row starts. */
  line: number;
  /** Trimmed. */
  cells: string[];
  /** The row has unbalanced quotes, so `cells` is a lenient parse of that single line. */
  hasMalformedQuotes?: true;
}

export function countOccurrences(character: string, text: string): number {
  let count = 0;
  for (let index = text.indexOf(character); index >= 0; index = text.indexOf(character, index + 1)) count++;
  return count;
}

/** Accepts common CSV violations: a space before a quote, `\"` as an escaped quote, and unterminated quotes. */
function splitRecordLeniently(record: string, separator: string): string[] {
  const cellPattern = new RegExp(
    String.raw` *"((?:[^"\\]|""|\\"|\\(?!"))*)" *(?=[${separator}]|$)|(?: *"(?=[^"${separator}]*(?:[${separator}]|$)))?([^${separator}]*)`,
    'y',
  );
  const cells: string[] = [];
  for (
    let match;
    cellPattern.lastIndex <= record.length && (match = cellPattern.exec(record));
    cellPattern.lastIndex++
  ) {
    cells.push(match[2] ?? match[1].replace(/["\\]"/g, '"'));
  }
  return cells;
}

/**
 * Calls `onRecord` for each record before the first with malformed quotes, and returns that record's offset in `text`.
 */
function parseValidPrefix(
  text: string,
  separator: string,
  onRecord: (cells: string[], source: string) => void,
): number {
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    step({ data, errors, meta }, parser) {
      if (errors.length > 0) return parser.abort();
      onRecord(data, text.slice(start, meta.cursor));
      start = meta.cursor;
    },
  });
  return start;
}

/**
 * Splits text into rows, omitting empty ones. A malformed quote affects at most one line.
 * @param separator One of `,`, `;`, `|` or a tab.
 */
export function splitRows(rawText: string, separator: string, firstLine = 1): Row[] {
  const text = rawText.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
  const rows: Row[] = [];
  let line = firstLine;
  function addRow(parsed: string[], source: string, hasMalformedQuotes = false): void {
    const hasSpaceBeforeQuote = parsed.some((cell) => cell.startsWith(' "'));
    const cells = (hasSpaceBeforeQuote ? splitRecordLeniently(source.trimEnd(), separator) : parsed).map((cell) =>
      cell.trim(),
    );
    if (cells.some(Boolean)) rows.push(hasMalformedQuotes ? { line, cells, hasMalformedQuotes } : { line, cells });
    line += countOccurrences('\n', source);
  }
  function addRowIfValid(record: string): boolean {
    const { data, errors } = Papa.parse<string[]>(record, { delimiter: separator, newline: '\n' });
    if (errors.length > 0 || data.length > 1) return false;
    addRow(data[0] ?? [], `${record}\n`);
    return true;
  }

  // After a malformed quote, parse line by line: restarting the parser on the remaining text would take quadratic time.
  const remainingLines = text.slice(parseValidPrefix(text, separator, addRow)).split('\n');
  const hasOddQuoteCount = (index: number): boolean => countOccurrences('"', remainingLines[index]) % 2 === 1;
  for (let index = 0; index < remainingLines.length; index++) {
    if (addRowIfValid(remainingLines[index])) continue;
    let closingIndex = hasOddQuoteCount(index) ? index + 1 : remainingLines.length;
    while (closingIndex < remainingLines.length && !hasOddQuoteCount(closingIndex)) closingIndex++;
    if (closingIndex < remainingLines.length && addRowIfValid(remainingLines.slice(index, closingIndex + 1).join('\n')))
      index = closingIndex;
    else addRow(splitRecordLeniently(remainingLines[index], separator), `${remainingLines[index]}\n`, true);
  }
  return rows;
}
