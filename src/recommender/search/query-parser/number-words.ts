const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const TENS_PATTERN = RegExp(`\\b(${TENS.join('|')})(?:[ -](${UNITS.slice(1, 10).join('|')}))?\\b`, 'g');
const UNITS_PATTERN = RegExp(`\\b(?:${UNITS.join('|')})\\b`, 'g');
/** "1.000" has a thousands separator unless a unit other than a currency follows, as in "1.250 kg". */
const DOTTED_THOUSANDS_PATTERN = /(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?=$| ?(?:\p{Sc}|eur|dollar|to |and |or |-))/gu;

/** Rewrites the numbers in the normalized `phrase` as plain digits: "an hour and a half" becomes "1.5 hour". */
export function normalizeNumbers(phrase: string): string {
  return phrase
    .replace(TENS_PATTERN, (_, tens: string, unit = 'zero') =>
      String(20 + 10 * TENS.indexOf(tens) + UNITS.indexOf(unit as string)),
    )
    .replace(UNITS_PATTERN, (word) => String(UNITS.indexOf(word)))
    .replace(/\bhalf an? (?=hour|mile|kilo|million)/g, '0.5 ')
    .replace(/\ban? (?=(?:hour|mile|kilo|hundred|thousand|million)\b)/g, '1 ')
    .replace(/\b(\d+) hundred\b/g, (_, digits: string) => `${digits}00`)
    .replace(/\b(\d+)( [a-z]+)? and a half\b/g, '$1.5$2')
    .replace(DOTTED_THOUSANDS_PATTERN, (digits) => digits.replaceAll('.', ''));
}
