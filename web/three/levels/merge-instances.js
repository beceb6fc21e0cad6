/** Turns each InstancedMesh in a model into one plain mesh, whose leaves or stones can then be thinned. */
import { BufferAttribute, BufferGeometry, Color, Matrix3, Matrix4, Vector3 } from 'three';
import { remember } from '../../base/remember.js';
import { copyModel } from '../animation/copy-tree.js';
import { isInstanced } from '../drawing/attribute-table.js';
import { rangesOf } from '../drawing/geometry-ranges.js';
import { OWN_LISTENERS } from '../internals/proxy-material.js';
import { checkDrawable } from '../models/drawn-nodes.js';
import { inSlices } from './pauses.js';
import { gather } from './shapes.js';

/** @import { InstancedMesh, Material, Object3D } from 'three' */
/** @import { Pause } from './pauses.js' */

const MOST_VERTICES = 2 ** 24;
/** What a material with vertex colours does not take from its original. */
const UNSHARED = ['uuid', 'vertexColors', ...Object.keys(OWN_LISTENERS)];

/**
 * An attribute in which each instance has its own values for the geometry's vertices.
 * @param {InstancedMesh} mesh
 * @param {any} own the geometry's attribute; white if there is none
 * @param {(instance: number) => (value: Vector3) => void} changeFor
 * @param {Pause} pause
 */
async function changedByInstance({ geometry, count }, own, changeFor, pause) {
  const [each, size] = [geometry.attributes.position.count, own?.itemSize ?? 3];
  const merged = new BufferAttribute(new Float32Array(count * each * size), size);
  const value = new Vector3();
  let change = changeFor(0);
  await inSlices(merged.count, pause, (start, end) => {
    for (let k = start; k < end; k++) {
      if (k % each === 0) change = changeFor(k / each);
      change(own ? value.fromBufferAttribute(own, k % each) : value.setScalar(1));
      merged.setXYZ(k, value.x, value.y, value.z);
      if (size > 3) merged.setW(k, own.getW(k % each));
    }
  });
  return merged;
}

/** @type {(mesh: InstancedMesh, pause: Pause) => Promise<BufferGeometry>} */
async function mergedGeometryOf(mesh, pause) {
  const { geometry: source, count, material } = mesh;
  const { index, attributes } = source;
  const each = attributes.position.count;
  const [matrix, turn, color] = [new Matrix4(), new Matrix3(), new Color()];
  /** @type {Record<string, (instance: number) => (value: Vector3) => void>} */
  const changes = {
    position: (k) => (mesh.getMatrixAt(k, matrix), (value) => value.applyMatrix4(matrix)),
    tangent: (k) => (mesh.getMatrixAt(k, matrix), (value) => value.transformDirection(matrix)),
    normal(k) {
      mesh.getMatrixAt(k, matrix);
      turn.getNormalMatrix(matrix);
      return (value) => value.applyNormalMatrix(turn);
    },
  };
  const geometry = Object.assign(new BufferGeometry(), { name: source.name });
  for (const [name, own] of Object.entries(/** @type {Record<string, any>} */ (attributes))) {
    const perValue = each * (own.data ?? own).meshPerAttribute;
    const sources = () =>
      new Uint32Array(count * each).map((_, k) => (isInstanced(own) ? k / perValue : k % each));
    geometry.setAttribute(
      name,
      await (Object.hasOwn(changes, name)
        ? changedByInstance(mesh, own, changes[name], pause)
        : gather(own, sources(), pause)),
    );
  }
  if (mesh.instanceColor) {
    const own = [material].flat().some((one) => one?.vertexColors) ? attributes.color : undefined;
    /** @type {(typeof changes)[string]} */
    const tinted = (k) => {
      mesh.getColorAt(k, color);
      return (value) => value.set(value.x * color.r, value.y * color.g, value.z * color.b);
    };
    geometry.setAttribute('color', await changedByInstance(mesh, own, tinted, pause));
  }

  const ranges = rangesOf(source, material);
  const indices = new Uint32Array(count * ranges.reduce((sum, range) => sum + range.count, 0));
  let at = 0;
  for (const range of ranges) {
    const corners = range.count - (range.count % 3);
    geometry.addGroup(at, count * corners, range.slot);
    await inSlices(count * corners, pause, (start, end) => {
      for (let k = start; k < end; k++) {
        const corner = range.start + (k % corners);
        indices[at++] = Math.floor(k / corners) * each + (index ? index.getX(corner) : corner);
      }
    });
  }
  return geometry.setIndex(new BufferAttribute(indices.subarray(0, at), 1));
}

/**
 * A material that follows another, but shows vertex colours.
 * @param {any} material
 * @returns {Material}
 */
function withVertexColors(material) {
  const copy = Object.assign(material.clone(), { vertexColors: true });
  for (const name of Object.keys(material).filter((each) => !UNSHARED.includes(each))) {
    Object.defineProperty(copy, name, {
      get: () => material[name],
      set(value) {
        material[name] = value;
      },
      enumerable: true,
      configurable: true,
    });
  }
  return copy;
}

/**
 * The model itself, if it shows no InstancedMesh; or else a copy, and the geometries and materials made for that.
 * @param {string} method
 * @param {Object3D} model
 * @param {string[]} optional nodes that may show though they are hidden
 * @param {Pause} pause
 */
export async function withInstancesMerged(method, model, optional, pause) {
  /** @type {(node: any) => any[]} */
  const shownUnder = (node) =>
    node.visible || optional.includes(node.name)
      ? [node, ...node.children.flatMap(shownUnder)]
      : [];
  const shown = shownUnder(model);
  const instanced = shown.filter((node) => node.isInstancedMesh);
  if (!instanced.length) return { source: model, made: [] };
  // The copy of a sprite or the like would be a mere group.
  for (const node of shown) if (!node.isInstancedMesh) checkDrawable(method, node);
  const copies = copyModel(method, model);
  /** @type {BufferGeometry[]} */
  const geometries = [];
  /** @type {Map<Material, Material>} */
  const colored = new Map();
  for (const mesh of instanced) {
    const { geometry, count, material, name } = mesh;
    if (!geometry.attributes.position) continue;
    if (
      geometry.morphAttributes.position ||
      count * geometry.attributes.position.count > MOST_VERTICES
    ) {
      throw new RangeError(
        `${method}: the InstancedMesh "${name}" must have no morph targets, and at most ${MOST_VERTICES} vertices in all its instances`,
      );
    }
    const copy = copies.get(mesh);
    geometries.push((copy.geometry = await mergedGeometryOf(mesh, pause)));
    if (!mesh.instanceColor) continue;
    const own = [material].flat().map((each) => each && remember(colored, each, withVertexColors));
    copy.material = Array.isArray(material) ? own : own[0];
  }
  return {
    source: /** @type {Object3D} */ (copies.get(model)),
    made: [...geometries, ...colored.values()],
  };
}
