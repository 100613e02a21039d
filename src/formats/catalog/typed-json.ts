const ARRAY_TYPES = [
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
];

const MAX_DEPTH = 32;

/** Pairs of a property name and the key under which it is serialized. They apply at every depth. */
export type KeyPairs = readonly (readonly [property: string, storedKey: string])[];

/** JSON in which each typed array is replaced by `{"$array": type name, "part": n}`, with its bytes in `parts[n]`. */
export interface TypedJson {
  json: string;
  parts: Uint8Array[];
}

export function toTypedJson(data: unknown, keyPairs: KeyPairs = []): TypedJson {
  const storedKeys = new Map(keyPairs);
  const parts: Uint8Array[] = [];
  const json = JSON.stringify(data, (_key, value: unknown) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    if (!ArrayBuffer.isView(value))
      return Object.fromEntries(Object.entries(value).map(([key, child]) => [storedKeys.get(key) ?? key, child]));
    // Copies the bytes, because the array may be a view of the kernels' shared memory, which streams reject.
    const part = parts.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice()) - 1;
    return { $array: value.constructor.name, part };
  });
  return { json, parts };
}

export function parseTypedJson({ json, parts }: TypedJson, keyPairs: KeyPairs = []): unknown {
  const properties = new Map(keyPairs.map(([property, storedKey]) => [storedKey, property]));
  // A traversal after parsing is several times faster than a `JSON.parse` reviver, which is called for every title.
  const reviveValue = (value: unknown, depth: number): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (depth > MAX_DEPTH) throw new RangeError('JSON nesting depth exceeds MAX_DEPTH');
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++)
        if (typeof value[index] === 'object') value[index] = reviveValue(value[index], depth + 1);
      return value;
    }
    if ('$array' in value && 'part' in value) {
      const arrayType = ARRAY_TYPES.find(({ name }) => name === value.$array);
      if (!arrayType) throw new TypeError('$array does not name a supported typed array');
      const { buffer, byteOffset, byteLength } = parts[Number(value.part)];
      return new arrayType(buffer as ArrayBuffer, byteOffset, byteLength / arrayType.BYTES_PER_ELEMENT);
    }
    return Object.fromEntries(
      Object.entries(value).map(([key, child]) => [properties.get(key) ?? key, reviveValue(child, depth + 1)]),
    );
  };
  return reviveValue(JSON.parse(json), 0);
}
