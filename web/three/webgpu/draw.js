/**
 * To WebGPURenderer a draw is a Mesh with a `count`. Between its `onBeforeRender` and the draw call the
 * renderer may run whole other renders, for shadows and mirrors, in which it is drawn too. So what it
 * is to draw is kept on a stack.
 */
import { InstancedBufferAttribute, REVISION } from 'three';
import { remember } from '../../instances/for-adapters.js';
import { Draw } from '../draw.js';
import { EnclosingCamera } from '../enclosing-camera.js';
import { HeldSources } from '../shared.js';
import { RecentMaterials } from '../stand-in.js';
import { MORPHS, POSES, RECORDS, setInputs, TABLE } from './inputs.js';
import { morphTableOf, morphTargetsOf } from './morph-table.js';
import { mainCameraOf, noteMainCamera, cameraProbe } from './camera-probe.js';
import { standIns } from './stand-ins.js';
import { IndexAttributes, sharedTextures, Textures } from './uploads.js';

/** @import { BufferGeometry, Camera, Group, Material, Object3D, Scene, Texture } from 'three' */
/** @import { Drawing } from '../drawing.js' */

/**
 * One draw call to come.
 * @typedef {object} PendingDraw
 * @property {number} count
 * @property {boolean} begun
 * @property {InstancedBufferAttribute} indices
 * @property {(Texture | undefined)[]} textures
 */

const TOO_OLD = parseInt(REVISION) < 188;

const NO_INDICES = new InstancedBufferAttribute(new Uint32Array(1), 1);
/** @type {PendingDraw} */
const NOTHING_PENDING = { count: 0, begun: false, indices: NO_INDICES, textures: [] };

/**
 * How many passes other than those for shadows each has been in. That tells views which are of one frame.
 * @type {WeakMap<Drawing, number>}
 */
const passCounts = new WeakMap();

/** @param {Drawing} drawing */
const isShadowPass = ({ overrideMaterial }) =>
  overrideMaterial !== null && Reflect.get(overrideMaterial, 'isShadowPassMaterial') === true;

/** @type {(object: Object3D | null) => boolean} */
const isBundled = (object) =>
  object !== null && (Reflect.get(object, 'isBundleGroup') === true || isBundled(object.parent));

export class WebgpuDraw extends Draw {
  static drawsEyesTogether = true;

  /** With this, three.js's materials apply its `instanceColor` node. */
  instanceColor = true;

  #recent = new RecentMaterials(standIns);
  #held = new HeldSources(sharedTextures);
  /** @type {PendingDraw[]} */
  #pending = [];
  #shadowComing = false;

  /**
   * @param {Drawing} drawing
   * @param {import('../part.js').Part} part
   * @param {number} slot
   */
  constructor(drawing, part, slot) {
    super(drawing, part, slot);
    // Nodes that are updated for each object read these from the draw.
    const { owner } = drawing;
    const callers = Object.keys(owner).filter(
      (name) => !(name in this) && !/^(is|instance)[A-Z]/.test(name),
    );
    for (const name of [
      'name',
      'userData',
      'position',
      'rotation',
      'quaternion',
      'scale',
      ...callers,
    ])
      Object.defineProperty(this, name, { get: () => Reflect.get(owner, name) });
  }

  /**
   * @param {Drawing} drawing
   * @param {Draw[]} draws
   * @returns {Object3D[]}
   */
  static startPass(drawing, draws) {
    if (TOO_OLD)
      throw new Error(
        `${drawing.name}: under WebGPURenderer it needs three.js 0.188 or later, and this is 0.${REVISION}`,
      );
    if (isBundled(drawing.owner))
      throw new TypeError(
        `${drawing.name}: it culls for each frame, so it cannot be in a BundleGroup, which is recorded once`,
      );
    if (isShadowPass(drawing)) return draws;
    passCounts.set(drawing, (passCounts.get(drawing) ?? 0) + 1);
    return drawing.dependsOnEye && draws.some(({ casts }) => casts)
      ? [cameraProbe, ...draws]
      : draws;
  }

  /** @param {boolean} compiling */
  prepare(compiling) {
    const transparent = super.prepare(compiling);
    // three.js warns of a geometry that has yet to be given.
    this.visible = this.geometry.hasAttribute('position');
    this.castShadow = this.casts;
    this.inShadowPass = isShadowPass(this.drawing);
    if (this.inShadowPass) this.shown = this.original;
    if (this.part.pose?.traits.morphed) {
      if (this.original.vertexColors && this.geometry.morphAttributes.color)
        throw new RangeError(
          `${this.drawing.name}: under WebGPURenderer, a model with clips or bones cannot morph its colours`,
        );
      // The weights are in the bake, so three.js's own morphing is to do nothing.
      this.morphTargetInfluences = this.morphTargetInfluences?.map(() => 0);
    }
    return transparent;
  }

  /** @param {Material} material */
  standInFor(material) {
    // The renderer is about to order it by this. The geometry has its own again when it is next followed.
    this.geometry.boundingSphere = this.drawing.sphere;
    return this.#recent.get(material).for(/** @type {any} */ (this.variant), this.original);
  }

  /** @type {(renderer: any, object: any, camera: Camera, shadowCamera: Camera, geometry: BufferGeometry, material: Material, group: Group) => void} */
  onBeforeShadow(renderer, _object, camera, shadowCamera, _geometry, material, group) {
    this.#checkRenderer(renderer);
    this.callOwnerInShadow('onBeforeShadow', renderer, camera, shadowCamera, material, group);
    this.#shadowComing = true;
  }

  /** @type {WebgpuDraw['onBeforeShadow']} */
  onAfterShadow(renderer, _object, camera, shadowCamera, _geometry, material, group) {
    this.callOwnerInShadow('onAfterShadow', renderer, camera, shadowCamera, material, group);
  }

  /** @type {(renderer: any, scene: Scene, camera: any, geometry: BufferGeometry, material: Material, group: Group) => void} */
  onBeforeRender(renderer, scene, camera, _geometry, _material, group) {
    const isShadow = this.#shadowComing;
    this.#shadowComing = false;
    this.#checkRenderer(renderer);
    this.callOwner('onBeforeRender', renderer, scene, camera, group);
    if (!isShadow) noteMainCamera(renderer, camera);
    const frame = renderer.info.frame + (passCounts.get(this.drawing) ?? 0);
    this.select(
      frame,
      camera.cameras?.length ? EnclosingCamera.around(camera) : camera,
      mainCameraOf(renderer),
    );
    this.#pending.push(this.length ? this.#upload(renderer) : { ...NOTHING_PENDING });
  }

  /** @type {WebgpuDraw['onBeforeRender']} */
  onAfterRender(renderer, scene, camera, _geometry, _material, group) {
    this.#pending.pop();
    this.callOwner('onAfterRender', renderer, scene, camera, group);
  }

  /** @param {object} renderer */
  #checkRenderer(renderer) {
    if ('backend' in renderer) return;
    throw new TypeError(
      `${this.drawing.name}: this one is for WebGPURenderer; under WebGLRenderer, import it from 'instancing-wasm/three'`,
    );
  }

  /**
   * @param {{backend: object}} renderer
   * @returns {PendingDraw}
   */
  #upload(renderer) {
    const { view, batch, part } =
      /** @type {{[K in 'view' | 'batch' | 'part']: NonNullable<Draw[K]>}} */ (this);
    const pending = {
      ...NOTHING_PENDING,
      count: batch.count,
      textures: /** @type {PendingDraw['textures']} */ ([]),
    };
    /** @type {any} */
    const own = remember(view.uploads, batch.indices ?? batch.records, (source) =>
      batch.indices ? new IndexAttributes(source) : new Textures(source),
    );
    if (batch.indices) pending.indices = own.of(part, batch);
    pending.textures[RECORDS] = (batch.indices ? this.#held.get(RECORDS, batch.records) : own).in(
      renderer,
    );
    const { shape, pose } = part;
    if (shape.table) pending.textures[TABLE] = this.#held.get(TABLE, shape.table).in(renderer);
    if (pose?.bake) pending.textures[POSES] = this.#held.get(POSES, pose.bake).in(renderer);
    if (pose?.traits.morphed && morphTargetsOf(shape.original).length)
      pending.textures[MORPHS] = this.#held.get(MORPHS, morphTableOf(shape.original)).in(renderer);
    return pending;
  }

  /**
   * Its shader calls this once any renders inside this one are done.
   * @param {boolean} hasInstancedNode
   */
  bindInputs(hasInstancedNode) {
    if (hasInstancedNode) {
      throw new TypeError(
        `${this.drawing.name}: instancedBufferAttribute() cannot follow culling; put the attribute in the buffer or on the geometry, and read it with attribute()`,
      );
    }
    const pending = this.#pending.at(-1);
    if (pending) pending.begun = true;
    setInputs((pending ?? NOTHING_PENDING).textures, this.part.pose, this.drawing.time);
  }

  /** Its shader's attribute. */
  get indices() {
    return (this.#pending.at(-1) ?? NOTHING_PENDING).indices;
  }

  /** Until then it says 1, since three.js builds a shader apart for each object that has more. */
  // @ts-expect-error A field of Mesh becomes an accessor.
  get count() {
    const pending = this.#pending.at(-1);
    return pending?.begun ? pending.count : 1;
  }

  set count(_) {}

  dispose() {
    super.dispose();
    this.#recent.dispose();
    this.#held.dispose();
  }
}
