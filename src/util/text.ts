export function capitalizeFirst(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const NON_ASCII_PATTERN = /[^ -~]/;

/** Letters that Unicode does not decompose into a base letter and a diacritic. */
const ASCII_REPLACEMENTS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
};

/** Lowercases `text` and strips diacritics, so that `Amélie`, `AMELIE` and a decomposed `Amélie` are equal. */
export function normalizeText(text: string): string {
  if (!NON_ASCII_PATTERN.test(text)) return text.toLowerCase();
  return text
    .replace(/[¼-¾⅐-⅞²³¹]/g, ' $&')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ßæœøłđðþı]/g, (letter) => ASCII_REPLACEMENTS[letter])
    .replace(/[‘’ʼ]/g, "'");
}

const NUMBER_WORDS = 'one two three four five six seven eight nine ten eleven twelve thirteen'.split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
// Excludes "i", "v" and "x", which are more often words or names.
const ROMAN_NUMERALS = ['', 'ii', 'iii', 'iv', '', 'vi', 'vii', 'viii', 'ix', '', 'xi', 'xii', 'xiii'];

const CANONICAL_TOKENS = new Map<string, string>([
  ...[NUMBER_WORDS, ROMAN_NUMERALS].flatMap((words) => words.map((word, index) => [word, `${index + 1}`] as const)),
  ...TENS.map((word, index) => [word, `${10 * (index + 2)}`] as const),
  ['&', 'and'],
  ['volume', 'vol'],
  ['pt', 'part'],
  ['versus', 'vs'],
  ['doctor', 'dr'],
  ['mister', 'mr'],
  ['saint', 'st'],
]);

/** Splits `title` into normalized tokens, with numbers and common abbreviations in canonical form. */
export function tokenizeTitle(title: string): string[] {
  const normalized = normalizeText(title).replaceAll("'", '');
  const words = normalized.match(NON_ASCII_PATTERN.test(normalized) ? /[\p{L}\p{N}\p{M}]+|&/gu : /[a-z0-9]+|&/g) ?? [];
  return words.map((word) => CANONICAL_TOKENS.get(word) ?? word);
}

/** Equal for titles that differ only in case, accents, punctuation, spacing or the spelling of numbers. */
export function getTitleKey(title: string): string {
  return tokenizeTitle(title).join('') || title.trim();
}

/** Splits "Heat (1995)" into its title and year. */
export function splitYear(text: string): { title: string; year?: number } {
  const match = /^(.*\S)\s*\((\d{4})\)$/.exec(text.trim());
  return match ? { title: match[1], year: Number(match[2]) } : { title: text.trim() };
}
