import {
  EXCHANGE_BYTES,
  IB_ALTERED,
  IB_CUT_SHORT,
  IB_FOREIGN_BYTES,
  IB_NEWER_FORMAT,
  IB_NOT_FOUND,
  IB_OK,
  IB_OUT_OF_MEMORY,
} from '../generated/boundary.js';
import { coreWasm } from '../generated/wasm.js';
import { compile } from './compile.js';

/** @import { EmbeddedWasm } from './compile.js' */
/** @import { Core } from '../generated/boundary.js' */

const PAGE_BYTES = 65536;
const MAX_PAGES = 32768;

/**
 * The functions of the C core, once `loadCore()` has run. Those of a part come with `loadPart`.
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

/** The address of a small area of the heap, for the arguments and results of one call at a time. */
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

/** The bytes that the core is reading or writing, during a call that takes a reader or a writer. */
export const stream = { bytes: /** @type {Uint8Array} */ (new Uint8Array(0)) };

/** What src/host/streams.c imports. None may throw, since that would not unwind the core's stack. */
const HOST_STREAMS = {
  /** @type {(user: number, offset: number, to: number, count: number) => void} */
  readBytes: (_, offset, to, count) =>
    heap.u8.set(stream.bytes.subarray(offset >>> 0, (offset >>> 0) + count), to),
  /** @type {(user: number, offset: number, from: number, count: number) => void} */
  writeBytes: (_, offset, from, count) =>
    stream.bytes.set(heap.u8.subarray(from, from + count), offset >>> 0),
  /** @type {(user: number, length: number) => boolean} */
  openBytes(_, length) {
    try {
      return Boolean((stream.bytes = new Uint8Array(length >>> 0)));
    } catch {
      return false;
    }
  },
};

export function loadCore() {
  if (core) return;
  const module = compile(coreWasm);
  const imports = { env: { emscripten_notify_memory_growth: afterGrowth }, host: HOST_STREAMS };
  /** @type {any} */
  const exports = new WebAssembly.Instance(module, imports).exports;
  memory = exports.memory;
  exports._initialize();
  refreshViews();
  exchange = exports.ib_exchange();
  exports.ib_seed_ids(Math.random() * 2 ** 32);
  core = exports;
}

/** @type {Set<EmbeddedWasm>} */
const loadedParts = new Set();

/**
 * Adds the functions that only some classes need. tools/split.js says which they are.
 * @param {EmbeddedWasm} part
 */
export function loadPart(part) {
  if (loadedParts.has(part)) return;
  loadCore();
  const { exports } = new WebAssembly.Instance(compile(part), { core: /** @type {any} */ (core) });
  // One object with all the functions would be too large for V8's quick lookups.
  core = Object.assign(Object.create(core), exports);
  loadedParts.add(part);
}

/** @type {Record<number, string>} */
const FAULTS = {
  [IB_OUT_OF_MEMORY]: 'out of memory; the wasm heap holds at most 2 GiB',
  [IB_FOREIGN_BYTES]:
    'the bytes are not from serialize() of this class; those from toBytes() need fromBytes()',
  [IB_NEWER_FORMAT]:
    'the bytes are in a newer format than this release reads; update instancing-wasm',
  [IB_CUT_SHORT]: 'the bytes have been cut short',
  [IB_ALTERED]: 'the bytes have been altered',
};

/** @type {(method: string, status: number) => RangeError} */
export const errorOf = (method, status) =>
  new RangeError(`${method}: ${FAULTS[status] ?? 'an argument is out of range'}`);

/**
 * Throws if a call of the public C API has failed. Returns false if it found nothing.
 * @param {string} method
 * @param {number} status
 */
export function checkStatus(method, status) {
  if (status === IB_OK || status === IB_NOT_FOUND) return status === IB_OK;
  throw errorOf(method, status);
}

/**
 * Passes on a pointer or a flag from the core, for which 0 means that memory ran out.
 * @param {string} method
 * @param {number} result
 */
export function allocated(method, result) {
  if (result) return result;
  throw errorOf(method, IB_OUT_OF_MEMORY);
}

/**
 * The 32-bit integer or pointer at an address.
 * @param {number} address
 */
export const wordAt = (address) => heap.u32[address >>> 2];

/**
 * Calls a constructor of the C API, whose last argument is where the new object's address goes.
 * @param {string} method
 * @param {(out: number) => number} make
 */
export function construct(method, make) {
  const out = exchange + EXCHANGE_BYTES - 4;
  checkStatus(method, make(out));
  return wordAt(out);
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
