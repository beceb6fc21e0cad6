/**
 * To WebGPURenderer a draw is a Mesh with a `count`. Between its `onBeforeRender` and the draw call the
 * renderer may run whole other renders, for shadows and mirrors, in which it is drawn too. So what it
 * is to draw is kept on a stack.
 */
import { InstancedBufferAttribute, REVISION } from 'three';
import { disposeWith, Lifetime, lifetimes } from '../../base/lifetime.js';
import { remember } from '../../base/remember.js';
import { currentClippingContext } from '../internals/renderer-state.js';
import { TOO_OLD_FOR_WEBGPU } from '../internals/releases.js';
import { EnclosingCamera } from '../culling/enclosing-camera.js';
import { Draw, DrawInputs } from '../drawing/draw.js';
import { RECENT_MATERIALS } from '../internals/proxy-material.js';
import { RecentlyUsed } from '../drawing/shared.js';
import { MORPHS } from '../shading/variant.js';
import { cameraProbe, mainCameraOf, noteMainCamera } from './camera-probe.js';
import { deviceOf, IndexAttribute } from './device.js';
import { morphTableOf, morphTargetsOf } from './morph-table.js';
import { setInputs } from './node-language.js';
import { sharedProxies } from './proxy-materials.js';
import { enableRangeDraws } from './range-draws.js';

/** @import { BufferGeometry, Camera, Group, Material, Object3D, Scene } from 'three' */
/** @import { Source } from '../../for-adapters.js' */
/** @import { Batch } from '../drawing/batch.js' */
/** @import { Span } from '../drawing/draw.js' */
/** @import { Drawing, Pass } from '../drawing/drawing.js' */

/** WebGPU's default limit. */
const MOST_VERTEX_BUFFERS = 8;

const NO_INDICES = new InstancedBufferAttribute(new Uint32Array(1), 1);

/** Nodes that are updated for each object read these from the draw. */
const OWNERS_PROPERTIES = ['name', 'userData', 'position', 'rotation', 'quaternion', 'scale'];

export class WebgpuDraw extends Draw {
  static drawsEyesTogether = true;

  /** With this, three.js's materials apply its `instanceColor` node. */
  instanceColor = true;

  #recent = new RecentlyUsed(sharedProxies, RECENT_MATERIALS);
  /** @type {(DrawInputs & {bound?: boolean})[]} one for each depth of renders within renders */
  #stack = [];
  #depth = -1;
  #shadowComing = false;
  /** @type {WeakMap<Source, IndexAttribute>} for each cull's list */
  #indexAttributes = new WeakMap();
  #lifetime = new Lifetime('draw');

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

  /** @param {BufferGeometry} geometry */
  indexingFor({ attributes }) {
    return Object.keys(attributes).length < MOST_VERTEX_BUFFERS ? 'attribute' : 'texture';
  }

  /** @type {(device: unknown, list: Source, span: Span) => unknown} */
  uploadIndices(_device, list, span) {
    const make = () => disposeWith(new IndexAttribute(list), this.#lifetime, lifetimes.get(list));
    return remember(this.#indexAttributes, list, make).upload(span);
  }

  /** @param {Material} material */
  proxyFor(material) {
    return this.#recent.get(material).for(this.variant, this.original);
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
    this.#shadowComing = false;
    this.#checkRenderer(renderer);
    if (scene.parent && drawing.overrideMaterial && !isShadow)
      return this.#drawForInnerScene(renderer, scene, camera, group);
    this.callOwner('onBeforeRender', renderer, scene, camera, material, group);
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
    this.fill(inputs, device, cull);
    const { span } = inputs;
    if (span?.ranges) enableRangeDraws(renderer.backend);
    const { geometry } = batch.part.appearance;
    if (span && variant.pose?.morphed && morphTargetsOf(geometry).length)
      this.upload(inputs, MORPHS, morphTableOf(geometry));
    inputs.bound = false;
    this.#depth++;
  }

  /**
   * A scene is being rendered apart from the one around it, whose override this draw has taken on. So
   * it draws with its own material, and leaves the renderer nothing to draw.
   * @type {(renderer: any, scene: Scene, camera: Camera, group: Group) => void}
   */
  #drawForInnerScene(renderer, scene, camera, group) {
    const { drawing, geometry } = this;
    const { overrideMaterial } = drawing;
    const [material, lights] = [this.proxyFor(this.original), renderer.lighting.getNode(scene)];
    const clippingContext = currentClippingContext(renderer);
    drawing.overrideMaterial = null;
    renderer.renderObject(this, scene, camera, geometry, material, group, lights, clippingContext);
    drawing.overrideMaterial = overrideMaterial;
    this.#stack[++this.#depth] = new DrawInputs();
  }

  /** @type {WebgpuDraw['onBeforeRender']} */
  onAfterRender(renderer, scene, camera, _geometry, material, group) {
    if (!this.#stack[this.#depth--].device) return;
    this.callOwner('onAfterRender', renderer, scene, camera, material, group);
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
   * @param {boolean} hasInstancedNode
   */
  bindInputs(hasInstancedNode) {
    if (hasInstancedNode) {
      throw new TypeError(
        `${this.drawing.name}: instancedBufferAttribute() cannot follow culling; put the attribute in the buffer or on the geometry, and read it with attribute()`,
      );
    }
    const inputs = this.#inputs;
    if (inputs) inputs.bound = true;
    setInputs(this, inputs);
  }

  /** Its shader's attribute. */
  get indices() {
    return (this.#inputs?.span && this.#inputs.indices) || NO_INDICES;
  }

  /** For range-draws.js. */
  get pendingRanges() {
    const span = this.#inputs?.span;
    return span?.ranges && span;
  }

  /** Until it is bound it says 1, since three.js builds a shader apart for each object that has more. */
  beforeDrawCall() {
    const inputs = this.#inputs;
    return inputs?.bound ? (inputs.span?.count ?? 0) : 1;
  }

  dispose() {
    super.dispose();
    this.#recent.dispose();
    this.#lifetime.end();
  }
}
