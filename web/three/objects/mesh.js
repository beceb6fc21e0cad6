import { Group, InstancedMesh, Mesh } from 'three';
import { checkIndex, checkInteger } from '../../base/check.js';
import { InstanceBuffer } from '../../index.js';
import { bufferFrom, copyInstances } from '../compat/from-instanced-mesh.js';
import { checkGeometry, customFieldsOf } from '../drawing/custom-fields.js';
import { copyOfWeights, weightsFor } from '../drawing/morph-weights.js';
import { mayMoveVertices } from '../drawing/moved-vertices.js';
import { Part } from '../drawing/part.js';
import { SeparateParts } from '../drawing/separate-parts.js';
import { checkMaterial, checkMeshArguments } from './arguments.js';
import { copyState, instancedMeshMaker, jsonOf } from './export.js';
import { arraysOf, bufferDrawingOf, InstancedObject } from './instanced-object.js';
import { drawingOf, entryClassOf } from './scene-object.js';

/** @import { BufferGeometry, Material, Object3D } from 'three' */
/** @import { MeshLevel, MeshOptions } from './arguments.js' */

const NAME = 'InstanceBufferMesh';

/** Not private fields, because Mesh's constructor assigns both before those exist. */
const GEOMETRY = Symbol('geometry');
const MATERIAL = Symbol('material');
/** The first that the caller gives it. Any other is taken for an effect's, and replaces those of all levels. */
const USUAL_MATERIAL = Symbol('usual material');

/**
 * The mesh itself, and then each further level.
 * @param {Mesh} owner
 * @param {MeshLevel[]} levels
 */
function partsOf(owner, levels) {
  const further = levels.map(({ geometry, material }) => ({
    geometry,
    get material() {
      const usual = Reflect.get(owner, USUAL_MATERIAL) ?? owner.material;
      return material && owner.material === usual ? material : owner.material;
    },
    get morphTargetInfluences() {
      return owner.morphTargetInfluences;
    },
  }));
  return new SeparateParts().setParts(
    [owner, ...further].map((each, level) => new Part(each, { level })),
  );
}

/**
 * A buffer for InstancedMesh's own arguments.
 * @param {string} method
 * @param {number} count
 */
function bufferOf(method, count) {
  const instances = new InstanceBuffer({ rotation: true });
  instances.resize(checkInteger(method, 'count', count, 0, 2 ** 32 - 1));
  return instances;
}

/**
 * Gives a mesh what a subclass of InstancedMesh adds, which that one's hooks may use.
 * @param {object} mesh
 * @param {object} source
 */
function takeMembers(mesh, source) {
  for (
    let holder = source;
    holder && holder !== InstancedMesh.prototype;
    holder = Object.getPrototypeOf(holder)
  )
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(holder)))
      if (!(name in mesh) && !name.startsWith('_')) Object.defineProperty(mesh, name, member);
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
  /** Whether it made its buffer, so that a clone gets a copy. */
  #ownsInstances;

  /**
   * It takes a buffer to draw; or InstancedMesh's own arguments, and then makes a buffer.
   * @param {[instances: InstanceBuffer, geometry?: TGeometry, material?: TMaterial, options?: MeshOptions]
   *   | [geometry?: TGeometry | null, material?: TMaterial | null, count?: number, options?: MeshOptions]} values
   */
  constructor(...values) {
    /** @type {any[]} */
    const given = values;
    const method = `new ${NAME}`;
    const isDropIn = given[0] == null || given[0].isBufferGeometry === true;
    const [geometry, material] = given
      .slice(isDropIn ? 0 : 1)
      .map((each) => (isDropIn ? (each ?? undefined) : each));
    const { 3: options = {} } = given;
    const instances = isDropIn ? bufferOf(method, given[2] ?? 0) : given[0];
    const { levels, ...checked } = checkMeshArguments(
      method,
      instances,
      { geometry, material },
      options,
    );
    super(geometry, material, NAME, checked, (owner) => partsOf(owner, levels));
    this.#levels = levels;
    this.#ownsInstances = isDropIn;
    Reflect.set(this, USUAL_MATERIAL, material);
    bufferDrawingOf(this).lacksMargin = isDropIn && options.margin === undefined;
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
      /** @type {InstanceBufferMesh<any, any>} */
      const mesh = new this(instances, geometry, source.material, options);
      copyState(mesh, source, true);
      takeMembers(mesh, source);
      // Mostly it is off only because an InstancedMesh's bounds go stale, and ours do not.
      mesh.frustumCulled ||= !mayMoveVertices(source);
      mesh.morphTexture = copyOfWeights(source.morphTexture);
      mesh.#ownsInstances = true;
      bufferDrawingOf(mesh).lacksMargin = options.margin === undefined;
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
    if (#levels in this && !Reflect.get(this, USUAL_MATERIAL))
      Reflect.set(this, USUAL_MATERIAL, material);
  }

  /** @type {InstancedMesh['getMorphAt']} */
  getMorphAt(index, object) {
    InstancedMesh.prototype.getMorphAt.call(this, index, object);
  }

  /** @type {(index: number, object: Mesh) => this} */
  setMorphAt(index, object) {
    const { count } = this.instanceMatrix;
    checkIndex(`${NAME}.setMorphAt`, 'index', index, count);
    const texture = (this.morphTexture = weightsFor(
      this.morphTexture,
      object.morphTargetInfluences?.length ?? 0,
      count,
    ));
    InstancedMesh.prototype.setMorphAt.call(this, index, object);
    texture.needsUpdate = true;
    return this;
  }

  /** Without a `morphTexture`, `morphTargetInfluences` applies to all instances. */
  updateMorphTargets() {
    Mesh.prototype.updateMorphTargets.call(this);
  }

  /** A plain InstancedMesh of the instances that its `layerMask` sees, at the nearest level. */
  toInstancedMesh() {
    drawingOf(this).check('toInstancedMesh');
    const mesh = copyState(plainMeshOf(this), this, true);
    // WebGPURenderer fails on a mesh that has both.
    if (mesh.morphTexture) mesh.morphTargetInfluences = undefined;
    return mesh;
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
   * A mesh that made its buffer also takes a copy of the source's instances, and its geometry and material.
   * @param {Object3D} source
   */
  copy(source, recursive = true) {
    if (
      this.#ownsInstances &&
      source !== this &&
      (#levels in source || (source instanceof InstancedMesh && !drawingOf(source)))
    )
      this.#copyInstances(source);
    return super.copy(source, recursive);
  }

  /** @param {InstancedMesh<any, any>} source */
  #copyInstances(source) {
    const drawing = bufferDrawingOf(this);
    const method = drawing.check('copy');
    const theirs = #levels in source ? bufferDrawingOf(source) : undefined;
    theirs?.arrays?.follow(false);
    if (theirs) copyInstances(method, drawing.instances, theirs.instances);
    else {
      // Its instanced attributes stay on its geometry, and work there.
      const { instances } = bufferFrom(method, source, false);
      copyInstances(method, drawing.instances, instances);
      instances.dispose();
    }
    drawing.arrays?.clear();
    drawing.change({ limit: Infinity });
    Object.assign(this, { geometry: source.geometry, material: source.material });
    Reflect.set(this, USUAL_MATERIAL, Reflect.get(source, USUAL_MATERIAL) ?? source.material);
    this.morphTexture = copyOfWeights(source.morphTexture);
    if (theirs && !theirs.arrays) return;
    arraysOf(drawing).continueFrom(source, theirs?.arrays?.moved ?? [], source.geometry);
    if (theirs?.arrays) arraysOf(drawing).takeSpareAlphas(theirs.arrays);
  }

  /**
   * Another mesh with the same geometry and materials. If this one made its buffer, that is copied; otherwise shared.
   * @returns {this}
   */
  clone(recursive = true) {
    drawingOf(this).check('clone');
    const { instances, perInstance } = bufferDrawingOf(this);
    const attributes = Object.fromEntries(
      customFieldsOf(instances).map(({ name, size, type }) => [name, { size, type }]),
    );
    const buffer = this.#ownsInstances
      ? new InstanceBuffer({ rotation: true, attributes })
      : instances;
    /** @type {this} */
    const mesh = new (entryClassOf(this))(buffer, undefined, undefined, {
      lod: this.#levels,
      perInstance,
    });
    Object.assign(mesh, {
      geometry: this.geometry,
      material: this.material,
      morphTexture: this.morphTexture,
    });
    Reflect.set(mesh, USUAL_MATERIAL, Reflect.get(this, USUAL_MATERIAL));
    mesh.#ownsInstances = this.#ownsInstances;
    mesh.morphTargetInfluences = this.morphTargetInfluences?.slice();
    mesh.morphTargetDictionary = this.morphTargetDictionary;
    return mesh.copy(this, recursive);
  }
}
