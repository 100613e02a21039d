/** The sorted, distinct paths of all keys in a JSON value, such as `items[].title`. Array elements share one path. */
export function listKeyPaths(value: unknown, prefix = ''): string[] {
  if (typeof value !== 'object' || value === null) return [];
  const paths = Array.isArray(value)
    ? value.flatMap((element) => listKeyPaths(element, `${prefix}[]`))
    : Object.entries(value).flatMap(([key, child]) => {
        const path = prefix ? `${prefix}.${key}` : key;
        return [path, ...listKeyPaths(child, path)];
      });
  return [...new Set(paths)].sort();
}
