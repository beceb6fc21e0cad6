import { IB_OK } from '../generated/boundary.js';
import { compile } from './compile.js';

/** @import { Core } from '../generated/boundary.js' */

const PAGE_BYTES = 65536;
const MAX_PAGES = 32768;

/**
 * The functions of the C core, once `loadCore()` has run.
 * @type {Core}
 */
export let core;

/** Views of the whole heap. Growth replaces them, so keep none across a call that allocates. */
export const heap = {
  u8: new Uint8Array(0),
  u32: new Uint32Array(0),
  f32: new Float32Array(0),
  f64: new Float64Array(0),
};

/** The address of 48 doubles, for the arguments and results of one call at a time. */
export let exchange = 0;

/** @type {WebAssembly.Memory} */
let memory;

function refreshViews() {
  heap.u8 = new Uint8Array(memory.buffer);
  heap.u32 = new Uint32Array(memory.buffer);
  heap.f32 = new Float32Array(memory.buffer);
  heap.f64 = new Float64Array(memory.buffer);
}

/** The allocator takes only what it needs, and each growth costs milliseconds: so take more. */
function afterGrowth() {
  const pages = memory.buffer.byteLength / PAGE_BYTES;
  try {
    memory.grow(Math.min(pages >> 2, MAX_PAGES - pages));
  } catch {
    // The allocator has what it asked for; the rest was only to save time.
  }
  refreshViews();
}

export function loadCore() {
  if (core) return;
  const module = compile();
  const imports = { env: { emscripten_notify_memory_growth: afterGrowth } };
  /** @type {any} */
  const exports = new WebAssembly.Instance(module, imports).exports;
  memory = exports.memory;
  exports._initialize();
  refreshViews();
  exchange = exports.ib_exchange();
  exports.ib_seed_ids(Math.random() * 2 ** 32);
  core = exports;
}

/**
 * For a call of the public C API, whose arguments have been checked, so that only memory can fail.
 * @type {(method: string, status: number) => void}
 */
export const succeeded = (method, status) => void allocated(method, Number(status === IB_OK));

/**
 * Passes on a pointer or a flag from the core, for which 0 means that memory ran out.
 * @param {string} method
 * @param {number} result
 */
export function allocated(method, result) {
  if (result) return result;
  throw new RangeError(`${method}: out of memory; the wasm heap holds at most 2 GiB`);
}

/**
 * Puts doubles in the exchange, and returns their address.
 * @param {ArrayLike<number>} numbers
 * @param {number} [offset] in bytes, for a field of a struct
 */
export function passDoubles(numbers, offset = 0) {
  // For a few numbers, a loop is quicker than set().
  const { f64 } = heap;
  for (let k = 0, at = (exchange + offset) >> 3; k < numbers.length; k++) f64[at + k] = numbers[k];
  return exchange + offset;
}

/**
 * The same for 32-bit integers, signed or not.
 * @param {ArrayLike<number>} integers
 */
export function passIntegers(integers, offset = 0) {
  heap.u32.set(integers, (exchange + offset) / 4);
  return exchange + offset;
}

/**
 * @param {number} address
 * @param {number} count
 */
export function readDoubles(address, count) {
  const numbers = [];
  for (let i = 0; i < count; i++) numbers.push(heap.f64[address / 8 + i]);
  return numbers;
}

/**
 * Lends `use` a block of the heap.
 * @template T
 * @param {string} method
 * @param {number} bytes
 * @param {(address: number) => T} use
 */
export function withBlock(method, bytes, use) {
  const address = allocated(method, core.ib_exchange_block(bytes));
  try {
    return use(address);
  } finally {
    core.ib_heap_free(address);
  }
}

/**
 * Lends `use` a copy of `array` on the heap.
 * @template T
 * @param {string} method
 * @param {ArrayBufferView} array
 * @param {(address: number) => T} use
 */
export function withCopy(method, array, use) {
  const bytes = stableBytes(array);
  return withBlock(method, bytes.length, (address) => {
    heap.u8.set(bytes, address);
    return use(address);
  });
}

/**
 * The bytes of `view`, copied out if they are on the heap, where growth or a write could reach them.
 * @param {ArrayBufferView} view
 */
export function stableBytes(view) {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  return view.buffer === heap.u8.buffer ? bytes.slice() : bytes;
}

/**
 * `usedBytes` is what live objects hold. `heapBytes` is the size of the wasm memory, which never
 * shrinks.
 * @returns {{usedBytes: number, heapBytes: number}}
 */
export function memoryUsage() {
  loadCore();
  return { usedBytes: core.ib_heap_used(), heapBytes: heap.u8.length };
}
