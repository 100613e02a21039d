const LINE_BREAK_TAG = /<br ?\/?>|<\/p>/gi;
const FORMATTING_TAG = /<\/?(?:a|b|i|u|p|em|div|strong|blockquote|spoiler)(?: [a-z-]+="[^"<>]*")*>/gi;

/** Converts the HTML that services allow in a review to plain text. Any other markup is retained as text. */
export function toPlainReview(cell: string): string {
  return cell.replace(LINE_BREAK_TAG, '\n').replace(FORMATTING_TAG, '').trim();
}

/** Joins the distinct non-empty `texts` as paragraphs. */
export function joinReviews(texts: readonly string[]): string {
  return [...new Set(texts)].filter(Boolean).join('\n\n');
}
