/** A quoted name, or text up to a comma that does not precede "Jr." or "Sr.". */
const NAME = /\s*"((?:[^"]|"")*)"\s*(?=,|$)|((?:[^,]|,(?= ?[JS]r\b))+)/g;

/** Joins `names` for one cell, and quotes those that `parseNameList` would otherwise split or join. */
export function formatNameList(names: readonly string[] = []): string {
  return names.map((name) => (/[",]|^[JS]r\b/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join(', ');
}

/** Splits a cell of comma-separated names, such as directors or tags. */
export function parseNameList(cell: string): string[] {
  return Array.from(cell.matchAll(NAME), ([, quotedName, name]) =>
    (name ?? quotedName.replaceAll('""', '"')).trim().replace(/\s+/g, ' '),
  ).filter(Boolean);
}
