/**
 * A GPU pays for each instance, however small. So a small geometry is copied several times over, and one of the
 * GPU's instances draws all the copies. shading/locate.js finds each copy's record from the number of its vertex.
 */
import { BufferAttribute, InterleavedBuffer, InterleavedBufferAttribute } from 'three';
import { isInstanced } from './attribute-table.js';

/** @import { BufferGeometry } from 'three' */

/** Beyond these, an instance costs little beside its own triangles: in software, 48 of them gain a sixth and 96 nothing. */
const [MOST_VERTICES, MOST_INDICES] = [64, 96];
/** All the copies of a geometry have at most so many vertices. */
export const PACKED_VERTICES = 512;
export const MOST_COPIES = 64;

/** @param {BufferGeometry} geometry */
export function hasMorphs({ morphAttributes }) {
  for (const name in morphAttributes) if (Reflect.get(morphAttributes, name)?.length) return true;
  return false;
}

/**
 * Whether a geometry's triangles are worth packing, and can be.
 * @param {BufferGeometry} geometry
 */
export function isSmall(geometry) {
  const { attributes, index } = geometry;
  const count = attributes.position?.count;
  return (
    count > 0 &&
    count <= MOST_VERTICES &&
    (!index || (index.count <= MOST_INDICES && Boolean(index.array))) &&
    !isInstanced(attributes.position) &&
    !hasMorphs(geometry) &&
    Object.values(attributes).every((/** @type {any} */ each) => each.array)
  );
}

/** @param {number} most at least 1 */
export const powerOfTwoUpTo = (most) => 1 << (31 - Math.clz32(most));

/**
 * An empty attribute of another's type. Metal makes a second copy of one whose stride is no multiple of four bytes.
 * @param {any} example
 * @param {number} count
 * @returns {any}
 */
export function attributeLike(example, count) {
  const { array, itemSize, normalized, gpuType } = example;
  // Only its own class can read half floats.
  if (example.isFloat16BufferAttribute)
    return new example.constructor(new Uint16Array(count * itemSize), itemSize, normalized);
  // WebGPURenderer has no format for a padded scalar, and itself widens plain integers.
  const pads = itemSize > 1 && (normalized || example.data);
  const stride = pads
    ? (4 * Math.ceil((itemSize * array.BYTES_PER_ELEMENT) / 4)) / array.BYTES_PER_ELEMENT
    : itemSize;
  const values = new array.constructor(count * stride);
  const attribute =
    stride === itemSize
      ? new BufferAttribute(values, itemSize, normalized)
      : new InterleavedBufferAttribute(
          new InterleavedBuffer(values, stride),
          itemSize,
          0,
          normalized,
        );
  return gpuType ? Object.assign(attribute, { gpuType }) : attribute;
}

/** @param {any} attribute */
export const strideOf = ({ data, itemSize }) => (data ? (data.stride ?? data.itemSize) : itemSize);

/**
 * Copies the numbers as they are stored, whether or not either attribute is interleaved.
 * @param {any} from
 * @param {any} to
 * @param {{firstVertex: number, vertices: number, copies: number}} place
 */
export function copyVertices(from, to, { firstVertex, vertices, copies }) {
  const [{ array, itemSize, offset = 0 }, target] = [from, to.array];
  const [fromStride, stride] = [strideOf(from), strideOf(to)];
  const [start, count] = [firstVertex * stride, Math.min(from.count, vertices)];
  if (fromStride === stride && array.length === count * stride && !offset) target.set(array, start);
  else
    for (let vertex = 0; vertex < count; vertex++)
      for (let k = 0; k < itemSize; k++)
        target[start + vertex * stride + k] = array[vertex * fromStride + offset + k];
  for (let copy = 1, length = vertices * stride; copy < copies; copy++)
    target.copyWithin(start + copy * length, start, start + length);
}

/**
 * Writes some of a geometry's indices once for each copy. WebGL has no base vertex, so that is added to them.
 * @param {ArrayLike<number> | undefined} from
 * @param {import('three').TypedArray} to
 * @param {{firstVertex: number, vertices: number, copies: number, firstIndex: number, start: number, count: number}} place
 *   with several copies, `firstVertex` is a multiple of `vertices`
 */
export function copyIndices(from, to, { firstVertex, vertices, copies, firstIndex, start, count }) {
  for (let copy = 0, at = firstIndex; copy < copies; copy++) {
    // A shader takes a vertex's number over `vertices`, modulo `copies`, for its copy.
    const base = firstVertex + vertices * ((copy - firstVertex / vertices) & (copies - 1));
    for (let k = start; k < start + count; k++) to[at++] = base + (from ? from[k] : k);
  }
}
