import { InputError } from '../util/errors.ts';

type NumericArray =
  Float32Array | Float64Array | Uint32Array | Int32Array | Uint16Array | Int16Array | Uint8Array | Int8Array;

interface NumericArrayConstructor<View extends NumericArray> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
  BYTES_PER_ELEMENT: number;
}

const PAGE_BYTES = 65536;
const MAX_PAGE_COUNT = 65536;
/** The size of a cache line, which prevents false sharing between threads that write to different arrays. */
const ALIGNMENT_BYTES = 64;
/**
 * With the first kilobyte unused, the compiler may fold small constants into addresses, and 0 can be the null pointer.
 */
const HEAP_START_BYTES = 1024;

export function alignSize(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT_BYTES) * ALIGNMENT_BYTES;
}

/** An array in the kernels' WASM memory. A kernel receives it as a pointer. */
export class HeapArray<View extends NumericArray = NumericArray> {
  #view: View;

  constructor(
    private readonly memory: WebAssembly.Memory,
    private readonly type: NumericArrayConstructor<View>,
    readonly pointer: number,
    readonly length: number,
  ) {
    this.#view = new type(memory.buffer, pointer, length);
  }

  /** Read it again after any allocation: growing the memory detaches earlier views. */
  get view(): View {
    if (this.#view.length === 0) this.#view = new this.type(this.memory.buffer, this.pointer, this.length);
    return this.#view;
  }

  /** Returns a copy outside the heap, which may be retained, stored or posted. */
  copy(): View {
    return this.view.slice() as View;
  }

  subarray(start: number, end: number = this.length): HeapArray<View> {
    return new HeapArray(this.memory, this.type, this.pointer + start * this.type.BYTES_PER_ELEMENT, end - start);
  }
}

export type HeapFloats = HeapArray<Float32Array>;
export type HeapIndexes = HeapArray<Uint32Array>;
export type KernelArgument = number | HeapArray;
export type KernelExports = Record<string, (...values: number[]) => number>;

/** An export of src/kernels, with the signature that its caller declares. */
export interface Kernel<Arguments extends KernelArgument[], Result> {
  name: string;
  /** Phantom field for type inference; never set. */
  signature?: (...values: Arguments) => Result;
}

/** A kernel whose first parameters are `from: u32, to: u32, scratch: usize`, which `Arguments` omits. */
export interface RangeKernel<Arguments extends KernelArgument[]> {
  name: string;
  /** Phantom field for type inference; never set. */
  rangeSignature?: (...values: Arguments) => void;
}

export function declareKernel<Arguments extends KernelArgument[], Result = void>(
  name: string,
): Kernel<Arguments, Result> {
  return { name };
}

export function declareRangeKernel<Arguments extends KernelArgument[]>(name: string): RangeKernel<Arguments> {
  return { name };
}

export function toRawArgument(value: KernelArgument): number {
  return typeof value === 'number' ? value : value.pointer;
}

export function createMemory(shared: boolean): WebAssembly.Memory {
  // Declaring a maximum reserves address space, which small devices lack, and only shared memory needs one.
  return new WebAssembly.Memory(shared ? { initial: 1, maximum: MAX_PAGE_COUNT, shared } : { initial: 1 });
}

/** One instance of the kernel module, with a stack allocator over its memory. */
export class Kernels {
  protected readonly exports: KernelExports;
  #stackTop = HEAP_START_BYTES;
  /**
   * Memory above this address has never been allocated, so it is still zero and is not committed until it is accessed.
   */
  #highWaterMark = HEAP_START_BYTES;
  #capacityBytes = PAGE_BYTES;
  #retainedTop = HEAP_START_BYTES;

  constructor(
    module: WebAssembly.Module,
    protected readonly memory: WebAssembly.Memory = createMemory(false),
  ) {
    this.exports = new WebAssembly.Instance(module, { env: { memory } }).exports as KernelExports;
  }

  /** Returns a zeroed array, which is valid until an earlier mark is released. */
  allocate<View extends NumericArray>(type: NumericArrayConstructor<View>, length: number): HeapArray<View> {
    const pointer = this.#stackTop;
    const end = pointer + alignSize(length * type.BYTES_PER_ELEMENT);
    if (end > this.#capacityBytes) this.#growMemory(end);
    new Uint8Array(this.memory.buffer, pointer, Math.min(end, this.#highWaterMark) - pointer).fill(0);
    this.#stackTop = end;
    this.#highWaterMark = Math.max(this.#highWaterMark, end);
    return new HeapArray(this.memory, type, pointer, length);
  }

  allocateFloats(length: number): HeapFloats {
    return this.allocate<Float32Array>(Float32Array, length);
  }

  allocateIndexes(length: number): HeapIndexes {
    return this.allocate<Uint32Array>(Uint32Array, length);
  }

  /** Copies `values` into the heap. */
  upload<View extends NumericArray>(values: View): HeapArray<View> {
    const heapArray = this.allocate(values.constructor as NumericArrayConstructor<View>, values.length);
    heapArray.view.set(values);
    return heapArray;
  }

  mark(): number {
    return this.#stackTop;
  }

  release(mark: number): void {
    this.#stackTop = Math.max(mark, this.#retainedTop);
  }

  /** Makes every current allocation permanent, even inside a scope. */
  retainAllocations(): void {
    this.#retainedTop = this.#stackTop;
  }

  /** Frees everything that `callback` allocates once it returns. */
  withScope<Result>(callback: () => Result): Result {
    const mark = this.mark();
    try {
      return callback();
    } finally {
      this.release(mark);
    }
  }

  call<Arguments extends KernelArgument[], Result>(
    { name }: Kernel<Arguments, Result>,
    ...args: NoInfer<Arguments>
  ): Result {
    return this.exports[name](...args.map(toRawArgument)) as Result;
  }

  #growMemory(bytes: number): void {
    // Growing is slow and untouched pages cost nothing, so over-allocate.
    const pageCount = Math.ceil((bytes - this.#capacityBytes + Math.min(bytes, 2 ** 24)) / PAGE_BYTES);
    try {
      this.memory.grow(pageCount);
    } catch (cause) {
      throw new InputError('This needs more memory than the device can give.', { cause });
    }
    this.#capacityBytes += pageCount * PAGE_BYTES;
  }
}
