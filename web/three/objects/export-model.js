/** Turns a model into plain three.js objects. */
import { Color, Group, Line, LineLoop, LineSegments, Matrix4, Mesh, Points } from 'three';
import { remember } from '../../base/remember.js';
import { primitiveOf } from '../drawing/part.js';
import { placeBy } from '../models/plain-children.js';
import { instancedMeshMaker, shownIndices } from './export.js';

/** @import { Material, Object3D } from 'three' */
/** @import { BufferDrawing } from '../drawing/buffer-drawing.js' */
/** @import { Part } from '../drawing/part.js' */
/** @import { Catalog } from '../models/catalog.js' */

/** @type {(new (geometry: any, material: any) => Mesh | Line | Points)[]} as `primitiveOf` numbers them */
const CLASSES = [Mesh, Points, LineSegments, LineLoop, Line];

/**
 * @template {Object3D} T
 * @param {T} object
 * @param {Object3D} source
 */
const namedLike = (object, { name, userData }) =>
  Object.assign(object, { name, userData: { ...userData } });

/**
 * @template {Object3D} T
 * @param {T} object
 * @param {Part} part
 * @param {Object3D} owner
 */
function drawnLike(object, { appearance, ownLayers }, owner) {
  if (ownLayers) object.layers.mask = ownLayers.mask;
  return Object.assign(object, {
    castShadow: !appearance.neverCasts && (appearance.castShadow || owner.castShadow),
    receiveShadow: appearance.receiveShadow || owner.receiveShadow,
    renderOrder: owner.renderOrder || (appearance.renderOrder ?? 0),
  });
}

/**
 * An InstancedMesh for each mesh of each kind.
 * @param {BufferDrawing} drawing
 */
export function instancedMeshesOf(drawing) {
  const group = new Group();
  if (!drawing.alive) return group;
  const catalog = /** @type {Catalog} */ (drawing.parts);
  const shown = shownIndices(drawing);
  const instancedMeshOf = instancedMeshMaker(drawing, shown);
  for (const part of catalog.allParts()) {
    if (!part.pickable || !part.node?.isMesh) continue;
    const mesh = drawnLike(instancedMeshOf(part, drawing.swappedMaterial), part, drawing.owner);
    if (!mesh.count) continue;
    // It goes by the first that it shows. What is one mesh's own data is no other's.
    const nodes = new Set(shown.get(part.kind)?.map((index) => catalog.nodeOf(index, part)));
    const [{ name, userData }] = /** @type {Set<Object3D>} */ (nodes);
    group.add(
      namedLike(mesh, /** @type {Object3D} */ ({ name, userData: nodes.size > 1 ? {} : userData })),
    );
  }
  return group;
}

/** Returns a function that gives a material with an instance's colour worked in. Equal ones are shared. */
function tinter() {
  /** @type {Map<string, Material>} */
  const tinted = new Map();
  return (/** @type {any} */ material, /** @type {number[]} */ [r, g, b, a]) => {
    if (!material || (r === 1 && g === 1 && b === 1 && a === 1)) return material;
    return remember(tinted, `${material.uuid} ${[r, g, b, a]}`, () => {
      const copy = Object.assign(material.clone(), { opacity: material.opacity * a });
      copy.color?.multiply(new Color(r, g, b));
      return copy;
    });
  };
}

/**
 * A plain object for each instance that is shown: a mesh, or a group if its kind has several.
 * @param {BufferDrawing} drawing
 */
export function plainObjectsOf(drawing) {
  const { instances, owner, player, swappedMaterial } = drawing;
  const catalog = /** @type {Catalog} */ (drawing.parts);
  const [scene, tint, colors] = [new Group(), tinter(), instances.getColumn('color')];
  /** @type {Map<Part, import('three').BufferGeometry>} */
  const geometries = new Map();
  for (const index of new Uint32Array([...shownIndices(drawing).values()].flat()).sort()) {
    const [r, g, b, a] = colors.subarray(4 * index, 4 * index + 4);
    const parts = catalog
      .partsOf(instances.getKind(index))
      .filter((part) => part.pickable && !player?.hides(index, part));
    const placed = instances.getMatrix(index, new Matrix4());
    const objects = parts.map((part) => {
      const { appearance, pose } = part;
      const node = /** @type {Object3D} */ (catalog.nodeOf(index, part));
      const given = swappedMaterial ?? appearance.material;
      const materials = [given]
        .flat()
        .map((each) => tint(each, each && part.isTinted(each) ? [r, g, b, a] : [1, 1, 1, a]));
      const geometry = remember(
        geometries,
        part,
        () => pose?.restGeometry(appearance.geometry) ?? appearance.geometry,
      );
      const object = new CLASSES[primitiveOf(part.node ?? node)](
        geometry,
        Array.isArray(given) ? materials : materials[0],
      );
      if (object.morphTargetInfluences)
        object.morphTargetInfluences = appearance.morphTargetInfluences?.slice();
      const matrix = (parts.length > 1 ? new Matrix4() : placed).multiply(
        pose?.matrix ?? new Matrix4(),
      );
      return placeBy(namedLike(drawnLike(object, part, owner), node), matrix);
    });
    if (objects.length)
      scene.add(objects.length > 1 ? placeBy(new Group().add(...objects), placed) : objects[0]);
  }
  return scene;
}
