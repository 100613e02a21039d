import type { LabelAttribute } from '../../domain/items.ts';
import { normalizeText } from '../../util/text.ts';
import { memoizeWeak } from '../../util/memoize.ts';

export const getNormalizedTexts = memoizeWeak((texts: string[]) => texts.map(normalizeText));

interface LabelIndex {
  codeByLabel: Map<string, number>;
  /** For labels that differ only in case or accents: all their codes, keyed by the first code. */
  variants: Map<number, number[]>;
}

export const getLabelIndex = memoizeWeak((attribute: LabelAttribute): LabelIndex => {
  const codeByLabel = new Map<string, number>();
  const variants = new Map<number, number[]>();
  getNormalizedTexts(attribute.labels).forEach((label, code) => {
    const canonicalCode = codeByLabel.get(label);
    if (canonicalCode === undefined) codeByLabel.set(label, code);
    else if (variants.has(canonicalCode)) variants.get(canonicalCode)?.push(code);
    else variants.set(canonicalCode, [canonicalCode, code]);
  });
  return { codeByLabel, variants };
});

/** Returns the codes of all spelling variants of `label`. */
export function findLabelCodes(attribute: LabelAttribute, label: string): number[] {
  const { codeByLabel, variants } = getLabelIndex(attribute);
  const canonicalCode = codeByLabel.get(normalizeText(label));
  return canonicalCode === undefined ? [] : (variants.get(canonicalCode) ?? [canonicalCode]);
}

/** Maps each label to its first spelling and deduplicates per item, so that code counts equal label counts. */
export const getCanonicalAttribute = memoizeWeak((attribute: LabelAttribute): LabelAttribute => {
  const { variants } = getLabelIndex(attribute);
  if (variants.size === 0) return attribute;
  const canonicalCodes = new Uint32Array(attribute.labels.length).map((_, code) => code);
  variants.forEach((codes, canonicalCode) => codes.forEach((code) => (canonicalCodes[code] = canonicalCode)));
  const lastItemByCode = new Int32Array(canonicalCodes.length).fill(-1);
  const indptr = new Uint32Array(attribute.indptr.length);
  const codes = new Uint32Array(attribute.codes.length);
  let count = 0;
  for (let item = 0; item + 1 < indptr.length; item++) {
    for (let offset = attribute.indptr[item]; offset < attribute.indptr[item + 1]; offset++) {
      const code = canonicalCodes[attribute.codes[offset]];
      if (lastItemByCode[code] !== item) codes[count++] = code;
      lastItemByCode[code] = item;
    }
    indptr[item + 1] = count;
  }
  return { ...attribute, indptr, codes: codes.subarray(0, count) };
});

/** One code per item, which is faster to scan. A missing value has the code `labels.length`. */
export const getCategoryCodes = memoizeWeak((category: LabelAttribute): Uint32Array => {
  const { indptr, codes, labels } = getCanonicalAttribute(category);
  const categoryCodes = new Uint32Array(indptr.length - 1);
  for (let item = 0; item < categoryCodes.length; item++)
    categoryCodes[item] = indptr[item] < indptr[item + 1] ? codes[indptr[item]] : labels.length;
  return categoryCodes;
});
