/** A JSON array in UTF-8. Element i is in the bytes from `offsets[i]` up to the delimiter at `offsets[i + 1] - 1`. */
export interface PackedColumn {
  bytes: Uint8Array;
  offsets: Uint32Array;
}

/** Once this fraction of a column has been read by index, the rest is parsed in one call, which is faster. */
const FULL_PARSE_FRACTION = 0.1;
const MAX_UTF8_BYTES_PER_UNIT = 3;

export function packColumn(values: readonly unknown[]): PackedColumn {
  const texts = values.map((value, index) => `${index === 0 ? '[' : ','}${JSON.stringify(value)}`);
  texts.push(values.length === 0 ? '[]' : ']');
  const bytes = new Uint8Array(MAX_UTF8_BYTES_PER_UNIT * texts.reduce((total, { length }) => total + length, 0));
  const offsets = new Uint32Array(texts.length);
  const encoder = new TextEncoder();
  let end = 0;
  texts.forEach((text, index) => {
    offsets[index] = end + 1;
    end += encoder.encodeInto(text, bytes.subarray(end)).written;
  });
  return { bytes: bytes.subarray(0, end), offsets };
}

/**
 * Returns a read-only array that parses an element when it is read by index, and all elements on any other use. Like any
 * proxy, it cannot be posted to another thread.
 */
export function openColumn<Value>({ bytes, offsets }: PackedColumn): Value[] {
  const decoder = new TextDecoder();
  const values = new Array<Value>(offsets.length - 1);
  let remainingReadCount = Math.ceil(FULL_PARSE_FRACTION * values.length);

  function parseAll(): Value[] {
    if (remainingReadCount < 0) return values;
    remainingReadCount = -1;
    const parsedValues: Value[] = JSON.parse(decoder.decode(bytes));
    for (let index = 0; index < values.length; index++) values[index] ??= parsedValues[index];
    return values;
  }

  function parseElement(index: number): Value {
    if (remainingReadCount <= 0 || !(index in offsets) || index === values.length) return parseAll()[index];
    remainingReadCount--;
    return (values[index] = JSON.parse(decoder.decode(bytes.subarray(offsets[index], offsets[index + 1] - 1))));
  }

  return new Proxy(values, {
    get(_, key) {
      const value: unknown = values[key as keyof Value[]];
      if (typeof value === 'function' && key !== 'constructor') return value.bind(parseAll());
      return value === undefined && typeof key === 'string' ? parseElement(Number(key)) : value;
    },
    has: (_, key) => key in parseAll(),
    ownKeys: () => Reflect.ownKeys(parseAll()),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(parseAll(), key),
  });
}
