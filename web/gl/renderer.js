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
} from '../base/check.js';
import { DISPOSE, Lifetime, lifetimes } from '../base/lifetime.js';
import { isSource } from '../core/source.js';
import { viewOwners } from '../core/store.js';
import { meshData } from '../core/triangles.js';
import { splitCamera } from './camera.js';
import { PerDevice } from './device.js';
import { Material } from './material.js';
import { indexListOf, RendererResources } from './renderer-resources.js';

/** @import { Matrix, Vector } from '../base/check.js' */
/** @import { Source } from '../core/source.js' */
/** @import { Mesh } from './mesh.js' */

/**
 * @typedef {object} LightOptions
 * @property {ArrayLike<number>} [ambient] RGB
 * @property {Vector} [direction] the way the light travels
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
  const way = checkDirection(method, 'direction', direction);
  return {
    ambient: checkVector(method, 'ambient', ambient, 3, checkFloat),
    color: checkVector(method, 'color', color, 3, checkFloat),
    toLight: way.map((value) => -value / Math.hypot(...way)),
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
  #lifetime = new Lifetime('Renderer');
  #resources;
  #camera = splitCamera([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  #light = checkLight({});
  #stats = { drawCalls: 0, instances: 0, uploadedBytes: 0 };

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#resources = new PerDevice('new Renderer', gl, (device) => new RendererResources(device));
    this.#gl = gl;
  }

  /** @param {Matrix} viewProjection */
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
    if (count !== undefined) checkInteger(method, 'count', count, 0, total);
    // Stale indices would name other instances, or none.
    const indexList = indexListOf(instances);
    indexList?.cull.repeat(method);
    const drawn = Math.min(
      count ?? Infinity,
      indexList ? checkInstances(method, instances) : total,
    );
    const resources = drawn && this.#resources.get();
    if (!resources) return;

    const binding = resources.bindingFor(method, mesh, data, instances);
    const { buffer, first, texture, mirrored, bytes } = resources.upload(method, instances);
    this.#stats.uploadedBytes += bytes;
    const program = (binding.programs[Number(mirrored)] ??= resources.programFor(
      data,
      binding,
      mirrored,
    ));
    program.use(this.#camera, material.lit ? this.#light : UNLIT, material);
    this.#setState(material.transparent, data.solid && !mirrored);
    try {
      if (texture) program.withRecords(texture, () => binding.draw(method, buffer, first, drawn));
      else binding.draw(method, buffer, first, drawn);
    } finally {
      // Else the caller's next clear would leave the depth as it is.
      if (material.transparent) gl.depthMask(true);
    }
    this.#stats.drawCalls++;
    this.#stats.instances += drawn;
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
    this.#resources.dispose();
  }

  [DISPOSE]() {
    this.dispose();
  }
}
