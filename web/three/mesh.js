import { Group } from 'three';
import { checkGeometry, checkMaterial, checkMeshArguments } from './arguments.js';
import { bufferFrom, copyState, instancedMeshOf, jsonOf } from './conversion.js';
import { checkAlive, drawingOf, entryClassOf } from './drawn-object.js';
import { InstancedObject } from './instanced-object.js';
import { Part } from './part.js';

/** @import { BufferGeometry, InstancedMesh, Material, Object3D } from 'three' */
/** @import { InstanceBuffer } from '../index.js' */
/** @import { MeshLevel, MeshOptions } from './arguments.js' */

const NAME = 'InstanceBufferMesh';

/** Not private fields, because Mesh's constructor assigns both before those exist. */
const GEOMETRY = Symbol('geometry');
const MATERIAL = Symbol('material');

/**
 * @param {InstanceBufferMesh} owner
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
  return [owner, ...further].map((appearance, level) => new Part(appearance, { level }));
}

export class InstanceBufferMesh extends InstancedObject {
  #levels;

  /**
   * @param {InstanceBuffer} instances
   * @param {BufferGeometry} [geometry]
   * @param {Material | Material[]} [material]
   * @param {MeshOptions} [options]
   */
  constructor(instances, geometry, material, options = {}) {
    const { levels, ...checked } = checkMeshArguments(
      `new ${NAME}`,
      instances,
      { geometry, material },
      options,
    );
    super(geometry, material, {
      ...checked,
      name: NAME,
      makeParts: (owner) => partsOf(owner, levels),
    });
    this.#levels = levels;
  }

  /**
   * A new mesh and buffer that look as an InstancedMesh does. That one is not changed.
   * @param {InstancedMesh} source
   * @param {MeshOptions} [options]
   */
  static from(source, options = {}) {
    const { instances, geometry } = bufferFrom(`${NAME}.from`, source);
    try {
      return copyState(new this(instances, geometry, source.material, options), source, true);
    } catch (error) {
      instances.dispose();
      throw error;
    }
  }

  /** @returns {BufferGeometry} */
  // @ts-expect-error A field of Mesh becomes an accessor.
  get geometry() {
    return /** @type {any} */ (this)[GEOMETRY];
  }

  set geometry(geometry) {
    if (#levels in this) checkGeometry(`${NAME}.geometry`, 'geometry', geometry, this.instances);
    Reflect.set(this, GEOMETRY, geometry);
  }

  /** @returns {Material | Material[]} */
  // @ts-expect-error A field of Mesh becomes an accessor.
  get material() {
    return /** @type {any} */ (this)[MATERIAL];
  }

  set material(material) {
    Reflect.set(this, MATERIAL, checkMaterial(`${NAME}.material`, 'material', material));
  }

  /** A plain InstancedMesh of the instances that its `layerMask` sees, at the nearest level. */
  toInstancedMesh() {
    const drawing = checkAlive(this, 'toInstancedMesh');
    return copyState(instancedMeshOf(drawing, drawing.parts[0]), this, true);
  }

  /**
   * It loads as `toInstancedMesh()`.
   * @param {any} [meta]
   * @returns {any}
   */
  toJSON(meta) {
    const drawing = drawingOf(this);
    return jsonOf(
      drawing.alive ? instancedMeshOf(drawing, drawing.parts[0]) : new Group(),
      this,
      meta,
    );
  }

  /**
   * Another mesh over the same buffer, geometry and materials.
   * @returns {this}
   */
  clone(recursive = true) {
    const { instances } = checkAlive(this, 'clone');
    const Class = entryClassOf(this);
    const mesh = Object.assign(new Class(instances, undefined, undefined, { lod: this.#levels }), {
      geometry: this.geometry,
      material: this.material,
    });
    mesh.morphTargetInfluences = this.morphTargetInfluences?.slice();
    mesh.morphTargetDictionary = this.morphTargetDictionary;
    return mesh.copy(/** @type {Object3D} */ (this), recursive);
  }
}
