import { VECTOR_WIDTH, type TextVectors } from '../../domain/encoder.ts';
import { InputError } from '../../util/errors.ts';

/** The last character is the version, which changes with the layout or the model. */
const SIGNATURE = 'HUSHVEC1';
const ROW_BYTES = BigUint64Array.BYTES_PER_ELEMENT + Float32Array.BYTES_PER_ELEMENT + VECTOR_WIDTH;

/** Writes the signature, then every hash, every scale and every row of codes. Numbers are little-endian. */
export function encodeVectorFile({ hashes, scales, codes }: TextVectors): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(SIGNATURE.length + hashes.length * ROW_BYTES);
  let offset = 0;
  for (const { buffer, byteOffset, byteLength } of [new TextEncoder().encode(SIGNATURE), hashes, scales, codes]) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    offset += byteLength;
  }
  return bytes;
}

export function decodeVectorFile(bytes: Uint8Array): TextVectors {
  const rowCount = (bytes.length - SIGNATURE.length) / ROW_BYTES;
  if (new TextDecoder().decode(bytes.subarray(0, SIGNATURE.length)) !== SIGNATURE || !Number.isInteger(rowCount))
    throw new InputError(`This is not a complete vector file of version ${SIGNATURE}.`);
  // The copy is aligned for the typed arrays, which `bytes` may not be.
  const { buffer } = new Uint8Array(bytes.subarray(SIGNATURE.length));
  const hashes = new BigUint64Array(buffer, 0, rowCount);
  const scales = new Float32Array(buffer, hashes.byteLength, rowCount);
  if (!scales.every((scale) => scale > 0 && scale < 1))
    throw new InputError('This vector file is corrupt: a scale is not between 0 and 1.');
  return { hashes, scales, codes: new Int8Array(buffer, hashes.byteLength + scales.byteLength) };
}
