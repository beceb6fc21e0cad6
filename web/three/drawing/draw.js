/** The mesh that a renderer is shown for one batch. Each renderer has a subclass. */
import { DoubleSide, Mesh, MeshBasicMaterial } from 'three';
import { remember } from '../../base/remember.js';
import { HookedMesh } from '../internals/draw-call.js';
import { HAS_FRUSTUM_HOOK } from '../internals/releases.js';
import { tagOf } from '../shading/tag.js';
import { ATTRIBUTES, FADES, FRAMES, INDICES, POSES, RANGES, RECORDS } from '../shading/variant.js';
import { heldSources, uploadTexture } from './gpu-copies.js';
import { RecentlyUsed } from './shared.js';

/** @import { Camera, Group, Material, Scene } from 'three' */
/** @import { Cull, RangeTable, Source } from '../../for-adapters.js' */
/** @import { GlassGroup, Turn } from '../models/glass-order.js' */
/** @import { Variant } from '../shading/variant.js' */
/** @import { Batch, Vertices } from './batch.js' */
/** @import { Drawing, Pass } from './drawing.js' */
/** @import { Device } from './gpu-copies.js' */

/**
 * Where a draw's instances are in a cull. `first` and `count` slice `ranges` if there are any, or else
 * `indices`, or else `records`.
 * @typedef {{records: Source, indices?: Source, ranges?: RangeTable, fades?: Source, first: number, count: number}} Span
 */

/**
 * Equal variants are one object, so that they are compared by identity.
 * @type {Map<string, Variant>}
 */
const variants = new Map();

const INVISIBLE = new MeshBasicMaterial({ visible: false });
const NO_GEOMETRY = new Mesh().geometry;
const PRIMITIVE_FLAGS = ['isMesh', 'isPoints', 'isLine', 'isLineSegments', 'isLineLoop'];

/**
 * Whether a material's instances blend with what is behind them, and so must be drawn from far to near. A renderer
 * draws what has transmission in passes of its own.
 * @param {any} material
 */
export const isGlass = (material) =>
  material?.transparent === true && !(material.transmission > 0 || material.transmissionNode);

/** @param {any} material */
const isTwoSidedGlass = (material) =>
  isGlass(material) &&
  material.side === DoubleSide &&
  !material.forceSinglePass &&
  !material.wireframe;

/** @type {(group: any) => Group} a packed geometry has groups of its own */
const callersGroup = (group) => group?.original ?? group;

/** What one draw call reads, for one camera on one device. */
export class DrawInputs {
  /** @type {Span | undefined} the instances; nothing if none is in view */
  span;
  /** @type {any[]} by the constants of shading/variant.js */
  textures = [];
  // As in shading/variant.js.
  clock = new Float32Array(3);
  tag = 0;
  bothSides = 0;
  /** @type {import('./packed-geometry.js').Copy | undefined} if its one geometry is packed */
  copy;
  /** @type {Turn | undefined} if only some of the span's ranges are to be drawn */
  turn;

  // What these were filled in for.
  /** @type {Cull<any> | undefined} */
  cull;
  revision = -1;
  /** @type {Device | undefined} */
  device;
  /** @type {Variant | undefined} */
  variant;
  recordsVersion = -1;
}

export class Draw extends HookedMesh {
  /** @type {Variant} set by `prepare` */
  variant = /** @type {any} */ (undefined);
  /** @type {Material} the caller's material */
  original = INVISIBLE;
  /** @type {Vertices | undefined} */
  vertices;
  /**
   * The draws that it takes turns with. They go by its material, since a render inside this one may use another.
   * @type {WeakMap<object, GlassGroup> | undefined}
   */
  glassGroups;

  /**
   * For a geometry with groups: this draw's material in its slot, and nothing in the others.
   * @type {Material[]}
   */
  #slots = [];
  #fading;
  /** The sum of all that the variant depends on. */
  #variantStamp = -1;
  /** @type {RecentlyUsed<Source, any>[]} */
  #heldTextures = [];

  /**
   * @param {Drawing} drawing
   * @param {Batch} batch
   * @param {boolean} fading whether it draws the batch's fading instances, or else the others
   */
  constructor(drawing, batch, fading) {
    super(NO_GEOMETRY, INVISIBLE);
    const { owner } = drawing;
    this.drawing = drawing;
    this.batch = batch;
    this.#fading = fading;
    this.boundingSphere = drawing.sphere;
    // So that the renderer keeps the owner's up to date, as it would a plain mesh's.
    this.modelViewMatrix.elements = owner.modelViewMatrix.elements;
    this.normalMatrix.elements = owner.normalMatrix.elements;
    const { node } = batch.part;
    for (const flag of node && !node.isMesh ? PRIMITIVE_FLAGS : [])
      Reflect.set(this, flag, Reflect.get(/** @type {Mesh} */ (node), flag) === true);
  }

  /**
   * Takes on the owner's state for one pass, and returns whether it is transparent.
   * @param {Pass} pass
   */
  prepare(pass) {
    const { drawing, batch } = this;
    const { owner, overrideMaterial } = drawing;
    const { part } = batch;
    const original = (this.original = drawing.materialOf(batch) ?? INVISIBLE);
    const shown = (original.allowOverride && overrideMaterial) || original;
    this.visible =
      original.visible &&
      part.only !== (pass === 'shadow' ? 'camera' : 'shadow') &&
      // Passes that want normals hide lines and points by a traversal, which cannot reach a part.
      (this.isMesh || shown === original || !Reflect.get(shown, 'isMeshNormalMaterial'));
    if (!this.visible) return false;

    const own = part.node && part.appearance;
    this.matrixWorld = owner.matrixWorld;
    this.layers = part.ownLayers ?? drawing.layers;
    this.frustumCulled = !HAS_FRUSTUM_HOOK && drawing.frustumCulled;
    this.renderOrder = owner.renderOrder || (own?.renderOrder ?? 0);
    this.castShadow = !own?.neverCasts && (owner.castShadow || own?.castShadow === true);
    this.receiveShadow = owner.receiveShadow || own?.receiveShadow === true;
    this.#followVertices();
    const influences = this.morphTargetInfluences && part.appearance.morphTargetInfluences;
    if (influences && influences.length === this.morphTargetInfluences?.length)
      this.morphTargetInfluences = influences;

    const material = this.proxyFor(shown, pass);
    const byGroups =
      pass !== 'compile' &&
      this.variant.indexing !== 'ranges' &&
      Array.isArray(part.appearance.material);
    this.material = byGroups ? this.#slotsWith(material) : material;
    return original.transparent;
  }

  /** @param {Material} material */
  #slotsWith(material) {
    const { slot } = this.batch;
    // A model's batch follows its material, which the caller may move to another slot.
    if (this.#slots.length !== slot + 1) this.#slots = Array(slot + 1).fill(INVISIBLE);
    this.#slots[slot] = material;
    return this.#slots;
  }

  #followVertices() {
    const { batch } = this;
    const { owner, DrawClass, mirrored, ordersGlass, instanceCount } = this.drawing;
    // A hook may set the geometry's draw range, which packed copies have built in.
    const hasHook =
      owner.onBeforeRender !== Mesh.prototype.onBeforeRender ||
      owner.onBeforeShadow !== Mesh.prototype.onBeforeShadow ||
      this.original.onBeforeRender !== INVISIBLE.onBeforeRender;
    const vertices = batch.followVertices(hasHook ? 0 : instanceCount || 1);
    const lacksSecondPass =
      DrawClass.drawsMirroredInOnePass === true && (mirrored || batch.mirrored);
    const twoSided =
      (ordersGlass || lacksSecondPass) && this.isMesh && isTwoSidedGlass(this.original);
    const stamp =
      8 * (vertices.layoutRevision + batch.revision) + 4 * +twoSided + 2 * +ordersGlass + +mirrored;
    this.geometry = vertices.geometry;
    if (vertices === this.vertices && stamp === this.#variantStamp) return;
    this.vertices = vertices;
    this.#variantStamp = stamp;
    this.#describeVariant(vertices, twoSided);
    this.morphTargetInfluences = undefined;
    this.updateMorphTargets();
  }

  /** @type {(vertices: Vertices, twoSided: boolean) => void} */
  #describeVariant({ geometry, instancedAttributes, copy }, twoSided) {
    const { batch } = this;
    const { records, indexed, ordersGlass, mirrored, perInstance } = this.drawing;
    const table = instancedAttributes?.drawInfo();
    const fading = this.#fading;
    const { impostor } = batch.part;
    // A fade is found by an instance's place in the list, and only a range table has those by kind.
    const asRanges = batch.hasMany || ordersGlass || (fading && batch.number >= 0);
    /** @type {Omit<Variant, 'key' | 'programKey'>} */
    const traits = {
      records,
      indexing: asRanges ? 'ranges' : indexed ? 'list' : 'none',
      packed: batch.hasCopies || copy !== undefined,
      twoSided,
      attributes: table && { stride: table.stride, attributes: table.attributes },
      overridden: records.attributes
        .map(({ name }) => name)
        .filter((name) => geometry.hasAttribute(name)),
      mirrored: this.isMesh && (mirrored || batch.mirrored),
      pose: batch.poseTraits,
      readPose: batch.poseTraits && batch.readPose,
      tinted: batch.tinted,
      fading,
      keepsCoverage: batch.part.built && !impostor,
      perInstance,
    };
    const key = JSON.stringify(traits);
    const variant = remember(variants, key, () => ({ key, programKey: key, ...traits }));
    // All impostors share their programs, and differ only in their uniforms.
    this.variant = impostor
      ? {
          ...variant,
          impostor,
          key: `${key} ${impostor.id}`,
          programKey: `${key} ${impostor.glows} ${impostor.isSpeck}`,
        }
      : variant;
  }

  /**
   * The material that the renderer gets in place of the caller's.
   * @param {Material} material
   * @param {Pass} _pass
   * @returns {Material}
   */
  proxyFor(material, _pass) {
    return material;
  }

  /**
   * Finds this draw's instances in a cull, and uploads the cull's own sources.
   * @param {DrawInputs} inputs
   * @param {Device} device
   * @param {Cull<any> | undefined} cull
   */
  #takeCull(inputs, device, cull) {
    const { drawing, variant } = this;
    const { textures } = inputs;
    // If an upload throws, the next draw tries again.
    inputs.cull = inputs.span = undefined;
    // A texture that this variant does not replace may be deleted, and must not be bound then.
    if (device !== inputs.device || variant !== inputs.variant) textures.fill(undefined);
    const span = cull && drawing.spanOf(cull, this);
    if (span?.count) {
      const { name } = drawing;
      if (span.indices) textures[INDICES] = uploadTexture(name, device, span.indices);
      else if (drawing.indexed) textures[INDICES] = undefined;
      else textures[RECORDS] = uploadTexture(name, device, span.records);
      if (span.ranges) textures[RANGES] = uploadTexture(name, device, span.ranges);
      if (span.fades) textures[FADES] = uploadTexture(name, device, span.fades);
      inputs.span = span;
    }
    inputs.cull = cull;
    inputs.revision = cull?.revision ?? -1;
    inputs.device = device;
    inputs.variant = variant;
    inputs.recordsVersion = -1;
  }

  /**
   * Brings the device up to date with all that this draw reads for a cull.
   * @param {DrawInputs} inputs
   * @param {Device} device
   * @param {Cull<any> | undefined} cull
   * @param {boolean} isShadow
   * @param {any} group the geometry's, if only that is being drawn
   */
  fill(inputs, device, cull, isShadow, group) {
    const { variant } = this;
    const vertices = /** @type {any} */ (this.vertices);
    inputs.copy = vertices.copy && (group ?? vertices.copy);
    inputs.bothSides = Number(variant.twoSided && !isShadow);
    inputs.turn = undefined;
    if (
      cull !== inputs.cull ||
      cull?.revision !== inputs.revision ||
      device !== inputs.device ||
      variant !== inputs.variant
    )
      this.#takeCull(inputs, device, cull);

    // Even for nothing in view, so that `compileAsync` sends them.
    this.uploadFrames(inputs, device);
    const { span } = inputs;
    if (!span) return;
    inputs.tag = tagOf(this.batch.poseTexel, Boolean(span.indices), vertices.copy && vertices);
    // A new colour changes the records, but not the cull.
    const version = this.drawing.indexed ? span.records.version : -1;
    if (version !== inputs.recordsVersion) this.upload(inputs, RECORDS, span.records);
    inputs.recordsVersion = version;
    if (variant.attributes) this.upload(inputs, ATTRIBUTES, this.vertices?.instancedAttributes);
    const { pose } = variant;
    if (pose && (pose.baked || pose.optional || pose.weightsInRow || span.ranges))
      this.upload(inputs, POSES, this.drawing.poses);
    if (pose?.animated) this.drawing.player?.fill(this, inputs);
  }

  /**
   * @param {DrawInputs} inputs
   * @param {Device} device
   */
  uploadFrames(inputs, device) {
    if (this.variant.pose?.baked) this.upload(inputs, FRAMES, this.drawing.poses?.frames, device);
  }

  /** WebGLRenderer's `compile` has just been shown this draw. */
  afterCompile() {}

  /**
   * Sends a source that other draws may share.
   * @param {DrawInputs} inputs
   * @param {number} texture
   * @param {Source | undefined} source
   */
  upload(inputs, texture, source, device = inputs.device) {
    const held = (this.#heldTextures[texture] ??= new RecentlyUsed(heldSources, 1));
    if (!source || !device) return;
    held.get(source);
    inputs.textures[texture] = uploadTexture(this.drawing.name, device, source);
  }

  /**
   * Calls one of the owner's hooks as three.js would on a plain mesh.
   * @param {'onBeforeRender' | 'onAfterRender'} hook
   * @param {any} renderer
   * @param {Scene} scene
   * @param {Camera} camera
   * @param {Material} proxy which inherits from the material that the hook is given
   * @param {Group} group
   */
  callOwner(hook, renderer, scene, camera, proxy, group) {
    const { owner } = this.drawing;
    if (owner[hook] === Mesh.prototype[hook]) return;
    const { geometry } = this.batch.part.appearance;
    owner[hook](
      renderer,
      scene,
      camera,
      geometry,
      Object.getPrototypeOf(proxy),
      callersGroup(group),
    );
  }

  /**
   * Calls one of the owner's shadow hooks as three.js would on a plain mesh.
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
    const { geometry } = this.batch.part.appearance;
    owner[hook](renderer, owner, camera, shadowCamera, geometry, material, callersGroup(group));
  }

  /**
   * Has the renderer draw some of its ranges, from within another draw.
   * @param {Turn} _turn
   * @param {any} _renderer
   * @param {Scene} _scene
   * @param {Camera} _camera
   * @param {Material} _material
   */
  drawTurn(_turn, _renderer, _scene, _camera, _material) {}

  dispose() {
    this.dispatchEvent({ type: /** @type {any} */ ('dispose') });
    this.#heldTextures.forEach((held) => held.dispose());
  }
}
