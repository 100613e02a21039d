import { getAddress, sumLanes } from './shared/simd';

/**
 * out[r] = scales[r] * (codes[r] . vector), for i8 `codes` and an i16 `vector`. `width` is a multiple of 16. A row with
 * scale 0 is not read, and its output is not written.
 */
export function multiplyQuantizedRows(
  codes: usize,
  scales: usize,
  rowCount: u32,
  width: u32,
  vector: usize,
  out: usize,
): void {
  for (let row: u32 = 0; row < rowCount; row++) {
    const scale = load<f32>(getAddress(scales, row));
    if (scale === 0) continue;
    const rowCodes = codes + (row as usize) * width;
    let sums = i32x4.splat(0);
    for (let offset: usize = 0; offset < width; offset += 16) {
      const slice = vector + (offset << 1);
      const low = i32x4.dot_i16x8_s(v128.load8x8_s(rowCodes + offset), v128.load(slice));
      const high = i32x4.dot_i16x8_s(v128.load8x8_s(rowCodes + offset, 8), v128.load(slice, 16));
      sums = i32x4.add(sums, i32x4.add(low, high));
    }
    store<f32>(getAddress(out, row), scale * sumLanes(f32x4.convert_i32x4_s(sums)));
  }
}
