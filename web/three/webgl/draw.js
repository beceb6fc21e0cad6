/**
 * To WebGLRenderer a draw is an InstancedMesh. The renderer sets up the program, the uniforms and the
 * vertex array. The draw then binds its own few inputs, and makes the calls for a range table or for packed copies itself.
 */
import { DoubleSide, InstancedBufferAttribute, Vector4 } from 'three';
import { eyeOf } from '../culling/headset.js';
import { noteViewport } from '../culling/viewports.js';
import { Draw, DrawInputs } from '../drawing/draw.js';
import { overrideMaterialOf } from '../drawing/drawing.js';
import { TEXTURE_COUNT } from '../shading/variant.js';
import { freeOnContextLoss } from '../internals/context-loss.js';
import { ThreeGlDevice } from '../internals/gl-state.js';
import { programOf } from '../internals/programs.js';
import { samplerName } from './glsl-inputs.js';
import { drawOnGl } from '../drawing/sub-draws.js';
import { ProxySlot } from './proxy-materials.js';

/** @import { BufferGeometry, Camera, Group, Material, Scene, WebGLRenderer } from 'three' */
/** @import { Span } from '../drawing/draw.js' */
/** @import { Pass } from '../drawing/drawing.js' */

/** No shader reads these, but they give it the defines that an InstancedMesh would. */
const NO_MATRICES = new InstancedBufferAttribute(new Float32Array(16), 16);
const NO_COLORS = new InstancedBufferAttribute(new Float32Array(3), 3);

const viewport = new Vector4();

/** @typedef {Record<'draw' | 'partMatrix' | 'clock', WebGLUniformLocation | null>} Uniforms */

/** @type {WeakMap<object, Uniforms>} by three.js's object for a program */
const uniformsOfPrograms = new WeakMap();

/**
 * Finds the current program's uniforms, and gives its samplers their units.
 * @param {ThreeGlDevice} device
 * @param {{program: WebGLProgram}} program
 */
function findUniforms({ gl, topUnit }, program) {
  const find = (/** @type {string} */ name) => gl.getUniformLocation(program.program, name);
  for (let k = 0; k < TEXTURE_COUNT; k++) gl.uniform1i(find(samplerName(k)), topUnit - k);
  const found = { draw: find('ibDraw'), partMatrix: find('ibPartMatrix'), clock: find('ibClock') };
  uniformsOfPrograms.set(program, found);
  return found;
}

export class WebglDraw extends Draw {
  isInstancedMesh = true;
  instanceMatrix = NO_MATRICES;
  instanceColor = NO_COLORS;
  morphTexture = null;
  /** @type {import('./shader.js').ImpostorGlsl | undefined} see model-draw.js */
  impostorGlsl;
  /** @type {typeof import('./as-clone.js') | undefined} likewise */
  asClone;

  #inputs = new DrawInputs();
  #forCamera = new ProxySlot();
  /** @type {Partial<Record<'shadow' | 'depth' | 'distance' | 'override', ProxySlot>>} */
  #otherSlots = {};
  /** @type {WebGLRenderer | undefined} set from just before a draw until just after it */
  #renderer;
  /** @type {any} the proxy that it is drawn with then */
  #drawnWith;
  /** @type {any} the program that these were last found for */
  #program;
  /** @type {Uniforms} */
  #uniforms = /** @type {any} */ (undefined);
  /** @type {import('../drawing/sub-draws.js').GlCall} */
  #call = {
    mode: 0,
    indexBytes: 0,
    wireframe: false,
    setRange: (/** @type {number} */ range) => void (range && this.#setDrawUniform(range)),
    /** @type {(vertices: number, instances: number) => void} */
    count: (vertices, instances) =>
      this.#renderer?.info.update(vertices, this.#call.mode, instances),
  };

  /**
   * @param {Material} material
   * @param {Pass} pass
   */
  proxyFor(material, pass) {
    // A shadow pass draws with `shadowMaterial`, and only reads from this material.
    return pass === 'shadow' ? material : this.#forCamera.proxyOf(this, material);
  }

  /**
   * @param {'depth' | 'distance'} kind
   * @returns {Material}
   */
  shadowMaterial(kind) {
    const name = kind === 'depth' ? 'customDepthMaterial' : 'customDistanceMaterial';
    const slots = this.#otherSlots;
    const material =
      this.drawing.owner[name] ??
      this.batch.part.appearance[name] ??
      (slots.shadow ??= new ProxySlot()).proxiesOf(this.original).shadowMaterial(kind);
    return (slots[kind] ??= new ProxySlot()).proxyOf(this, material);
  }

  /** @type {(renderer: WebGLRenderer, scene: Scene, camera: Camera, geometry: BufferGeometry, material: Material, group: Group) => void} */
  onBeforeRender(renderer, scene, camera, _geometry, material, group) {
    const waits = this.glassGroups?.has(material);
    if (!waits) this.callOwner('onBeforeRender', renderer, scene, camera, material, group);
    this.#begin(renderer, camera, camera, false, material, group);
    if (waits) return void (this.#renderer = undefined);
    this.#forCamera.proxies?.shareUniforms(renderer);
    if (scene.parent) this.#drawForInnerScene(renderer, scene, camera, group);
  }

  /**
   * Which scene is being rendered is not known until now. If it is one inside another, and their
   * overrides differ, this draws with the right material and leaves the renderer nothing to draw.
   * @param {WebGLRenderer} renderer
   * @param {Scene} scene
   * @param {Camera} camera
   * @param {any} group
   */
  #drawForInnerScene(renderer, scene, camera, group) {
    const override = scene.overrideMaterial ?? null;
    if (override === overrideMaterialOf(scene) || !this.original.allowOverride) return;
    const slot = (this.#otherSlots.override ??= new ProxySlot());
    this.#drawnWith = slot.proxyOf(this, override ?? this.original);
    this.#drawNow(renderer, scene, camera, this.#drawnWith, group);
    this.#renderer = undefined;
  }

  /** @type {WebglDraw['onBeforeRender']} */
  onAfterRender(renderer, scene, camera, _geometry, material, group) {
    this.#renderer = undefined;
    const glass = this.glassGroups?.get(material);
    if (glass)
      glass.lead(this, /** @type {any} */ (this.#inputs.cull)?.ranges, renderer, scene, camera);
    else this.callOwner('onAfterRender', renderer, scene, camera, material, group);
    // A hook has disposed of the owner, and the renderer has compiled the proxy again since.
    if (this.drawing.disposed) material.dispatchEvent({ type: 'dispose' });
  }

  /** @type {Draw['drawTurn']} */
  drawTurn(turn, renderer, scene, camera, material) {
    const [{ geometry }, group] = [this, /** @type {any} */ (null)];
    this.callOwner('onBeforeRender', renderer, scene, camera, material, group);
    material.onBeforeRender(renderer, scene, camera, geometry, this, group);
    this.#begin(renderer, camera, camera, false, material, group);
    this.#inputs.turn = turn;
    this.#forCamera.proxies?.shareUniforms(renderer);
    if (scene.parent) this.#drawForInnerScene(renderer, scene, camera, group);
    // The renderer draws a two-sided wireframe twice, though lines have no sides.
    const isDoubled = material.side === DoubleSide && !material.forceSinglePass;
    for (let left = 1 + Number(isDoubled); left--;)
      this.#drawNow(renderer, scene, camera, material, group);
    this.#renderer = undefined;
    this.callOwner('onAfterRender', renderer, scene, camera, material, group);
  }

  /** @type {(renderer: WebGLRenderer, scene: Scene, camera: Camera, material: Material, group: any) => void} */
  #drawNow(renderer, scene, camera, material, group) {
    this.modelViewMatrix.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
    this.normalMatrix.getNormalMatrix(this.modelViewMatrix);
    renderer.renderBufferDirect(camera, scene, this.geometry, material, this, group);
  }

  /** @type {(renderer: WebGLRenderer, object: any, camera: Camera, shadowCamera: Camera, geometry: BufferGeometry, material: Material, group: Group) => void} */
  onBeforeShadow(renderer, _object, camera, shadowCamera, _geometry, material, group) {
    this.callOwnerInShadow('onBeforeShadow', renderer, camera, shadowCamera, material, group);
    this.#begin(renderer, shadowCamera, camera, true, material, group);
  }

  /** @type {WebglDraw['onBeforeShadow']} */
  onAfterShadow(renderer, _object, camera, shadowCamera, _geometry, material, group) {
    this.#renderer = undefined;
    this.callOwnerInShadow('onAfterShadow', renderer, camera, shadowCamera, material, group);
  }

  /** `compile` gives no hook the renderer, but the one that has just compiled the material is known. */
  afterCompile() {
    const renderer = this.#forCamera.proxies?.compiledBy?.deref();
    if (renderer) this.uploadFrames(this.#inputs, ThreeGlDevice.of(renderer));
  }

  /**
   * Culls and uploads.
   * @param {WebGLRenderer} renderer
   * @param {Camera} camera
   * @param {Camera} mainCamera
   * @param {boolean} isShadow
   * @param {Material} material
   * @param {Group} group
   */
  #begin(renderer, camera, mainCamera, isShadow, material, group) {
    const { drawing } = this;
    if (!Reflect.get(renderer, 'isWebGLRenderer')) {
      throw new TypeError(
        `${drawing.name}: this one is for WebGLRenderer; under WebGPURenderer, import it from 'instancing-wasm/three/webgpu'`,
      );
    }
    const inputs = this.#inputs;
    const device = ThreeGlDevice.of(renderer);
    if (device !== inputs.device) freeOnContextLoss(renderer, this);
    this.batch.noteDrawn?.(device);
    const eye = drawing.dependsOnEye ? eyeOf(renderer, mainCamera) : mainCamera;
    if (drawing.levels.byError) {
      const height = isShadow
        ? device.gl.drawingBufferHeight
        : renderer.getCurrentViewport(viewport).w;
      noteViewport(eye, height, isShadow);
    }
    const cull = drawing.culls.for(renderer.info.render.frame, camera, eye, isShadow);
    this.fill(inputs, device, cull, isShadow, group);
    this.#renderer = renderer;
    this.#drawnWith = material;
  }

  beforeDrawCall() {
    const renderer = this.#renderer;
    const { span, copy, bothSides } = this.#inputs;
    if (!renderer || !span) return 0;
    const device = /** @type {ThreeGlDevice} */ (this.#inputs.device);
    this.#bindInputs(renderer, device);
    if (!span.ranges && !copy) return span.count << bothSides;
    this.#makeCalls(device);
    return 0;
  }

  /**
   * @param {WebGLRenderer} renderer
   * @param {ThreeGlDevice} device
   */
  #bindInputs(renderer, device) {
    const { gl } = device;
    const { variant, batch } = this;
    const program = programOf(renderer, this.#drawnWith);
    if (program !== this.#program) {
      this.#uniforms = uniformsOfPrograms.get(program) ?? findUniforms(device, program);
      this.#program = program;
    }
    const { textures } = this.#inputs;
    for (let k = 0; k < textures.length; k++) if (textures[k]) device.bindTexture(k, textures[k]);

    const { partMatrix, clock } = this.#uniforms;
    this.#setDrawUniform(0);
    if (partMatrix && batch.part.pose)
      gl.uniformMatrix4fv(partMatrix, false, batch.part.pose.floats);
    if (clock) gl.uniform3fv(clock, this.#inputs.clock);
    if (variant.mirrored) device.disableFaceCulling();
  }

  /** @param {number} range the first that the next call draws */
  #setDrawUniform(range) {
    const { device, span, tag, bothSides } = this.#inputs;
    const { first, count } = /** @type {Span} */ (span);
    device?.gl?.uniform4ui(this.#uniforms.draw, first + range, count, tag, bothSides);
  }

  /** @param {ThreeGlDevice} device */
  #makeCalls(device) {
    const [{ gl }, call] = [device, this.#call];
    /** @type {any} */
    const { isMesh, isPoints, isLineSegments, isLineLoop, geometry } = this;
    const wireframe = (call.wireframe = isMesh && this.#drawnWith.wireframe === true);
    const lines =
      wireframe || isLineSegments ? gl.LINES : isLineLoop ? gl.LINE_LOOP : gl.LINE_STRIP;
    call.mode = isPoints ? gl.POINTS : isMesh && !wireframe ? gl.TRIANGLES : lines;
    // The index that three.js makes for a wireframe has the narrower type if that will do.
    const wireBytes = geometry.attributes.position.count < 65535 ? 2 : 4;
    call.indexBytes = wireframe ? wireBytes : (geometry.index?.array.BYTES_PER_ELEMENT ?? 0);
    drawOnGl(this.#inputs, device, call);
  }

  dispose() {
    super.dispose();
    for (const slot of [this.#forCamera, ...Object.values(this.#otherSlots)]) slot.dispose();
  }
}
