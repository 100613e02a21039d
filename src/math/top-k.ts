/**
 * Returns the first index from `start` whose score exceeds `threshold` and whose `mask` is not 0, or `scores.length`.
 * Apart from the heap's closures, this loop compiles to a few instructions per score.
 */
function findNextCandidate(scores: ArrayLike<number>, start: number, threshold: number, mask?: Uint8Array): number {
  const { length } = scores;
  for (let index = start; index < length; index++) if (scores[index] > threshold && mask?.[index] !== 0) return index;
  return length;
}

/**
 * Returns the indexes of the `k` highest scores in descending order, among those where `mask` is not 0. Ties go to the
 * lower index; NaN and -Infinity are never selected.
 */
export function selectTopK(scores: ArrayLike<number>, k: number, mask?: Uint8Array): Uint32Array {
  const limit = Math.min(k, scores.length);
  if (limit <= 0) return new Uint32Array(0);
  // A min-heap of the retained indexes, so that most scores cost one comparison.
  const heap = new Uint32Array(limit);
  const isWorse = (a: number, b: number): boolean => scores[a] < scores[b] || (scores[a] === scores[b] && a > b);
  const siftDown = (index: number, size: number): void => {
    let position = 0;
    for (let child = 1; child < size; child = 2 * position + 1) {
      if (child + 1 < size && isWorse(heap[child + 1], heap[child])) child++;
      if (!isWorse(heap[child], index)) break;
      heap[position] = heap[child];
      position = child;
    }
    heap[position] = index;
  };

  let size = 0;
  let threshold = -Infinity;
  for (let index = 0; (index = findNextCandidate(scores, index, threshold, mask)) < scores.length; index++) {
    if (size < limit) {
      let position = size++;
      for (; position > 0 && isWorse(index, heap[(position - 1) >> 1]); position = (position - 1) >> 1)
        heap[position] = heap[(position - 1) >> 1];
      heap[position] = index;
    } else siftDown(index, size);
    if (size === limit) threshold = scores[heap[0]];
  }
  for (let end = size - 1; end > 0; end--) {
    const last = heap[end];
    heap[end] = heap[0];
    siftDown(last, end);
  }
  return heap.subarray(0, size);
}
