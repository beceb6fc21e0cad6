import { Box3, Layers, Sphere } from 'three';
import { remember } from '../../base/remember.js';
import { CameraCulls } from '../culling/camera-culls.js';

/** @import { Camera, Material, Mesh, Object3D } from 'three' */
/** @import { Cull, LevelRules, Source } from '../../for-adapters.js' */
/** @import { Occluders } from '../../index.js' */
/** @import { RecordLayout } from '../../shading/records.js' */
/** @import { PerInstance } from '../shading/variant.js' */
/** @import { Batch } from './batch.js' */
/** @import { Draw, Span } from './draw.js' */

/** @typedef {import('../internals/render-walk.js').Pass} Pass */

/**
 * @typedef {object} RendererTraits
 * @property {boolean} [drawsEyesTogether] whether one draw serves every camera of an ArrayCamera
 * @property {boolean} [drawsMirroredInOnePass] whether two-sided glass loses its pass for back faces, if any is mirrored
 * @property {(drawing: Drawing, pass: Pass) => Pass} [checkPass] returns the corrected type of pass, or throws
 * @property {(drawing: Drawing, draws: Draw[], pass: Pass) => Object3D[]} [withHelpers] adds objects
 *   that the renderer must also be shown
 */
/** @typedef {(new (drawing: Drawing, batch: Batch, fading: boolean) => Draw) & RendererTraits} DrawClass */

/**
 * What every drawing is made with.
 * @typedef {object} DrawingBasics
 * @property {Mesh} owner the object in the caller's scene
 * @property {string} name of its class, for errors
 * @property {DrawClass} DrawClass the draw for its renderer
 * @property {Occluders | null} occluders
 */

/**
 * The override of the outermost scene. A renderer ignores those of scenes inside the one it is given.
 * @param {Object3D} object
 * @returns {Material | null}
 */
export function overrideMaterialOf(object) {
  /** @type {any} */
  let root = object;
  while (root.parent) root = root.parent;
  return (root.isScene && root.overrideMaterial) || null;
}

/** @returns {never} */
function abstract() {
  throw new TypeError('A subclass of Drawing must have this method');
}

/**
 * The private side of one of our objects: its draws, and a cull for each camera. A subclass says what
 * is drawn: the instances of a buffer, or the cells of a grid.
 * @abstract
 */
export class Drawing {
  autoUpdate = true;
  /** Whether a model may turn to `sort: 'back-to-front'` by itself, since the caller has given no order. */
  choosesSort = false;
  /** Whether it has freed its draws and lists, and has not been used since. */
  disposed = false;
  layers = new Layers();
  /** Counts the passes for cameras, which tells the culls of one render from those of the next. */
  renders = 0;
  /** @type {Box3 | undefined} around all instances, if that is known */
  box;
  /** Around that box, or infinite. three.js orders draws by its centre. */
  sphere = new Sphere();
  /** @type {Material | null} the scene's, for this pass */
  overrideMaterial = null;
  /**
   * The material that a model or grid was made with, and never draws. Effects swap each mesh's
   * material for a pass, and the swapped material then replaces those of all parts.
   * @type {Material | Material[] | undefined}
   */
  placeholder;
  /** @type {import('../animation/player.js').Player | undefined} a model's */
  player;
  /** @type {import('../models/glass-order.js').GlassOrder | undefined} a model's */
  glass;

  // A subclass keeps these up to date.
  /** @type {Batch[]} replaced, never changed */
  batches = [];
  /** @type {(Source & {frames?: Source}) | undefined} the texels that its parts' poses are in */
  poses;
  /** @type {LevelRules} */
  levels = { count: 1, fades: false, byError: false };
  /** How many pixels the error of a level may cover. */
  pixelError = 1;
  /** @type {PerInstance} */
  perInstance = {};
  /** Whether a cull lists indices into the records, and not the records themselves. */
  indexed = false;
  /** Whether any instance may be mirrored. */
  mirrored = false;
  /** Whether far levels are drawn before near ones. */
  farFirst = false;
  /** Whether the parts that blend are drawn from far to near, across kinds and materials. */
  ordersGlass = false;
  /** About how many instances it has. */
  instanceCount = Infinity;
  /** Whether levels or limits go by a camera's place. */
  dependsOnEye = false;

  /** @type {Draw[]} */
  #draws = [];
  // What the draws were made for.
  /** @type {Batch[]} */
  #batches = [];
  #farFirst = false;
  #fades = false;
  #transparent = false;

  /**
   * @param {DrawingBasics} basics
   * @param {RecordLayout} records
   * @param {number} margin
   */
  constructor({ owner, name, DrawClass, occluders }, { stride, attributes }, margin) {
    this.owner = owner;
    this.name = name;
    this.DrawClass = DrawClass;
    this.occluders = occluders;
    this.records = { stride, attributes };
    this.margin = margin;
    this.culls = new CameraCulls(this);
  }

  /** @param {{margin: number}} changes */
  change(changes) {
    Object.assign(this, changes);
  }

  /** Whether its buffer or grid has not been disposed of. */
  get alive() {
    return this.contentLifetime().alive;
  }

  /** Whether instances outside a camera's frustum may be dropped. */
  get frustumCulled() {
    return Boolean(this.owner.frustumCulled);
  }

  /** What has been put in place of the placeholder, if anything. */
  get swappedMaterial() {
    const { placeholder } = this;
    const material = placeholder && this.owner.material;
    return material === placeholder ? undefined : material;
  }

  /**
   * @param {Batch} batch
   * @returns {Material | undefined}
   */
  materialOf(batch) {
    const swapped = this.swappedMaterial;
    if (!swapped) return batch.material;
    return Array.isArray(swapped) ? swapped[batch.slot] : swapped;
  }

  /**
   * Throws unless it is alive. Returns the member's full name, for further errors.
   * @param {string} member
   */
  check(member) {
    const method = `${this.name}.${member}`;
    this.contentLifetime().check(method);
    return method;
  }

  /** @param {Pass} pass */
  checkPass(pass) {
    return this.DrawClass.checkPass?.(this, pass) ?? pass;
  }

  /** @param {'castShadow' | 'receiveShadow'} flag which a model's own meshes may have */
  anyPartHas(flag) {
    return this.placeholder !== undefined && this.batches.some(({ part }) => part.appearance[flag]);
  }

  /** Around all that it draws, in the owner's space. */
  measure() {
    return this.alive ? this.measureContent() : new Box3();
  }

  /**
   * Catches up with all edits, so that `sphere` is right. False if there is nothing to draw.
   * @param {Pass} pass
   */
  startPass(pass) {
    if (!this.alive) return (this.dispose(), false);
    if (pass !== 'shadow') this.renders++;
    this.follow(pass);
    const { batches, farFirst, levels } = this;
    if (batches !== this.#batches || farFirst !== this.#farFirst || levels.fades !== this.#fades)
      this.#listDraws();
    const box = this.knownBox(this.#transparent);
    if (box !== this.box) {
      this.box = box;
      if (box) box.getBoundingSphere(this.sphere);
      else this.sphere.radius = Infinity;
    }
    return true;
  }

  /**
   * The objects that a renderer is shown for the pass that has started.
   * @param {Pass} pass
   * @returns {Object3D[]}
   */
  drawsFor(pass) {
    if (this.disposed) return [];
    const draws = this.#draws;
    this.overrideMaterial = pass === 'shadow' ? null : overrideMaterialOf(this.owner);
    let transparent = false;
    for (let k = 0; k < draws.length; k++) transparent = draws[k].prepare(pass) || transparent;
    this.#transparent = transparent;
    if (pass === 'camera') this.glass?.group(draws);
    if (pass === 'compile') return draws.filter(({ visible }) => visible);
    return this.DrawClass.withHelpers?.(this, draws, pass) ?? draws;
  }

  /**
   * Makes a draw for each new batch, and another for its fading instances, since a shader that discards
   * is slower. Disposes of the draws of batches that have gone.
   */
  #listDraws() {
    const { batches, farFirst, levels } = this;
    const direction = farFirst ? -1 : 1;
    const wanted = [...batches].sort((a, b) => direction * (a.part.level - b.part.level));
    /** @type {Map<Batch, Draw[]>} */
    const old = new Map();
    for (const draw of this.#draws) remember(old, draw.batch, () => []).push(draw);
    // three.js draws what is equally deep in the order in which it was made. So once a level has a
    // new draw, the draws of later levels are made again.
    let newAtLevel = farFirst === this.#farFirst && levels.fades === this.#fades ? NaN : Infinity;
    this.#draws = wanted.flatMap((batch) => {
      const { level } = batch.part;
      const kept = (Number.isNaN(newAtLevel) || newAtLevel === level) && old.get(batch);
      if (kept && old.delete(batch)) return kept;
      if (Number.isNaN(newAtLevel)) newAtLevel = level;
      return (levels.fades ? [false, true] : [false]).map(
        (fading) => new this.DrawClass(this, batch, fading),
      );
    });
    for (const draw of [...old.values()].flat()) draw.dispose();
    this.#batches = batches;
    this.#farFirst = farFirst;
    this.#fades = levels.fades;
  }

  /** Frees all that it can make again, which it does when it is next followed. */
  dispose() {
    if (this.disposed) return;
    this.disposed = true;
    for (const each of [this.culls, ...this.#draws]) each.dispose();
    this.#draws = [];
    this.#batches = [];
    this.player?.mixes.dispose();
    this.disposeParts();
  }

  /**
   * Catches up with the caller's geometries and materials.
   * @param {Pass} [pass]
   */
  follow(pass) {
    if (this.disposed) this.restoreParts();
    this.disposed = false;
    this.followParts(pass);
  }

  // What a subclass provides.

  /** @returns {import('../../base/lifetime.js').Lifetime} that of the buffer or grid */
  contentLifetime() {
    return abstract();
  }

  /**
   * @param {Pass} [_pass]
   * @returns {void}
   */
  followParts(_pass) {
    abstract();
  }

  /** @returns {Box3} */
  measureContent() {
    return abstract();
  }

  /**
   * The same object for as long as it holds. It may be unknown while instances are changing.
   * @param {boolean} _isNeeded whether the order of drawing depends on it
   * @returns {Box3 | undefined}
   */
  knownBox(_isNeeded) {
    return abstract();
  }

  /**
   * Whether a camera may as well be shown everything, so that moving it costs nothing.
   * @param {Camera} _camera
   * @param {boolean} _isShadow
   */
  needsNoCull(_camera, _isShadow) {
    return false;
  }

  /**
   * What a cull goes by, besides the camera: the same object for as long as it holds.
   * @param {boolean} _isShadow
   * @param {boolean} _frozen whether the settings are to be those of the last cull
   * @returns {unknown}
   */
  rulesFor(_isShadow, _frozen) {
    return abstract();
  }

  /**
   * A cull that suits some rules: the one given, or else a new one.
   * @param {any} _rules
   * @param {any} [_cull]
   * @returns {Cull<any> & {dispose(): void}}
   */
  cullFor(_rules, _cull) {
    return abstract();
  }

  /**
   * Finds a draw's instances in an up-to-date cull.
   * @param {any} _cull
   * @param {Draw} _draw
   * @returns {Span | undefined}
   */
  spanOf(_cull, _draw) {
    return abstract();
  }

  disposeParts() {}

  /** Undoes `disposeParts`. */
  restoreParts() {}
}
