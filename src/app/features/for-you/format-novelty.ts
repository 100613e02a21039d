/** Formats self-information in `bits` as a fraction of users: 3 bits is "1 in 8". */
export function formatNovelty(bits: number): string {
  return `1 in ${(2 ** bits).toLocaleString('en', { maximumSignificantDigits: 2 })}`;
}
