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
import { DISPOSE, Lifetime, lifetimes } from '../core/lifetime.js';
import { remember } from '../core/remember.js';
import { isSource } from '../core/source.js';
import { viewOwners } from '../core/store.js';
import { catchUpWithBuffer } from '../instances/draw-list.js';
import { Binding } from './binding.js';
import { splitCamera } from './camera.js';
import { checkContext, GlObject } from './gl-object.js';
import { GpuMesh } from './gpu-mesh.js';
import { indexListOf, InstanceUploads } from './instance-uploads.js';
import { Material } from './material.js';
import { meshData } from '../core/triangles.js';
import { INDEX_LOCATIONS, Program, RECORD_LOCATIONS, shaderHeaders } from './program.js';

/** @import { Matrix, Vector } from '../core/check.js' */
/** @import { DrawInfo } from '../core/layout.js' */
/** @import { Source } from '../core/source.js' */
/** @import { MeshData } from '../core/triangles.js' */
/** @import { Mesh } from './mesh.js' */

/**
 * @typedef {object} LightOptions
 * @property {ArrayLike<number>} [ambient] RGB
 * @property {Vector} [direction] the way the light travels
 * @property {ArrayLike<number>} [color] RGB
 */

/**
 * All that is kept for drawing one mesh with one set of instances.
 * @typedef {object} Pairing
 * @property {Binding} binding
 * @property {DrawInfo} records
 * @property {boolean} indexed
 * @property {Program[]} programs without and with mirrored instances, once they are needed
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
  #uploads;
  /** @type {GlObject<any>[]} */
  #objects = [];
  /** @type {Map<string, Program>} */
  #programs = new Map();
  /** @type {WeakMap<Mesh, {copy: GpuMesh, pairings: WeakMap<object, Pairing>}>} */
  #meshes = new WeakMap();
  #camera = splitCamera([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  #light = checkLight({});
  #stats = { drawCalls: 0, instances: 0, uploadedBytes: 0 };

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = checkContext('new Renderer', gl);
    this.#lifetime = new Lifetime(this, 'Renderer', GlObject.deleteAll, this.#objects);
    this.#uploads = new InstanceUploads(gl, this.#lifetime);
    this.#objects.push(this.#uploads.matrices);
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
    if (indexList) catchUpWithBuffer(method, indexList);
    const drawn = Math.min(
      count ?? Infinity,
      indexList ? checkInstances(method, instances) : total,
    );
    if (!drawn || gl.isContextLost()) return;

    const pairing = this.#pairingFor(method, mesh, data, instances);
    const { buffer, first, texture, mirrored, bytes } = this.#uploads.upload(method, instances);
    this.#stats.uploadedBytes += bytes;
    const program = (pairing.programs[Number(mirrored)] ??= this.#programFor(
      data,
      pairing,
      mirrored,
    ));
    program.use(this.#camera, material.lit ? this.#light : UNLIT, material);
    this.#setState(material.transparent, data.solid && !mirrored);
    const { binding } = pairing;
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
   * @param {string} method
   * @param {Mesh} mesh
   * @param {MeshData} data
   * @param {Source | Float32Array} instances
   */
  #pairingFor(method, mesh, data, instances) {
    const gl = this.#gl;
    const { copy, pairings } = remember(this.#meshes, mesh, () => ({
      copy: this.#share(new GpuMesh(gl, data), mesh),
      pairings: new WeakMap(),
    }));
    const source = isSource(instances) ? instances : null;
    const key = source ?? this.#uploads.matrices;
    return remember(pairings, key, () => {
      const info = source?.drawInfo() ?? MATRIX_LAYOUT.drawInfo(0);
      const indexList = indexListOf(instances);
      if (!indexList && info.attributes.length === 1 && info.attributes[0].type === 'uint32') {
        throw wrongType(method, 'a source of indices', 'a DrawList or its level', instances);
      }
      const binding = new Binding(gl, copy, info, indexList ? INDEX_LOCATIONS : RECORD_LOCATIONS);
      return {
        binding: this.#share(binding, mesh, key),
        records: indexList?.instances.drawInfo() ?? info,
        indexed: Boolean(indexList),
        programs: [],
      };
    });
  }

  /**
   * @param {MeshData} mesh
   * @param {Pairing} pairing
   * @param {boolean} mirrored
   */
  #programFor({ normals, solid }, { records, indexed }, mirrored) {
    const discardBacks = solid && mirrored;
    const headers = shaderHeaders({
      records,
      indexed,
      faceted: !normals,
      open: !solid,
      discardBacks,
    });
    return remember(this.#programs, headers[0], () => {
      const program = new Program(this.#gl, headers);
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

  [DISPOSE]() {
    this.dispose();
  }
}
