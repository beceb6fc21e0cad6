/** Levels as bytes. docs/formats.md describes the format. */
import { checkBytes } from '../../base/check.js';
import { checksumOf } from '../../for-adapters.js';
import { bytesOfTexture } from './impostor-textures.js';

/** @import { LevelData } from './built-model.js' */
/** @import { Pause } from './pauses.js' */
/** @import { Shape } from './shapes.js' */

const MAGIC = new TextEncoder().encode('IWLV');
const VERSION = 1;
/** The header's words. The fingerprint has three. */
const [AT_VERSION, LENGTH, CHECKSUM, FINGERPRINT, CONTENTS, PACKED, HEADER_WORDS] = [
  1, 2, 3, 4, 7, 8, 12,
];
const [HEADER_BYTES, ALIGNMENT] = [4 * HEADER_WORDS, 16];

/**
 * The table of contents, which says how long each array is.
 * @typedef {object} Contents
 * @property {{vertices: number, groups: Shape['groups'], moved: boolean}[]} shapes
 * @property {({error: number, shapes: number[]} | {error: number, impostor: any})[]} levels
 */

/**
 * @param {LevelData[]} levels
 * @param {number[]} fingerprint
 */
export async function encodeLevels(levels, fingerprint) {
  const shapes = [
    ...new Set(levels.flatMap((level) => ('shapes' in level ? level.shapes : []))),
  ].filter((shape) => shape !== undefined);
  const numbers = new Map(shapes.map((shape, k) => [shape, k]));
  /** @type {Contents} */
  const contents = {
    shapes: shapes.map(({ vertices, groups, shifts }) => ({
      vertices: vertices.length,
      groups,
      moved: Boolean(shifts),
    })),
    levels: levels.map((level) =>
      'shapes' in level
        ? {
            error: level.error,
            shapes: level.shapes.map((shape) => (shape && numbers.get(shape)) ?? -1),
          }
        : {
            error: level.error,
            impostor: { ...level.impostor, textures: level.impostor.textures.length },
          },
    ),
  };
  const arrays = [
    ...shapes.flatMap(({ vertices, indices, shifts }) => [vertices, indices, shifts ?? []].flat()),
    ...levels.flatMap((level) => ('impostor' in level ? level.impostor.textures : [])),
  ];
  const stream = new Blob(/** @type {BlobPart[]} */ (arrays))
    .stream()
    .pipeThrough(new CompressionStream('deflate'));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const text = new TextEncoder().encode(JSON.stringify(contents));

  const length = ALIGNMENT * Math.ceil((HEADER_BYTES + text.length + packed.length) / ALIGNMENT);
  const bytes = new Uint8Array(length);
  const header = new Uint32Array(bytes.buffer, 0, HEADER_WORDS);
  header.set([0, VERSION, length, 0, ...fingerprint, text.length, packed.length]);
  bytes.set(MAGIC);
  bytes.set(text, HEADER_BYTES);
  bytes.set(packed, HEADER_BYTES + text.length);
  header[CHECKSUM] = checksumOf(bytes.subarray(4 * FINGERPRINT));
  return bytes;
}

/** @param {string} method */
export const alteredBytes = (method) => new RangeError(`${method}: the bytes have been altered`);

/**
 * Checks the bytes, and reads all but the compressed arrays. It keeps no view of the caller's bytes.
 * @param {string} method
 * @param {ArrayBufferLike | ArrayBufferView} given
 */
export function openLevels(method, given) {
  const { buffer, byteOffset, byteLength } = checkBytes(method, given);
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  const refuse = (/** @type {string} */ why) => new RangeError(`${method}: the bytes ${why}`);
  const header = new Uint32Array(HEADER_WORDS);
  new Uint8Array(header.buffer).set(bytes.subarray(0, HEADER_BYTES));
  if (MAGIC.some((letter, k) => k < byteLength && bytes[k] !== letter))
    throw refuse('are not from serialize() of built levels');
  if (header[AT_VERSION] > VERSION)
    throw refuse('are in a newer format than this release reads; update instancing-wasm');
  if (byteLength < Math.max(HEADER_BYTES, header[LENGTH])) throw refuse('have been cut short');
  const start = HEADER_BYTES + header[CONTENTS];
  const isSound =
    header[AT_VERSION] > 0 &&
    byteLength === header[LENGTH] &&
    byteLength === ALIGNMENT * Math.ceil((start + header[PACKED]) / ALIGNMENT) &&
    checksumOf(bytes.subarray(4 * FINGERPRINT)) === header[CHECKSUM];
  if (!isSound) throw alteredBytes(method);
  try {
    return {
      fingerprint: [...header.subarray(FINGERPRINT, CONTENTS)],
      /** @type {Contents} */
      contents: JSON.parse(new TextDecoder().decode(bytes.slice(HEADER_BYTES, start))),
      packed: bytes.slice(start, start + header[PACKED]),
    };
  } catch {
    throw alteredBytes(method);
  }
}

/**
 * Inflates exactly `length` bytes, or throws as soon as there are more.
 * @type {(packed: Uint8Array<ArrayBuffer>, length: number, pause: Pause) => Promise<Uint8Array>}
 */
async function inflate(packed, length, pause) {
  const PIECE = 1 << 14;
  let taken = 0;
  // A piece at a time, since a browser inflates each in one go.
  const pieces = new ReadableStream({
    async pull(controller) {
      await pause();
      controller.enqueue(packed.subarray(taken, (taken += PIECE)));
      if (taken >= packed.length) controller.close();
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream('deflate')).getReader();
  const bytes = new Uint8Array(length);
  let at = 0;
  for (let read; !(read = await reader.read()).done; at += read.value.length)
    bytes.set(read.value, at);
  if (at !== length) throw new RangeError('the arrays are too short');
  return bytes;
}

/**
 * @param {ReturnType<typeof openLevels>} opened whose contents have been checked against the model
 * @param {Pause} pause
 * @returns {Promise<LevelData[]>}
 */
export async function decodeLevels({ contents, packed }, pause) {
  const lengths = [
    ...contents.shapes.flatMap(({ vertices, groups, moved }) => [
      4 * vertices,
      4 * groups.reduce((sum, [count]) => sum + count, 0),
      ...(moved ? [12 * vertices] : []),
    ]),
    ...contents.levels.flatMap((level) =>
      'impostor' in level
        ? Array.from({ length: level.impostor.textures }, (_, k) => bytesOfTexture(k))
        : [],
    ),
  ];
  const bytes = await inflate(
    packed,
    lengths.reduce((a, b) => a + b, 0),
    pause,
  );
  let at = 0;
  const arrays = lengths.map((length) => bytes.slice(at, (at += length)));
  let taken = 0;
  const shapes = contents.shapes.map(({ groups, moved }) => ({
    groups,
    vertices: new Uint32Array(arrays[taken++].buffer),
    indices: new Uint32Array(arrays[taken++].buffer),
    shifts: moved ? new Float32Array(arrays[taken++].buffer) : undefined,
  }));
  return contents.levels.map((level) =>
    'impostor' in level
      ? { error: level.error, impostor: { ...level.impostor, textures: arrays.slice(taken) } }
      : { error: level.error, shapes: level.shapes.map((number) => shapes[number]) },
  );
}
