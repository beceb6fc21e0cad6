import { Group } from 'three';
import { bufferFrom, mayMoveVertices } from '../compat/from-instanced-mesh.js';
import { MeshLevels } from '../drawing/mesh-levels.js';
import { checkGeometry, checkMaterial, checkMeshArguments } from './arguments.js';
import { copyState, instancedMeshMaker, jsonOf } from './export.js';
import { arraysOf, contentOf } from './instanced-object.js';
import { checkAlive, drawingOf, entryClassOf } from './scene-object.js';
import { TypedObject } from './typed-object.js';

/** @import { BufferGeometry, InstancedMesh, Material, Mesh, Object3D } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { MeshOptions } from './arguments.js' */

const NAME = 'InstanceBufferMesh';

/** Not private fields, because Mesh's constructor assigns both before those exist. */
const GEOMETRY = Symbol('geometry');
const MATERIAL = Symbol('material');

/** @param {string} member */
const noMorphWeights = (member) =>
  new TypeError(
    `${NAME}.${member}: instances have no morph weights of their own; set morphTargetInfluences for all, or play clips with an InstanceBufferModel`,
  );

/** @param {InstanceBufferMesh} mesh */
function plainMeshOf(mesh) {
  const content = contentOf(mesh);
  return instancedMeshMaker(content)(content.parts.partsOf(0)[0]);
}

/**
 * @template {BufferGeometry} [TGeometry=BufferGeometry]
 * @template {Material | Material[]} [TMaterial=Material | Material[]]
 * @extends {TypedObject<TGeometry, TMaterial>}
 */
export class InstanceBufferMesh extends TypedObject {
  #levels;

  /**
   * @param {InstanceBuffer} instances
   * @param {TGeometry} [geometry]
   * @param {TMaterial} [material]
   * @param {MeshOptions} [options]
   */
  constructor(instances, geometry, material, options = {}) {
    const appearance = { geometry, material };
    const { levels, ...checked } = checkMeshArguments(
      `new ${NAME}`,
      instances,
      appearance,
      options,
    );
    super(geometry, material, {
      ...checked,
      name: NAME,
      makeParts: (owner) => new MeshLevels(owner, levels),
    });
    this.#levels = levels;
  }

  /**
   * A new mesh and buffer that look as an InstancedMesh does. That one is not changed.
   * @template {BufferGeometry} TGeometry
   * @template {Material | Material[]} TMaterial
   * @param {InstancedMesh<TGeometry, TMaterial>} source
   * @param {MeshOptions} [options]
   * @returns {InstanceBufferMesh<TGeometry, TMaterial>}
   */
  static from(source, options = {}) {
    const { instances, geometry, moved } = bufferFrom(`${NAME}.from`, source);
    try {
      const own = /** @type {TGeometry} */ (geometry);
      const mesh = copyState(new this(instances, own, source.material, options), source, true);
      // Mostly it is off only because an InstancedMesh's bounds go stale, and ours do not.
      const materials = [
        source.material,
        source.customDepthMaterial ?? [],
        source.customDistanceMaterial ?? [],
      ].flat();
      mesh.frustumCulled ||= !materials.some(mayMoveVertices);
      if (moved.length || source.count < source.instanceMatrix.count)
        arraysOf(mesh).continueFrom(source, moved, geometry);
      return mesh;
    } catch (error) {
      instances.dispose();
      throw error;
    }
  }

  /** @returns {TypedObject<TGeometry, TMaterial>['geometry']} */
  get geometry() {
    return /** @type {any} */ (this)[GEOMETRY];
  }

  set geometry(geometry) {
    if (#levels in this) checkGeometry(`${NAME}.geometry`, 'geometry', geometry, this.instances);
    Reflect.set(this, GEOMETRY, geometry);
  }

  /** @returns {TypedObject<TGeometry, TMaterial>['material']} */
  get material() {
    return /** @type {any} */ (this)[MATERIAL];
  }

  set material(material) {
    Reflect.set(this, MATERIAL, checkMaterial(`${NAME}.material`, 'material', material));
  }

  // With these three it has every member of an InstancedMesh, and so passes for one in TypeScript.

  /** Always null. */
  get previousMorphTexture() {
    return null;
  }

  /**
   * Always throws.
   * @param {number} _index
   * @param {Mesh} _object
   * @returns {never}
   */
  getMorphAt(_index, _object) {
    throw noMorphWeights('getMorphAt');
  }

  /**
   * Always throws.
   * @param {number} _index
   * @param {Mesh} _object
   * @returns {never}
   */
  setMorphAt(_index, _object) {
    throw noMorphWeights('setMorphAt');
  }

  /** A plain InstancedMesh of the instances that its `layerMask` sees, at the nearest level. */
  toInstancedMesh() {
    checkAlive(this, 'toInstancedMesh');
    return copyState(plainMeshOf(this), this, true);
  }

  /**
   * It loads as `toInstancedMesh()`.
   * @param {any} [meta]
   * @returns {any}
   */
  toJSON(meta) {
    return jsonOf(drawingOf(this).alive ? plainMeshOf(this) : new Group(), this, meta);
  }

  /**
   * Another mesh over the same buffer, geometry and materials.
   * @returns {this}
   */
  clone(recursive = true) {
    checkAlive(this, 'clone');
    const { instances, perInstance } = contentOf(this);
    const options = { lod: this.#levels, perInstance };
    const mesh = Object.assign(new (entryClassOf(this))(instances, undefined, undefined, options), {
      geometry: this.geometry,
      material: this.material,
    });
    mesh.morphTargetInfluences = this.morphTargetInfluences?.slice();
    mesh.morphTargetDictionary = this.morphTargetDictionary;
    return mesh.copy(/** @type {Object3D} */ (this), recursive);
  }
}
