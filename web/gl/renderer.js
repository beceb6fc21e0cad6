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
} from '../check.js';
import { MATRIX_LAYOUT } from '../layout.js';
import { listsOfLevels } from '../level.js';
import { Lifetime, lifetimes } from '../lifetime.js';
import { MirrorWatch } from '../mirror-watch.js';
import { isSource } from '../source.js';
import { viewOwners } from '../store.js';
import { pointAtInstances } from './attributes.js';
import { splitCamera } from './camera.js';
import { checkContext, GlObject } from './gl-object.js';
import { GpuBuffer } from './gpu-buffer.js';
import { GpuMesh } from './gpu-mesh.js';
import { Material } from './material.js';
import { meshData } from './mesh.js';
import { LOCATIONS, OPTIONAL_LOCATIONS, Program } from './program.js';

/** @import { DrawInfo } from '../layout.js' */
/** @import { Source } from '../source.js' */
/** @import { Mesh } from './mesh.js' */
/** @import { Features } from './program.js' */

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
 * @returns {DrawInfo}
 */
function describeInstances(method, instances) {
  if (isSource(instances)) {
    lifetimes.get(instances)?.check(method);
    return instances.drawInfo();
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
  return MATRIX_LAYOUT.drawInfo(length / 16);
}

/** The short way to pixels: one light, and one draw call for each mesh. */
export class Renderer {
  #gl;
  #lifetime;
  /** @type {GlObject<WebGLVertexArrayObject>} */
  #vertexArray;
  /** @type {GlObject<WebGLBuffer>} */
  #matrices;
  /** @type {GlObject<any>[]} */
  #objects;
  /** @type {Map<string, Program>} */
  #programs = new Map();
  /** @type {WeakMap<Mesh, GpuMesh>} */
  #meshes = new WeakMap();
  /** @type {WeakMap<Source, {gpu: GpuBuffer, watch: MirrorWatch}>} */
  #copies = new WeakMap();
  #camera = splitCamera([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  #light = checkLight({});
  #stats = { drawCalls: 0, instances: 0, uploadedBytes: 0 };

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = checkContext('new Renderer', gl);
    this.#vertexArray = new GlObject(gl, 'VertexArray');
    this.#matrices = new GlObject(gl, 'Buffer');
    this.#objects = [this.#vertexArray, this.#matrices];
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
    const info = describeInstances(method, instances);
    const drawn =
      count === undefined ? info.count : checkInteger(method, 'count', count, 0, info.count);
    if (!drawn || gl.isContextLost()) return;

    const { first, mirrored } = this.#upload(instances);
    gl.bindVertexArray(this.#vertexArray.in(gl));
    for (const location of OPTIONAL_LOCATIONS) gl.disableVertexAttribArray(location);
    const names = info.attributes.map(({ name }) => name);
    for (const attribute of info.attributes) {
      const location = LOCATIONS[/** @type {keyof typeof LOCATIONS} */ (attribute.name)];
      if (location) pointAtInstances(gl, location, attribute, info.stride, first);
    }
    this.#useProgram(material, {
      MATRIX: names.includes('matrix'),
      ROTATION: names.includes('rotation'),
      FLAT: !data.normals,
      OPEN: !data.solid,
      DISCARD_BACKS: data.solid && mirrored,
    });
    this.#setState(material.transparent, data.solid && !mirrored);

    if (!this.#meshes.has(mesh)) this.#meshes.set(mesh, this.#share(new GpuMesh(gl, data), mesh));
    this.#meshes.get(mesh)?.draw(drawn);
    gl.bindVertexArray(null);
    // Else the caller's next clear would leave the depth as it is.
    gl.depthMask(true);
    this.#stats.drawCalls++;
    this.#stats.instances += drawn;
  }

  /**
   * Frees a GPU copy when either this renderer or the original goes.
   * @template {object} T
   * @param {T} copy
   * @param {object} original
   */
  #share(copy, original) {
    lifetimes.get(copy)?.endWith(this.#lifetime);
    lifetimes.get(copy)?.endWith(lifetimes.get(original));
    return copy;
  }

  /**
   * Leaves the instances' buffer bound.
   * @param {Source | Float32Array} instances
   */
  #upload(instances) {
    const gl = this.#gl;
    if (!isSource(instances)) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#matrices.in(gl));
      gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
      this.#stats.uploadedBytes += instances.byteLength;
      return { first: 0, mirrored: true };
    }
    // The levels of a list share its buffer.
    const list = listsOfLevels.get(instances);
    const source = list ?? instances;
    const copy = this.#copies.get(source) ?? {
      gpu: this.#share(new GpuBuffer(gl, source), source),
      watch: new MirrorWatch(source),
    };
    this.#copies.set(source, copy);
    this.#stats.uploadedBytes += copy.gpu.upload();
    gl.bindBuffer(gl.ARRAY_BUFFER, copy.gpu.buffer);
    return {
      first: list ? /** @type {any} */ (instances).first : 0,
      mirrored: copy.watch.mirrored,
    };
  }

  /**
   * @param {Material} material
   * @param {Features} features
   */
  #useProgram(material, features) {
    const gl = this.#gl;
    const key = Object.values(features).join();
    let program = this.#programs.get(key);
    if (!program) {
      program = new Program(gl, features);
      this.#programs.set(key, program);
      this.#objects.push(program.object);
    }
    program.use(this.#camera, material.lit ? this.#light : UNLIT, material);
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
    gl.cullFace(gl.BACK);
    gl[cullBacks ? 'enable' : 'disable'](gl.CULL_FACE);
    gl[transparent ? 'enable' : 'disable'](gl.BLEND);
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
