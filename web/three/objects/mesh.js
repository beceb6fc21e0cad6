import { Group } from 'three';
import { bufferFrom, mayMoveVertices } from '../compat/from-instanced-mesh.js';
import { checkGeometry } from '../drawing/custom-fields.js';
import { Part } from '../drawing/part.js';
import { SeparateParts } from '../drawing/separate-parts.js';
import { checkMaterial, checkMeshArguments } from './arguments.js';
import { copyState, instancedMeshMaker, jsonOf } from './export.js';
import { arraysOf, bufferDrawingOf, InstancedObject } from './instanced-object.js';
import { drawingOf, entryClassOf } from './scene-object.js';

/** @import { BufferGeometry, InstancedMesh, Material, Mesh, Object3D } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { MeshLevel, MeshOptions } from './arguments.js' */

const NAME = 'InstanceBufferMesh';

/** Not private fields, because Mesh's constructor assigns both before those exist. */
const GEOMETRY = Symbol('geometry');
const MATERIAL = Symbol('material');

/** @param {string} member */
const noMorphWeights = (member) =>
  new TypeError(
    `${NAME}.${member}: instances have no morph weights of their own; set morphTargetInfluences for all, or play clips with an InstanceBufferModel`,
  );

/**
 * The mesh itself, and then each further level.
 * @param {Mesh} owner
 * @param {MeshLevel[]} levels
 */
function partsOf(owner, levels) {
  const further = levels.map(({ geometry, material }) => ({
    geometry,
    get material() {
      return material ?? owner.material;
    },
    get morphTargetInfluences() {
      return owner.morphTargetInfluences;
    },
  }));
  return new SeparateParts().setParts(
    [owner, ...further].map((each, level) => new Part(each, { level })),
  );
}

/** @param {Object3D} mesh */
function plainMeshOf(mesh) {
  const drawing = bufferDrawingOf(mesh);
  return instancedMeshMaker(drawing)(drawing.parts.partsOf(0)[0]);
}

/**
 * @template {BufferGeometry} [TGeometry=BufferGeometry]
 * @template {Material | Material[]} [TMaterial=Material | Material[]]
 * @extends {InstancedObject<TGeometry, TMaterial>}
 */
export class InstanceBufferMesh extends InstancedObject {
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
    super(geometry, material, NAME, checked, (owner) => partsOf(owner, levels));
    this.#levels = levels;
  }

  /**
   * A new mesh and buffer that look as an InstancedMesh does. The source is not changed.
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
        arraysOf(bufferDrawingOf(mesh)).continueFrom(source, moved, geometry);
      return mesh;
    } catch (error) {
      instances.dispose();
      throw error;
    }
  }

  /**
   * @internal Mesh declares it.
   * @returns {TGeometry}
   */
  // @ts-expect-error A field of Mesh becomes an accessor.
  get geometry() {
    return /** @type {any} */ (this)[GEOMETRY];
  }

  set geometry(geometry) {
    if (#levels in this) checkGeometry(`${NAME}.geometry`, 'geometry', geometry, this.instances);
    Reflect.set(this, GEOMETRY, geometry);
  }

  /**
   * @internal Mesh declares it.
   * @returns {TMaterial}
   */
  // @ts-expect-error A field of Mesh becomes an accessor.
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
    drawingOf(this).check('toInstancedMesh');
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
    drawingOf(this).check('clone');
    const { instances, perInstance } = bufferDrawingOf(this);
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
