// A min-heap that retains the highest-scoring entries. An entry is an f32 score followed by a u32 index.

function getEntryAddress(heap: usize, position: u32): usize {
  return heap + ((position as usize) << 3);
}

/** Fills the heap with zero entries, which any positive score replaces. */
export function clearHeap(heap: usize, size: u32): void {
  memory.fill(heap, 0, size << 3);
}

export function getHeapScore(heap: usize, position: u32): f32 {
  return load<f32>(getEntryAddress(heap, position));
}

export function getHeapIndex(heap: usize, position: u32): u32 {
  return load<u32>(getEntryAddress(heap, position), 4);
}

/** Replaces the lowest-scoring entry. `score` must be greater than `getHeapScore(heap, 0)`. */
export function replaceHeapRoot(heap: usize, size: u32, score: f32, index: u32): void {
  let position: u32 = 0;
  for (let child: u32 = 1; child < size; child = 2 * position + 1) {
    if (child + 1 < size) child += u32(getHeapScore(heap, child + 1) < getHeapScore(heap, child));
    if (getHeapScore(heap, child) >= score) break;
    store<u64>(getEntryAddress(heap, position), load<u64>(getEntryAddress(heap, child)));
    position = child;
  }
  store<f32>(getEntryAddress(heap, position), score);
  store<u32>(getEntryAddress(heap, position), index, 4);
}
