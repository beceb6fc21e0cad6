/** All that it takes to draw one of our objects, whatever the renderer and whatever it shows. */
import { Sphere } from 'three';
import { remember } from '../../for-adapters.js';
import { CullCache } from '../culling/cull-cache.js';

/** @import { Box3, Camera, Intersection, Layers, Material, Matrix4, Mesh, Object3D, Raycaster } from 'three' */
/** @import { Source } from '../../for-adapters.js' */
/** @import { Occluders } from '../../index.js' */
/** @import { Selection } from '../culling/camera-cull.js' */
/** @import { PerInstance, RecordLayout } from '../shading/language.js' */
/** @import { Batch } from './batch.js' */
/** @import { Draw } from './draw.js' */

/** @typedef {'camera' | 'shadow' | 'compile'} Pass */

/**
 * @typedef {object} RendererHabits
 * @property {boolean} [drawsEyesTogether] whether one draw serves every camera of an ArrayCamera
 * @property {(drawing: Drawing, pass: Pass) => Pass} [checkPass] may throw, or know the pass better
 * @property {(drawing: Drawing, draws: Draw[], pass: Pass) => Object3D[]} [withHelpers] adds objects
 *   that the renderer must also be shown
 */
/** @typedef {(new (drawing: Drawing, batch: Batch, fading: boolean) => Draw) & RendererHabits} DrawClass */

/**
 * What an object shows: the instances of a buffer, or the cells of a grid.
 * @typedef {object} Content
 * @property {boolean} alive false once the buffer or grid has been disposed of
 * @property {(method: string) => void} check throws if it has been
 * @property {RecordLayout} records
 * @property {PerInstance} perInstance
 * @property {boolean} indexed whether a cull lists indices, and not the records themselves
 * @property {boolean} interleaved whether kinds and levels are mixed in one order of depth
 * @property {boolean} farFirst whether far levels are drawn before near ones
 * @property {boolean} mirrored whether any instance may be
 * @property {boolean} dependsOnEye whether levels or limits go by a camera's place
 * @property {import('../culling/level-rules.js').LevelRules} levels
 * @property {number} pixelError how many pixels the error of a level may cover
 * @property {Batch[]} batches replaced, never changed
 * @property {Source & {frames?: Source}} [poses] the texels that its parts' poses are in
 * @property {number} margin
 * @property {number} version differs whenever a cull may have to be repeated
 * @property {(isShadow: boolean) => unknown} rulesFor differs whenever a cull must be made afresh
 * @property {(pass?: Pass) => void} follow catches up with the caller's geometries and materials
 * @property {(transparent: boolean) => Box3 | undefined} knownBox the same object while it holds. It
 *   may be unknown while instances are changing, unless the order of drawing depends on it
 * @property {boolean} cullsOnlyByFrustum whether all cameras that see all of it draw the same
 * @property {(camera: Camera, matrixWorld: Matrix4) => boolean} [isNearlyAllSeenBy]
 * @property {() => Box3} measure around all that it draws, in the owner's space
 * @property {(drawing: Drawing) => Selection} newSelection
 * @property {(drawing: Drawing, raycaster: Raycaster, hits: Intersection[]) => void} intersect
 * @property {() => void} dispose
 */

/** @type {Draw[]} */
const NO_DRAWS = [];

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

export class Drawing {
  autoUpdate = true;
  /** In seconds, for animated parts. */
  time = 0;
  /** @type {import('../animation/player.js').Player | undefined} a model's */
  player;
  disposed = false;
  /** @type {Box3 | undefined} around all instances, if that is known */
  box;
  /** Around that box, or infinite. three.js orders draws by its centre. */
  sphere = new Sphere();
  /** @type {Material | null} the scene's, for this pass */
  overrideMaterial = null;
  /**
   * The material that a model or grid was made with, and never draws. Effects swap each mesh's
   * material for a pass, and any other than this then replaces those of all parts.
   * @type {Material | Material[] | undefined}
   */
  placeholder;
  /** Counts the passes for cameras, which tells the culls of one render from those of the next. */
  renders = 0;

  /** @type {Batch[]} */
  #batches = [];
  /** @type {Draw[]} */
  #draws = [];
  #farFirst = false;
  #fades = false;
  #transparent = false;

  /**
   * @param {Mesh} owner
   * @param {Layers} layers the owner's, for its draws to share
   * @param {DrawClass} DrawClass
   * @param {{name: string, content: Content, occluders: Occluders | null}} description
   */
  constructor(owner, layers, DrawClass, { name, content, occluders }) {
    this.owner = owner;
    this.layers = layers;
    this.DrawClass = DrawClass;
    this.name = name;
    this.content = content;
    this.occluders = occluders;
    this.culls = new CullCache(this);
  }

  /** Whether neither it nor what it draws has been disposed of. */
  get alive() {
    return !this.disposed && this.content.alive;
  }

  /** What has been put in place of the placeholder, if anything. */
  get swappedMaterial() {
    const { placeholder } = this;
    const material = placeholder && this.owner.material;
    return material === placeholder ? undefined : material;
  }

  /** @param {'castShadow' | 'receiveShadow'} flag which a model's own meshes may have */
  anyPartHas(flag) {
    return (
      this.placeholder !== undefined &&
      this.content.batches.some(({ part }) => part.appearance[flag])
    );
  }

  /**
   * Catches up with all edits, so that `sphere` is right. False if there is nothing to draw.
   * @param {Pass} pass
   */
  follow(pass) {
    const { content } = this;
    if (!content.alive) this.dispose();
    if (this.disposed) return false;
    if (pass !== 'shadow') this.renders++;
    content.follow(pass);
    const { batches, farFirst, levels } = content;
    if (batches !== this.#batches || farFirst !== this.#farFirst || levels.fades !== this.#fades)
      this.#listDraws();
    const box = content.knownBox(this.#transparent);
    if (box !== this.box) {
      this.box = box;
      if (box) box.getBoundingSphere(this.sphere);
      else this.sphere.radius = Infinity;
    }
    return true;
  }

  /**
   * The objects that a renderer is shown for one pass. Call `follow` first.
   * @param {Pass} pass
   * @returns {Object3D[]}
   */
  drawsFor(pass) {
    if (this.disposed) return NO_DRAWS;
    const { DrawClass } = this;
    const draws = this.#draws;
    this.overrideMaterial = pass === 'shadow' ? null : overrideMaterialOf(this.owner);
    let transparent = false;
    for (let k = 0; k < draws.length; k++) transparent = draws[k].prepare(pass) || transparent;
    this.#transparent = transparent;
    if (pass === 'compile') return draws.filter(({ visible }) => visible);
    return DrawClass.withHelpers?.(this, draws, pass) ?? draws;
  }

  /**
   * Makes a draw for each new batch, and another for its fading instances, since a shader that discards
   * is slower. Disposes of the draws of batches that have gone.
   */
  #listDraws() {
    const { batches, farFirst, levels } = this.content;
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

  dispose() {
    if (this.disposed) return;
    this.disposed = true;
    for (const each of [this.culls, ...this.#draws, this.content]) each.dispose();
  }
}
