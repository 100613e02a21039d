/** The spellings of each currency. The first is its symbol. */
export const CURRENCIES = [
  '$ usd us$ dollar dollars',
  '€ eur euro euros',
  '£ gbp',
  '¥ jpy yen',
  '₹ inr rs',
  'A$ aud au$',
  'C$ cad ca$',
  'R$ brl',
  'CHF',
  'kr',
  'zł pln',
];

const CURRENCY_SPELLINGS = new Set(CURRENCIES.flatMap((spellings) => spellings.toLowerCase().split(' ')));

export function isCurrency(unit = ''): boolean {
  return CURRENCY_SPELLINGS.has(unit.toLowerCase());
}
