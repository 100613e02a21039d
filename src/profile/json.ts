/** Serializes with sorted keys, so that equal values give equal text. */
export function serializeCanonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, nestedValue) =>
    nestedValue && typeof nestedValue === 'object' && !Array.isArray(nestedValue)
      ? Object.fromEntries(Object.entries(nestedValue).sort(([a], [b]) => (a < b ? -1 : 1)))
      : nestedValue,
  );
}

/** Ignores key order and undefined properties. It is several times as fast as comparing serialized values. */
export function isJsonEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    return a.every((element, index) => isJsonEqual(element, b[index]));
  }
  const [first, second] = [a, b] as Record<string, unknown>[];
  for (const key in first) if (!isJsonEqual(first[key], second[key])) return false;
  for (const key in second) if (first[key] === undefined && second[key] !== undefined) return false;
  return true;
}

export function compareStrings(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** An arbitrary total order that is the same on every device. */
export function compareJson(a: unknown, b: unknown): number {
  return compareStrings(serializeCanonicalJson(a), serializeCanonicalJson(b));
}

export function stripUndefined<Fields extends object>(fields: Fields): Fields {
  const definedFields: Partial<Fields> = {};
  for (const name in fields) if (fields[name] !== undefined) definedFields[name] = fields[name];
  return definedFields as Fields;
}
