/**
 * To WebGPURenderer a draw is a Mesh with a `count`. Between its `onBeforeRender` and the draw call the
 * renderer may run whole other renders, for shadows and mirrors, in which it is drawn too. So what it
 * is to draw is kept on a stack.
 */
import { REVISION } from 'three';
import { remember } from '../../base/remember.js';
import { clippingContextOf } from '../internals/renderer-state.js';
import { TOO_OLD_FOR_WEBGPU } from '../internals/releases.js';
import { EnclosingCamera } from '../culling/enclosing-camera.js';
import { Draw, DrawInputs } from '../drawing/draw.js';
import { RECENT_MATERIALS } from '../internals/proxy-material.js';
import { RecentlyUsed } from '../drawing/shared.js';
import { noteNumbersVertices } from '../drawing/vertex-numbers.js';
import { withOneCopy } from '../shading/tag.js';
import { MORPHS, PREVIOUS_POSES, PREVIOUS_RECORDS } from '../shading/variant.js';
import { cameraProbe, mainCameraOf, noteMainCamera } from './camera-probe.js';
import { deviceOf } from './device.js';
import { morphTableOf, morphTargetsOf } from './morph-table.js';
import { previousClock, setInputs } from './node-language.js';
import { enableOwnCalls } from './own-calls.js';
import { PreviousFrame } from './previous-frame.js';
import { sharedProxies } from './proxy-materials.js';

/** @import { BufferGeometry, Camera, Group, Material, Object3D, Scene } from 'three' */
/** @import { Batch } from '../drawing/batch.js' */
/** @import { Drawing, Pass } from '../drawing/drawing.js' */

/** @type {WeakMap<Drawing, PreviousFrame>} for those that have been asked for velocity */
const previousFrames = new WeakMap();

/** Nodes that are updated for each object read these from the draw. */
const OWNERS_PROPERTIES = ['name', 'userData', 'position', 'rotation', 'quaternion', 'scale'];

export class WebgpuDraw extends Draw {
  static drawsEyesTogether = true;
  static drawsMirroredInOnePass = true;

  /** With this, three.js's materials apply its `instanceColor` node. */
  instanceColor = true;

  #recent = new RecentlyUsed(sharedProxies, RECENT_MATERIALS);
  /** @type {(DrawInputs & {bound?: boolean, waits?: boolean})[]} one for each depth of renders within renders */
  #stack = [];
  #depth = -1;
  #shadowComing = false;
  /** @type {Material | undefined} its last proxy of a scene's override */
  #overriding;
  /** @type {DrawInputs['turn']} */
  #turnComing;

  /**
   * @param {Drawing} drawing
   * @param {Batch} batch
   * @param {boolean} fading
   */
  constructor(drawing, batch, fading) {
    super(drawing, batch, fading);
    const { owner } = drawing;
    const callers = Object.keys(owner).filter(
      (name) => !(name in this) && !/^(is|instance)[A-Z]/.test(name),
    );
    for (const name of [...OWNERS_PROPERTIES, ...callers])
      Object.defineProperty(this, name, { get: () => Reflect.get(owner, name) });
  }

  /**
   * This renderer draws a shadow map as it does any scene, but under an override material.
   * @param {Drawing} drawing
   * @param {Pass} pass
   * @returns {Pass}
   */
  static checkPass({ name, owner }, pass) {
    if (TOO_OLD_FOR_WEBGPU)
      throw new Error(
        `${name}: under WebGPURenderer it needs three.js 0.188 or later, and this is 0.${REVISION}`,
      );
    for (let /** @type {any} */ node = owner; node; node = node.parent) {
      if (node.overrideMaterial?.isShadowPassMaterial) pass = 'shadow';
      if (node.isBundleGroup)
        throw new TypeError(
          `${name}: it culls for each frame, so it cannot be in a BundleGroup, which is recorded once`,
        );
    }
    return pass;
  }

  /**
   * @param {Drawing} drawing
   * @param {Draw[]} draws
   * @param {Pass} pass
   * @returns {Object3D[]}
   */
  static withHelpers({ dependsOnEye }, draws, pass) {
    const probing = pass === 'camera' && dependsOnEye;
    return probing && draws.some(({ castShadow }) => castShadow) ? [cameraProbe, ...draws] : draws;
  }

  /** @param {Pass} pass */
  prepare(pass) {
    const transparent = super.prepare(pass);
    const { geometry } = this;
    // three.js warns of a geometry that has yet to be given.
    if (!(this.visible &&= geometry.hasAttribute('position'))) return false;
    // The renderer is about to order it by this.
    geometry.boundingSphere = this.drawing.sphere;
    if (this.variant.pose?.morphed) {
      if (this.original.vertexColors && geometry.morphAttributes.color)
        throw new RangeError(
          `${this.drawing.name}: under WebGPURenderer, a model with clips or bones cannot morph its colours`,
        );
      // The weights are in the bake, so three.js's own morphing is to do nothing.
      this.morphTargetInfluences = this.morphTargetInfluences?.map(() => 0);
    }
    return transparent;
  }

  /** @param {Material} material */
  proxyFor(material) {
    const proxy = this.#recent.get(material).for(this.variant, this.original);
    if (material !== this.original) this.#overriding = proxy;
    return proxy;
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
  onBeforeRender(renderer, scene, camera, _geometry, material, group) {
    const { drawing, variant, batch } = this;
    const isShadow = this.#shadowComing;
    const turn = this.#turnComing;
    this.#shadowComing = false;
    this.#turnComing = undefined;
    this.#checkRenderer(renderer);
    if (material === this.#overriding && Object.getPrototypeOf(material) !== scene.overrideMaterial)
      return this.#drawWithoutOverride(renderer, scene, camera, group);
    const waits = !isShadow && !turn && this.glassGroups?.has(material);
    if (!waits) this.callOwner('onBeforeRender', renderer, scene, camera, material, group);
    if (!isShadow) noteMainCamera(renderer, camera);

    const device = deviceOf(renderer);
    batch.noteDrawn?.(device);
    const cull = drawing.culls.for(
      renderer.info.frame + drawing.renders,
      camera.cameras?.length ? EnclosingCamera.around(camera) : camera,
      mainCameraOf(renderer),
      isShadow,
    );
    const inputs = (this.#stack[this.#depth + 1] ??= new DrawInputs());
    this.fill(inputs, device, cull, isShadow, group);
    const { span } = inputs;
    if (span?.ranges || inputs.copy) enableOwnCalls(renderer.backend);
    const { geometry } = batch.part.appearance;
    if (span && variant.pose?.morphed && morphTargetsOf(geometry).length)
      this.upload(inputs, MORPHS, morphTableOf(geometry));
    inputs.bound = false;
    inputs.waits = waits;
    inputs.turn = turn;
    this.#depth++;
  }

  /**
   * It has taken on an override that is not this render's: that of a scene around this one, or of a render inside
   * this one. So it draws with its own material, and leaves the renderer nothing to draw.
   * @type {(renderer: any, scene: Scene, camera: Camera, group: Group) => void}
   */
  #drawWithoutOverride(renderer, scene, camera, group) {
    this.#drawNow(renderer, scene, camera, this.proxyFor(this.original), group);
    this.#stack[++this.#depth] = new DrawInputs();
  }

  /** @type {(renderer: any, scene: Scene, camera: Camera, material: Material, group?: Group | null) => void} */
  #drawNow(renderer, scene, camera, material, group = null) {
    const lights = renderer.lighting.getNode(scene);
    const clipping = clippingContextOf(renderer, scene, this.drawing.owner);
    renderer.renderObject(this, scene, camera, this.geometry, material, group, lights, clipping);
  }

  /** @type {Draw['drawTurn']} */
  drawTurn(turn, renderer, scene, camera, material) {
    this.#turnComing = turn;
    this.#drawNow(renderer, scene, camera, material);
  }

  /** @type {WebgpuDraw['onBeforeRender']} */
  onAfterRender(renderer, scene, camera, _geometry, material, group) {
    const { device, waits, cull } = this.#stack[this.#depth--];
    if (waits)
      this.glassGroups
        ?.get(material)
        ?.lead(this, /** @type {any} */ (cull)?.ranges, renderer, scene, camera);
    else if (device) this.callOwner('onAfterRender', renderer, scene, camera, material, group);
  }

  /** @param {object} renderer */
  #checkRenderer(renderer) {
    if ('backend' in renderer) return;
    throw new TypeError(
      `${this.drawing.name}: this one is for WebGPURenderer; under WebGLRenderer, import it from 'instancing-wasm/three'`,
    );
  }

  get #inputs() {
    return this.#depth < 0 ? undefined : this.#stack[this.#depth];
  }

  /**
   * Its shader calls this once any renders inside this one are done.
   * @param {{instanced: boolean}[]} bufferNodes those that bring a buffer of their own
   * @param {number} [frame] its number, if the shader gives velocity
   */
  bindInputs(bufferNodes, frame) {
    if (bufferNodes.some(({ instanced }) => instanced)) {
      throw new TypeError(
        `${this.drawing.name}: instancedBufferAttribute() cannot follow culling; put the attribute in the buffer or on the geometry, and read it with attribute()`,
      );
    }
    const inputs = this.#inputs;
    if (inputs) inputs.bound = true;
    if (bufferNodes.length) {
      // Such a buffer has values for one copy only.
      if (inputs) inputs.tag = withOneCopy(inputs.tag);
      if (this.batch.hasMany) noteNumbersVertices(this.original);
    }
    if (inputs?.device && frame !== undefined) this.#uploadPrevious(inputs, frame);
    setInputs(this, inputs);
  }

  /** @type {(inputs: DrawInputs, frame: number) => void} */
  #uploadPrevious(inputs, frame) {
    if (!inputs.cull) return;
    const make = (/** @type {any} */ drawing) => new PreviousFrame(drawing);
    const previous = remember(previousFrames, this.drawing, make);
    previous.follow(frame);
    previousClock.value.fromArray(previous.clock);
    this.upload(inputs, PREVIOUS_RECORDS, previous.records);
    if (previous.poses.floats.length) this.upload(inputs, PREVIOUS_POSES, previous.poses);
  }

  /** For own-calls.js. */
  get ownCalls() {
    const inputs = this.#inputs;
    return inputs?.span && (inputs.span.ranges || inputs.copy) && inputs;
  }

  /** Until it is bound it says 1, since three.js builds a shader apart for each object that has more. */
  beforeDrawCall() {
    const inputs = this.#inputs;
    if (!inputs?.bound) return 1;
    return inputs.waits ? 0 : (inputs.span?.count ?? 0) << inputs.bothSides;
  }

  dispose() {
    super.dispose();
    this.#recent.dispose();
    if (this.drawing.disposed) previousFrames.delete(this.drawing);
  }
}
