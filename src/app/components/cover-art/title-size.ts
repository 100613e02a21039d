// Lengths are percentages of the cover's width. Text width is estimated from characters, since measuring it would force
// a layout.
const MAX_FONT_SIZE_CQW = 18;
const MIN_FONT_SIZE_CQW = 7;
const FONT_SIZE_STEP_CQW = 0.5;
/** Characters per line at font size 1. */
const UNIT_LINE_CAPACITY = 135;
const SPACE_WIDTH = 0.6;
/** Height available above the art, in lines at font size 1. */
const TITLE_HEIGHT_CQW = 45;
const MAX_LINE_COUNT = 5;

/** In average character widths. */
function estimateTextWidth(text: string): number {
  const countMatches = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return (
    text.length + 0.55 * countMatches(/[mwMW]/g) + 0.25 * countMatches(/\p{Lu}/gu) - 0.3 * countMatches(/[iljtfr.,:']/g)
  );
}

/** Returns Infinity if a word is wider than `lineWidth`. */
function countLines(widths: number[], lineWidth: number): number {
  let [lineCount, usedWidth] = [1, 0];
  for (const width of widths) {
    if (width > lineWidth) return Infinity;
    if (usedWidth + width > lineWidth) [lineCount, usedWidth] = [lineCount + 1, 0];
    usedWidth += width + SPACE_WIDTH;
  }
  return lineCount;
}

/** The largest font size at which the whole `title` fits. */
export function computeTitleFontSize(title: string): number {
  const widths = title.split(/\s|(?<=-)/, 40).map(estimateTextWidth);
  let fontSize = MAX_FONT_SIZE_CQW;
  while (
    fontSize > MIN_FONT_SIZE_CQW &&
    countLines(widths, UNIT_LINE_CAPACITY / fontSize) > Math.min(MAX_LINE_COUNT, TITLE_HEIGHT_CQW / fontSize)
  )
    fontSize -= FONT_SIZE_STEP_CQW;
  return fontSize;
}
