/** The mesh that a renderer is shown for one material of one part. Each renderer has a subclass. */
import { Mesh, MeshBasicMaterial } from 'three';
import { remember } from '../instances/for-adapters.js';
import { plainLayersOf } from './scene-object.js';

/** @import { Camera, Group, Material, Scene } from 'three' */
/** @import { AttributeInfo } from '../instances/for-adapters.js' */
/** @import { Drawing } from './drawing.js' */
/** @import { Part } from './part.js' */
/** @import { Batch, View } from './view.js' */

/** @typedef {{stride: number, attributes: AttributeInfo[]}} RecordLayout */

/**
 * All that a draw's shader depends on, but for its material.
 * @typedef {object} Variant
 * @property {string} key the same for equal variants
 * @property {RecordLayout} records
 * @property {boolean} indexed whether it reads them through a list of indices
 * @property {RecordLayout} [table] the geometry's instanced attributes
 * @property {string[]} overridden the buffer's attributes for which the geometry has its own
 * @property {boolean} mirrored whether the shader must tell front from back, since GL cannot
 * @property {import('./pose.js').PoseTraits} [pose]
 */

/**
 * Equal variants are one object, so that many draws keep little in cache.
 * @type {Map<string, Variant>}
 */
const variants = new Map();

const INVISIBLE = new MeshBasicMaterial({ visible: false });
const PRIMITIVE_FLAGS = ['isMesh', 'isPoints', 'isLine', 'isLineSegments', 'isLineLoop'];

// three.js's constructors assign to the accessors before the private fields exist.
export class Draw extends Mesh {
  /** @type {Variant | undefined} */
  variant;
  /** The caller's material. */
  original = /** @type {Material} */ (INVISIBLE);
  /** That, or the scene's override. */
  shown = this.original;
  /**
   * The instances of the draw that is about to be made, and how many they are.
   * @type {Batch | undefined}
   */
  batch;
  length = 0;
  inShadowPass = false;

  #compiling = false;
  /**
   * For a geometry with groups: this draw's material in its slot, and nothing in the others.
   * @type {Material[]}
   */
  #slots;
  #shapeRevision = -1;
  #mirrored = false;
  /**
   * The view that `batch` is from.
   * @type {View | undefined}
   */
  view;
  #viewRevision = -1;

  /**
   * @param {Drawing} drawing
   * @param {Part} part
   * @param {number} slot in the part's array of materials, if it has one
   */
  constructor(drawing, part, slot) {
    super(part.shape.geometry, INVISIBLE);
    this.drawing = drawing;
    this.part = part;
    this.boundingSphere = drawing.sphere;
    // So that the renderer keeps the owner's up to date, as it would a plain mesh's.
    this.modelViewMatrix.elements = drawing.owner.modelViewMatrix.elements;
    this.normalMatrix.elements = drawing.owner.normalMatrix.elements;
    this.slot = slot;
    this.#slots = Array(slot + 1).fill(INVISIBLE);
    const { source } = part;
    if (source && !source.isMesh)
      for (const flag of PRIMITIVE_FLAGS)
        Reflect.set(this, flag, Reflect.get(source, flag) === true);
  }

  /**
   * Takes on the owner's state for one pass, and returns whether it is transparent.
   * @param {boolean} compiling
   */
  prepare(compiling) {
    const { drawing, part } = this;
    const { owner, overrideMaterial } = drawing;
    const { material, morphTargetInfluences } = part.appearance;
    const original =
      (Array.isArray(material) ? material[this.slot] : this.slot ? null : material) ?? INVISIBLE;
    this.original = original;
    this.shown =
      original.visible && original.allowOverride && overrideMaterial ? overrideMaterial : original;
    this.#compiling = compiling;
    this.inShadowPass = false;

    this.matrixWorld = owner.matrixWorld;
    this.layers = part.ownLayers ?? plainLayersOf(owner);
    this.frustumCulled = owner.frustumCulled;
    this.renderOrder = owner.renderOrder || (part.source?.renderOrder ?? 0);
    this.receiveShadow = owner.receiveShadow || part.source?.receiveShadow === true;
    const { geometry, revision } = part.shape;
    if (
      geometry !== this.geometry ||
      revision !== this.#shapeRevision ||
      drawing.mirrored !== this.#mirrored
    ) {
      this.geometry = geometry;
      this.#shapeRevision = revision;
      this.#mirrored = drawing.mirrored;
      this.#describeVariant();
      this.updateMorphTargets();
    }
    if (
      morphTargetInfluences &&
      morphTargetInfluences.length === this.morphTargetInfluences?.length
    ) {
      this.morphTargetInfluences = morphTargetInfluences;
    }
    return original.transparent;
  }

  #describeVariant() {
    const { shape, pose } = this.part;
    const { records, indexed } = this.drawing;
    const info = shape.table?.drawInfo();
    const traits = {
      records,
      indexed,
      table: info && { stride: info.stride, attributes: info.attributes },
      overridden: records.attributes
        .map(({ name }) => name)
        .filter((name) => shape.geometry.hasAttribute(name)),
      mirrored: this.isMesh && (this.#mirrored || pose?.mirrored === true),
      pose: pose?.traits,
    };
    const key = JSON.stringify(traits);
    if (key !== this.variant?.key)
      this.variant = remember(variants, key, () => ({ key, ...traits }));
  }

  get casts() {
    return this.drawing.owner.castShadow || this.part.source?.castShadow === true;
  }

  /** @returns {any} */
  // @ts-expect-error A field of Mesh becomes an accessor.
  get material() {
    const material = this.inShadowPass ? this.original : this.shown;
    if (this.part.only === (this.inShadowPass ? 'camera' : 'shadow') || !material.visible)
      return INVISIBLE;
    const standIn = this.standInFor(material, this.inShadowPass);
    if (this.#compiling || !Array.isArray(this.part.appearance.material)) return standIn;
    this.#slots[this.slot] = standIn;
    return this.#slots;
  }

  set material(_) {}

  /**
   * The material that the renderer gets in place of the caller's.
   * @param {Material} material
   * @param {boolean} _inShadowPass
   * @returns {Material}
   */
  standInFor(material, _inShadowPass) {
    return material;
  }

  /**
   * Culls if need be, and notes which of the view's instances are this draw's. Returns whether
   * they, or their records, may differ from the last time.
   * @param {number} frame
   * @param {Camera} camera
   * @param {Camera} lodCamera
   */
  select(frame, camera, lodCamera) {
    const view = this.drawing.viewFor(frame, camera, lodCamera);
    if (view === this.view && view?.revision === this.#viewRevision) return false;
    this.batch = view?.batchOf(this.part);
    this.view = view;
    this.#viewRevision = view?.revision ?? -1;
    this.length = this.batch?.count ?? 0;
    return true;
  }

  /**
   * Calls one of the owner's hooks as three.js would on a plain mesh.
   * @param {'onBeforeRender' | 'onAfterRender'} hook
   * @param {any} renderer
   * @param {Scene} scene
   * @param {Camera} camera
   * @param {Group} group
   */
  callOwner(hook, renderer, scene, camera, group) {
    this.drawing.owner[hook](renderer, scene, camera, this.part.shape.original, this.shown, group);
  }

  /**
   * Likewise.
   * @param {'onBeforeShadow' | 'onAfterShadow'} hook
   * @param {any} renderer
   * @param {Camera} camera
   * @param {Camera} shadowCamera
   * @param {Material} material
   * @param {Group} group
   */
  callOwnerInShadow(hook, renderer, camera, shadowCamera, material, group) {
    /** @type {any} */
    const owner = this.drawing.owner;
    owner[hook](renderer, owner, camera, shadowCamera, this.part.shape.original, material, group);
  }

  /** A Raycaster comes this far if the caller has replaced the owner's `raycast`. */
  raycast() {}

  dispose() {
    this.dispatchEvent({ type: /** @type {any} */ ('dispose') });
  }
}
