import {
  checkAttached,
  checkDirection,
  checkFloat,
  checkInteger,
  checkRecord,
  checkVector,
  isTypedArray,
  wrongType,
  wrongValue,
} from '../core/check.js';
import { MATRIX_LAYOUT } from '../core/layout.js';
import { listsOfLevels } from '../instances/level.js';
import { Lifetime, lifetimes } from '../core/lifetime.js';
import { NegativeScaleTracker } from '../instances/negative-scale-tracker.js';
import { remember } from '../core/remember.js';
import { isSource } from '../core/source.js';
import { viewOwners } from '../core/store.js';
import { Binding } from './binding.js';
import { splitCamera } from './camera.js';
import { checkContext, GlObject } from './gl-object.js';
import { GpuBuffer } from './gpu-buffer.js';
import { GpuMesh } from './gpu-mesh.js';
import { Material } from './material.js';
import { meshData } from './mesh.js';
import { Program } from './program.js';

/** @import { Source } from '../core/source.js' */
/** @import { Mesh, MeshData } from './mesh.js' */

/**
 * @typedef {object} LightOptions
 * @property {ArrayLike<number>} [ambient] RGB
 * @property {ArrayLike<number>} [direction] the way the light travels
 * @property {ArrayLike<number>} [color] RGB
 */

const UNLIT = { ambient: [1, 1, 1], color: [0, 0, 0], toLight: [0, 1, 0] };

/** @param {LightOptions} options */
function checkLight(options) {
  const method = 'Renderer.setLight';
  checkRecord(method, 'options', options, ['ambient', 'direction', 'color']);
  const {
    ambient = [0.4, 0.4, 0.4],
    direction = [-0.4, -1, -0.6],
    color = [0.6, 0.6, 0.6],
  } = options;
  return {
    ambient: checkVector(method, 'ambient', ambient, 3, checkFloat),
    color: checkVector(method, 'color', color, 3, checkFloat),
    toLight: checkDirection(method, 'direction', direction).map((value) => -value),
  };
}

/**
 * @param {string} method
 * @param {any} instances
 * @returns {number} how many there are
 */
function checkInstances(method, instances) {
  if (isSource(instances)) {
    lifetimes.get(instances)?.check(method);
    return instances.count;
  }
  if (!isTypedArray(instances, 'Float32Array')) {
    throw wrongType(method, 'instances', 'a source or a Float32Array of matrices', instances);
  }
  if (isSource(viewOwners.get(instances))) {
    throw wrongType(method, 'instances', 'the source itself, not its pack() view', instances);
  }
  checkAttached(method, 'instances', instances.buffer);
  const { length } = instances;
  if (length % 16) throw wrongValue(method, 'instances.length', 'a multiple of 16', length);
  return length / 16;
}

/** The short way to pixels: one light, and one draw call for each mesh. */
export class Renderer {
  #gl;
  #lifetime;

  /** @type {GlObject<WebGLBuffer>} */
  #matrices;
  /** @type {GlObject<any>[]} */
  #objects;
  /** @type {Map<number, Program>} */
  #programs = new Map();
  /** @type {WeakMap<Mesh, {copy: GpuMesh, bindings: WeakMap<object, Binding>}>} */
  #meshes = new WeakMap();
  /** @type {WeakMap<Source, {gpu: GpuBuffer, watch: NegativeScaleTracker}>} */
  #copies = new WeakMap();
  #camera = splitCamera([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  #light = checkLight({});
  #stats = { drawCalls: 0, instances: 0, uploadedBytes: 0 };

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = checkContext('new Renderer', gl);

    this.#matrices = new GlObject(gl, 'Buffer');
    this.#objects = [this.#matrices];
    this.#lifetime = new Lifetime(this, 'Renderer', GlObject.deleteAll, this.#objects);
  }

  /** @param {ArrayLike<number>} viewProjection */
  setCamera(viewProjection) {
    const method = 'Renderer.setCamera';
    this.#lifetime.check(method);
    this.#camera = splitCamera(
      checkVector(method, 'viewProjection', viewProjection, 16, checkFloat),
    );
  }

  /**
   * What is left out takes its default.
   * @param {LightOptions} [options]
   */
  setLight(options = {}) {
    this.#lifetime.check('Renderer.setLight');
    this.#light = checkLight(options);
  }

  /** A copy of the totals since `resetStats()`. The bytes are instance data only. */
  get stats() {
    this.#lifetime.check('Renderer.stats');
    return { ...this.#stats };
  }

  resetStats() {
    this.#lifetime.check('Renderer.resetStats');
    this.#stats = { drawCalls: 0, instances: 0, uploadedBytes: 0 };
  }

  /**
   * Uploads what has changed, and draws in one call. Clearing and the viewport are the caller's.
   * @param {Mesh} mesh
   * @param {Source | Float32Array} instances a source, or matrices, which are sent whole each time
   * @param {Material} material
   * @param {number} [count] by default, all
   */
  drawMeshInstanced(mesh, instances, material, count) {
    const method = 'Renderer.drawMeshInstanced';
    const gl = this.#gl;
    this.#lifetime.check(method);
    lifetimes.get(mesh)?.check(method);
    const data = meshData.get(mesh);
    if (!data) throw wrongType(method, 'mesh', 'a Mesh', mesh);
    if (!(material instanceof Material))
      throw wrongType(method, 'material', 'a Material', material);
    const total = checkInstances(method, instances);
    const drawn = count === undefined ? total : checkInteger(method, 'count', count, 0, total);
    if (!drawn || gl.isContextLost()) return;

    const { buffer, first, mirrored } = this.#upload(instances);
    const binding = this.#bindingFor(mesh, data, instances);
    const light = material.lit ? this.#light : UNLIT;
    this.#programFor(data, binding, mirrored).use(this.#camera, light, material);
    this.#setState(material.transparent, data.solid && !mirrored);
    binding.draw(buffer, first, drawn);
    // Else the caller's next clear would leave the depth as it is.
    if (material.transparent) gl.depthMask(true);
    this.#stats.drawCalls++;
    this.#stats.instances += drawn;
  }

  /**
   * Frees a GL resource when this renderer, or anything that it was made from, goes.
   * @template {object} T
   * @param {T} resource
   * @param {...object} originals
   */
  #share(resource, ...originals) {
    for (const each of [this, ...originals]) lifetimes.get(resource)?.endWith(lifetimes.get(each));
    return resource;
  }

  /**
   * @param {Mesh} mesh
   * @param {MeshData} data
   * @param {Source | Float32Array} instances
   */
  #bindingFor(mesh, data, instances) {
    const gl = this.#gl;
    const { copy, bindings } = remember(this.#meshes, mesh, () => ({
      copy: this.#share(new GpuMesh(gl, data), mesh),
      bindings: new WeakMap(),
    }));
    const source = isSource(instances) ? instances : null;
    const key = source ?? this.#matrices;
    return remember(bindings, key, () => {
      const info = source?.drawInfo() ?? MATRIX_LAYOUT.drawInfo(0);
      return this.#share(new Binding(gl, copy, info), mesh, key);
    });
  }

  /** @param {Source | Float32Array} instances */
  #upload(instances) {
    const gl = this.#gl;
    if (!isSource(instances)) {
      const buffer = this.#matrices.in(gl);
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
      this.#stats.uploadedBytes += instances.byteLength;
      return { buffer, first: 0, mirrored: true };
    }
    // The levels of a list share its buffer.
    const list = listsOfLevels.get(instances);
    const source = list ?? instances;
    const { gpu, watch } = remember(this.#copies, source, () => ({
      gpu: this.#share(new GpuBuffer(gl, source), source),
      watch: new NegativeScaleTracker(source),
    }));
    this.#stats.uploadedBytes += gpu.upload();
    const first = list ? /** @type {any} */ (instances).first : 0;
    return { buffer: gpu.buffer, first, mirrored: watch.mirrored };
  }

  /**
   * @param {MeshData} mesh
   * @param {Binding} binding
   * @param {boolean} mirrored
   */
  #programFor({ normals, solid }, { names }, mirrored) {
    const features = [
      names.includes('matrix'),
      names.includes('rotation'),
      !normals,
      !solid,
      solid && mirrored,
    ];
    const key = features.reduce((bits, on) => 2 * bits + Number(on), 0);
    return remember(this.#programs, key, () => {
      const program = new Program(this.#gl, features);
      this.#objects.push(program.object);
      return program;
    });
  }

  /**
   * @param {boolean} transparent
   * @param {boolean} cullBacks
   */
  #setState(transparent, cullBacks) {
    const gl = this.#gl;
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    gl.depthMask(!transparent);
    gl.colorMask(true, true, true, true);
    gl.frontFace(this.#camera.handedness > 0 ? gl.CCW : gl.CW);
    if (cullBacks) gl.cullFace(gl.BACK);
    gl[cullBacks ? 'enable' : 'disable'](gl.CULL_FACE);
    gl[transparent ? 'enable' : 'disable'](gl.BLEND);
    if (!transparent) return;
    gl.blendEquation(gl.FUNC_ADD);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Deletes its programs, and its copies of meshes and sources, at once. */
  dispose() {
    this.#lifetime.end();
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}
