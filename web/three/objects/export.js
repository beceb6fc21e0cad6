/** Turns our objects into plain InstancedMeshes. */
import { DataTexture, InstancedBufferAttribute, InstancedMesh, Matrix4, Object3D } from 'three';
import { remember } from '../../base/remember.js';
import { holdsIntegers, isInstanced, readInstanced } from '../drawing/attribute-table.js';
import { withAttributes } from '../drawing/proxy-geometry.js';
import { customFieldsOf } from '../drawing/custom-fields.js';

/** @import { Material } from 'three' */
/** @import { BufferDrawing } from '../drawing/buffer-drawing.js' */
/** @import { Part } from '../drawing/part.js' */

const MIRROR = new Matrix4().makeScale(-1, 1, 1);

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
    const value = Reflect.get(source, name);
    if (value && value !== Reflect.get(Object3D.prototype, name))
      Reflect.set(target, name, Array.isArray(value) ? [...value] : value);
  }
  return target;
}

/**
 * The indices of the instances that a mask sees, by kind; or all under `undefined`.
 * @param {BufferDrawing} drawing
 */
export function shownIndices(drawing) {
  drawing.follow();
  const { instances, settings, limit } = drawing;
  const { byKind } = drawing.meshes();
  /** @type {Map<number | undefined, number[]>} */
  const shown = new Map();
  for (let i = 0; i < Math.min(instances.count, limit); i++) {
    if (instances.getLayers(i) & settings.layerMask)
      remember(shown, byKind ? instances.getKind(i) : undefined, () => []).push(i);
  }
  return shown;
}

/**
 * Returns a maker of an InstancedMesh for any part, in its rest pose. It reads the buffer only once.
 * @param {BufferDrawing} drawing
 * @returns {(part: Part, material?: Material | Material[]) => InstancedMesh}
 */
export function instancedMeshMaker(drawing, shown = shownIndices(drawing)) {
  const { instances } = drawing;
  const names = ['matrix', 'color', ...customFieldsOf(instances).map(({ name }) => name)];
  const columns = Object.fromEntries(names.map((name) => [name, instances.getColumn(name)]));
  return (part, material = part.appearance.material) => {
    const [all, needs] = [shown.get(part.kind) ?? [], part.pose?.needs];
    const indices = needs ? all.filter((index) => !(~columns.parts[index] & needs)) : all;
    return instancedMeshOf({ instances, columns }, indices, part, material);
  };
}

/**
 * @param {{instances: BufferDrawing['instances'], columns: Record<string, ArrayLike<number>>}} buffer
 * @param {number[]} indices
 * @param {Part} part
 * @param {Material | Material[]} material
 */
function instancedMeshOf({ instances, columns }, indices, part, material) {
  /** @type {(values: any, size: number, taken?: number) => InstancedBufferAttribute} */
  const gather = (values, size, taken = size) => {
    const array = new values.constructor(indices.length * taken);
    indices.forEach((index, i) =>
      array.set(values.subarray(index * size, index * size + taken), i * taken),
    );
    return new InstancedBufferAttribute(array, taken);
  };

  const { geometry: original, morphTargetInfluences } = part.appearance;
  const shape = part.pose?.restGeometry(original) ?? original;
  const own = Object.entries(/** @type {Record<string, any>} */ (shape.attributes));
  /** @type {[string, InstancedBufferAttribute][]} */
  const instanced = customFieldsOf(instances).map(({ name, size }) => [
    name,
    gather(columns[name], size),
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
  mesh.instanceMatrix = gather(columns.matrix, 16);
  const mirrored = part.pose && part.pose.matrix.determinant() < 0;
  for (let i = 0, matrix = new Matrix4(); part.pose && i < mesh.count; i++) {
    mesh.getMatrixAt(i, matrix);
    matrix.multiply(part.pose.matrix);
    mesh.setMatrixAt(i, mirrored ? matrix.premultiply(MIRROR) : matrix);
  }
  // three.js turns the faces of a mirrored object, but not those of a mirrored instance.
  if (mirrored) mesh.applyMatrix4(MIRROR);
  const colors = gather(columns.color, 4, 3);
  const tinted = [material].flat().some((each) => part.isTinted(each));
  if (tinted && colors.array.some((value) => value !== 1)) mesh.instanceColor = colors;
  if (shape.morphAttributes.position) mesh.morphTargetInfluences = morphTargetInfluences?.slice();
  const { morphTexture } = part.appearance;
  if (morphTexture) {
    const { data, width } = morphTexture.image;
    mesh.morphTexture = Object.assign(
      new DataTexture(
        gather(data, width).array,
        width,
        indices.length,
        morphTexture.format,
        morphTexture.type,
      ),
      { needsUpdate: true },
    );
  }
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
