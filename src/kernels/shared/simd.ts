// Pointers are byte addresses. Unless a function documents otherwise, they point at f32 values.

/** a * b + c, as one instruction in the relaxed-SIMD build. */
export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f32x4.relaxed_madd(a, b, c);
  return f32x4.add(f32x4.mul(a, b), c);
}

export function sumLanes(vector: v128): f32 {
  const pairs = f32x4.add(vector, f32x4.shuffle(vector, vector, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** The first step of the horizontal sums of `a` and `b`. */
function reducePair(a: v128, b: v128): v128 {
  return f32x4.add(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
}

function reducePairs(ab: v128, cd: v128): v128 {
  return f32x4.add(i64x2.shuffle(ab, cd, 0, 2), i64x2.shuffle(ab, cd, 1, 3));
}

/** The sums of the lanes of four vectors, as one vector. */
function sumLanesOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return reducePairs(reducePair(a, b), reducePair(c, d));
}

/** The address of element `index` in an array of four-byte values. */
export function getAddress(array: usize, index: u32): usize {
  return array + ((index as usize) << 2);
}

/** The address of a row of a lower triangle that is stored without gaps. */
export function getTriangleRow(triangle: usize, row: u32): usize {
  return getAddress(triangle, (row * (row + 1)) >> 1);
}

/** `length` is a multiple of 4. */
export function computeDot(a: usize, b: usize, length: u32): f32 {
  let sum = f32x4.splat(0);
  for (let offset: usize = 0; offset < length << 2; offset += 16) {
    sum = multiplyAdd(v128.load(a + offset), v128.load(b + offset), sum);
  }
  return sumLanes(sum);
}

/** target += scale * source. `length` is a multiple of 4. */
export function addScaled(target: usize, source: usize, scale: f32, length: u32): void {
  const scales = f32x4.splat(scale);
  for (let offset: usize = 0; offset < length << 2; offset += 16) {
    v128.store(target + offset, multiplyAdd(v128.load(source + offset), scales, v128.load(target + offset)));
  }
}

/** The dot products of four rows with `vector`. `width` is a multiple of 4. */
export function computeFourDots(
  first: usize,
  second: usize,
  third: usize,
  fourth: usize,
  vector: usize,
  width: u32,
): v128 {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let offset: usize = 0; offset < width << 2; offset += 16) {
    const vectorSlice = v128.load(vector + offset);
    a = multiplyAdd(v128.load(first + offset), vectorSlice, a);
    b = multiplyAdd(v128.load(second + offset), vectorSlice, b);
    c = multiplyAdd(v128.load(third + offset), vectorSlice, c);
    d = multiplyAdd(v128.load(fourth + offset), vectorSlice, d);
  }
  return sumLanesOfFour(a, b, c, d);
}

/** out[r] = matrix[r] . vector. `width` is a multiple of 4. */
export function multiplyRows(matrix: usize, rowCount: u32, width: u32, vector: usize, out: usize): void {
  const rowBytes = (width as usize) << 2;
  let row: u32 = 0;
  for (; row + 4 <= rowCount; row += 4) {
    const first = matrix + row * rowBytes;
    const sums = inline.always(
      computeFourDots(first, first + rowBytes, first + 2 * rowBytes, first + 3 * rowBytes, vector, width),
    );
    v128.store(getAddress(out, row), sums);
  }
  for (; row < rowCount; row++) store<f32>(getAddress(out, row), computeDot(matrix + row * rowBytes, vector, width));
}

/** `length` is a multiple of 4. */
export function fillFloats(target: usize, value: f32, length: u32): void {
  for (let offset: usize = 0; offset < length << 2; offset += 16) v128.store(target + offset, f32x4.splat(value));
}
