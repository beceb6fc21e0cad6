/** From three.js's InstancedMesh to a buffer, and back. */
import {
  BufferGeometry,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  Object3D,
  Quaternion,
  Vector3,
} from 'three';
import { InstanceBuffer } from '../index.js';
import { isFreeName, wrongType } from '../instances/for-adapters.js';
import { customFieldsOf } from './arguments.js';
import {
  holdsIntegers,
  holdsSignedIntegers,
  isInstanced,
  readInstanced,
} from './attribute-table.js';

/** @import { InstanceDrawing } from './instance-drawing.js' */
/** @import { Part } from './part.js' */

/** What a record with a rotation has room for. */
const MOST_CUSTOM_WORDS = 49;

const MIRROR = new Matrix4().makeScale(-1, 1, 1);

/** In radians: what a quaternion of bytes may cause. */
const MOST_SKEW = 0.02;

/** What Object3D's `copy` leaves out, though it changes the picture. */
const MORE_STATE = [
  'customDepthMaterial',
  'customDistanceMaterial',
  'onBeforeRender',
  'onAfterRender',
  'onBeforeShadow',
  'onAfterShadow',
  'morphTargetInfluences',
  'morphTargetDictionary',
];

/**
 * @template {Object3D} T
 * @param {T} target
 * @param {Object3D} source
 * @param {boolean} withChildren
 */
export function copyState(target, source, withChildren) {
  Object3D.prototype.copy.call(target, source, withChildren);
  for (const name of MORE_STATE) {
    const value = Object.hasOwn(source, name) && Reflect.get(source, name);
    if (value) Reflect.set(target, name, Array.isArray(value) ? [...value] : value);
  }
  return target;
}

/**
 * A geometry that shares another's vertex data, but has these attributes.
 * @param {BufferGeometry} geometry
 * @param {[string, any][]} attributes
 */
export function withAttributes(geometry, attributes) {
  const {
    name,
    index,
    groups,
    drawRange,
    morphAttributes,
    morphTargetsRelative,
    boundingBox,
    userData,
  } = geometry;
  return Object.assign(new BufferGeometry(), {
    name,
    index,
    morphAttributes,
    morphTargetsRelative,
    userData,
    attributes: Object.fromEntries(attributes),
    groups: structuredClone(groups),
    drawRange: { ...drawRange },
    boundingBox: boundingBox?.clone() ?? null,
  });
}

/**
 * The instanced attributes that a buffer can hold. The rest stay on the geometry, and work there.
 * @param {BufferGeometry} geometry
 */
function movableAttributes(geometry) {
  let words = 0;
  return Object.entries(/** @type {Record<string, any>} */ (geometry.attributes)).filter(
    ([name, each]) => {
      return (
        isInstanced(each) &&
        isFreeName(name) &&
        each.itemSize <= 4 &&
        !holdsSignedIntegers(each) &&
        (words += each.itemSize) <= MOST_CUSTOM_WORDS
      );
    },
  );
}

/**
 * Mends two things that real scenes have: matrices of all zeros, which hide an instance; and axes
 * that are a little off square, since a file's quaternions were rounded.
 * @param {import('three').TypedArray} matrices
 */
function tidied(matrices) {
  const [matrix, rotation, position, scale] = [
    new Matrix4(),
    new Quaternion(),
    new Vector3(),
    new Vector3(),
  ];
  const [x, y, z] = [new Vector3(), new Vector3(), new Vector3()];
  for (let at = 0; at < matrices.length; at += 16) {
    const { elements } = matrix.fromArray(matrices, at);
    if (!elements.some(Boolean)) matrices[at + 15] = 1;
    x.fromArray(elements, 0).normalize();
    y.fromArray(elements, 4).normalize();
    z.fromArray(elements, 8).normalize();
    const skew = Math.max(Math.abs(x.dot(y)), Math.abs(y.dot(z)), Math.abs(z.dot(x)));
    if (!(skew > 5e-6 && skew < MOST_SKEW && matrix.determinant())) continue;
    matrix.decompose(position, rotation, scale);
    matrix.compose(position, rotation.normalize(), scale).toArray(matrices, at);
  }
  return matrices;
}

/**
 * @param {string} method
 * @param {InstancedMesh} source
 */
export function bufferFrom(method, source) {
  if (!source?.isInstancedMesh) throw wrongType(method, 'source', 'an InstancedMesh', source);
  if (source.morphTexture)
    throw new RangeError(`${method}: the source has a morph texture, which an instance cannot`);
  const { geometry, instanceMatrix, instanceColor } = source;
  const count = Math.min(source.count, instanceMatrix.count);
  const matrix = tidied(instanceMatrix.array.slice(0, 16 * count));
  /** @type {Record<string, Float32Array | Uint32Array | typeof matrix>} */
  const columns = { matrix };
  if (instanceColor) {
    const rgba = readInstanced(instanceColor, count, new Float32Array(4 * count).fill(1), 0, 4);
    columns.color = rgba.map((value, k) => (k % 4 < 3 ? value : 1));
  }
  const moved = movableAttributes(geometry);
  /** @type {Record<string, {size: number, type: 'uint32' | 'float32'}>} */
  const attributes = {};
  for (const [name, each] of moved) {
    const integers = holdsIntegers(each);
    attributes[name] = { size: each.itemSize, type: integers ? 'uint32' : 'float32' };
    columns[name] = readInstanced(
      each,
      count,
      new (integers ? Uint32Array : Float32Array)(count * each.itemSize),
    );
  }

  const instances = new InstanceBuffer({ capacity: count, rotation: true, attributes });
  try {
    instances.addColumns(columns);
  } catch (error) {
    instances.dispose();
    throw new RangeError(/** @type {Error} */ (error).message.replace(/^[\w.]+/, method), {
      cause: error,
    });
  }
  const kept = Object.entries(geometry.attributes).filter(([name]) => !(name in attributes));
  return { instances, geometry: moved.length ? withAttributes(geometry, kept) : geometry };
}

/**
 * The indices of the instances that a part is drawn for.
 * @param {InstanceDrawing} drawing
 * @param {Part} part
 */
function shownIndices({ instances, settings }, { kind }) {
  const indices = [];
  for (let i = 0; i < instances.count; i++) {
    if (
      instances.getLayers(i) & settings.layerMask &&
      (kind === undefined || instances.getKind(i) === kind)
    )
      indices.push(i);
  }
  return indices;
}

/**
 * @param {InstanceDrawing} drawing
 * @param {Part} part in its rest pose
 */
export function instancedMeshOf(drawing, part) {
  const { instances } = drawing;
  const indices = shownIndices(drawing, part);
  /** @type {(values: any, size: number, taken?: number) => InstancedBufferAttribute} */
  const gather = (values, size, taken = size) => {
    const array = new values.constructor(indices.length * taken);
    indices.forEach((index, i) =>
      array.set(values.subarray(index * size, index * size + taken), i * taken),
    );
    return new InstancedBufferAttribute(array, taken);
  };

  const { geometry: original, material, morphTargetInfluences } = part.appearance;
  const shape = part.pose?.restGeometry(original) ?? original;
  const own = Object.entries(/** @type {Record<string, any>} */ (shape.attributes));
  /** @type {[string, InstancedBufferAttribute][]} */
  const instanced = customFieldsOf(instances).map(({ name, size }) => [
    name,
    gather(instances.getColumn(name), size),
  ]);
  for (const [name, each] of own.filter(([, attribute]) => isInstanced(attribute))) {
    const Type = holdsIntegers(each) ? each.array.constructor : Float32Array;
    const values = readInstanced(each, instances.count, new Type(instances.count * each.itemSize));
    instanced.push([name, Object.assign(gather(values, each.itemSize), { gpuType: each.gpuType })]);
  }

  const mesh = new InstancedMesh(
    instanced.length ? withAttributes(shape, [...own, ...instanced]) : shape,
    material,
    indices.length,
  );
  mesh.instanceMatrix = gather(instances.getColumn('matrix'), 16);
  const mirrored = part.pose && part.pose.matrix.determinant() < 0;
  for (let i = 0, matrix = new Matrix4(); part.pose && i < mesh.count; i++) {
    mesh.getMatrixAt(i, matrix);
    matrix.multiply(part.pose.matrix);
    mesh.setMatrixAt(i, mirrored ? matrix.premultiply(MIRROR) : matrix);
  }
  // three.js turns the faces of a mirrored object, but not those of a mirrored instance.
  if (mirrored) mesh.applyMatrix4(MIRROR);
  const colors = gather(instances.getColumn('color'), 4, 3);
  if (colors.array.some((value) => value !== 1)) mesh.instanceColor = colors;
  if (shape.morphAttributes.position) mesh.morphTargetInfluences = morphTargetInfluences?.slice();
  return mesh;
}

/**
 * The JSON of a plain object that takes the place of one of ours.
 * @param {Object3D} plain
 * @param {Object3D} source
 * @param {any} meta
 */
export function jsonOf(plain, source, meta) {
  const children = [...plain.children, ...source.children];
  return Object.assign(copyState(plain, source, false), { uuid: source.uuid, children }).toJSON(
    meta,
  );
}
