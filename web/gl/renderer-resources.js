import { wrongType } from '../base/check.js';
import { disposeWith, Lifetime, lifetimes } from '../base/lifetime.js';
import { remember } from '../base/remember.js';
import { MATRIX_LAYOUT } from '../core/layout.js';
import { isSource } from '../core/source.js';
import { NegativeScaleTracker } from '../instances/negative-scale-tracker.js';
import { listsBehind } from '../lists/draw-list.js';
import { Binding } from './binding.js';
import { BufferCopy, sendWhole } from './buffer-copy.js';
import { GpuMesh } from './gpu-mesh.js';
import { Program, shaderHeaders } from './program.js';
import { TextureCopy } from './texture-copy.js';

/** @import { Source } from '../core/source.js' */
/** @import { MeshData } from '../core/triangles.js' */
/** @import { GlDevice } from './device.js' */
/** @import { Mesh } from './mesh.js' */

/**
 * What one draw reads its instances from.
 * @typedef {object} UploadedInstances
 * @property {WebGLBuffer} buffer with a record, an index or a matrix for each
 * @property {number} first
 * @property {WebGLTexture} [texture] with the records, if the buffer has indices
 * @property {boolean} mirrored whether some may be turned inside out
 * @property {number} bytes that were sent
 */

/**
 * The list of indices that `instances` is, or is a level of, with its cull.
 * @param {object} instances
 */
export function indexListOf(instances) {
  const behind = listsBehind.get(instances);
  return behind?.list.output === 'indices' ? behind : undefined;
}

/** A Renderer's objects on one device. Each is deleted with the renderer, or with what it is a copy of. */
export class RendererResources {
  #device;
  #lifetime = new Lifetime('Renderer');
  /** @type {WeakMap<Source, BufferCopy>} */
  #buffers = new WeakMap();
  /** @type {WeakMap<Source, TextureCopy>} */
  #textures = new WeakMap();
  /** @type {WeakMap<Source, NegativeScaleTracker>} */
  #negativeScales = new WeakMap();
  /** @type {WeakMap<Mesh, {copy: GpuMesh, bindings: WeakMap<object, Binding>}>} */
  #meshes = new WeakMap();
  /** @type {Map<string, Program>} */
  #programs = new Map();
  /** @type {WebGLBuffer | undefined} for instances that are given as an array of matrices */
  #matrices;

  /** @param {GlDevice} device */
  constructor(device) {
    this.#device = device;
  }

  /** @type {<T extends {dispose(): void}>(resource: T, ...originals: object[]) => T} */
  #keep(resource, ...originals) {
    return disposeWith(resource, this.#lifetime, ...originals.map((each) => lifetimes.get(each)));
  }

  /**
   * @param {string} method
   * @param {Source | Float32Array} instances
   * @returns {UploadedInstances}
   */
  upload(method, instances) {
    const device = this.#device;
    if (!isSource(instances)) {
      const { gl } = device;
      gl.bindBuffer(gl.ARRAY_BUFFER, (this.#matrices ??= gl.createBuffer()));
      sendWhole(method, device, gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW);
      return { buffer: this.#matrices, first: 0, mirrored: true, bytes: instances.byteLength };
    }
    // The levels of a list share its buffer, and the lists of a buffer share its texture.
    const whole = listsBehind.get(instances)?.list ?? instances;
    const indexed = indexListOf(instances)?.list.instances;
    if (indexed) lifetimes.get(indexed)?.check(method);
    const inTexture =
      indexed &&
      remember(this.#textures, indexed, () =>
        this.#keep(new TextureCopy(device, indexed), indexed),
      );
    const inBuffer = remember(this.#buffers, whole, () =>
      this.#keep(new BufferCopy(device, whole), whole),
    );
    const bytes = (inTexture?.upload(method) ?? 0) + inBuffer.upload(method);
    const scales = remember(
      this.#negativeScales,
      indexed ?? whole,
      (each) => new NegativeScaleTracker(each),
    );
    return {
      buffer: inBuffer.buffer,
      first: whole === instances ? 0 : /** @type {any} */ (instances).first,
      texture: inTexture?.texture,
      mirrored: scales.anyMirrored(),
      bytes,
    };
  }

  /**
   * @param {string} method
   * @param {Mesh} mesh
   * @param {MeshData} data
   * @param {Source | Float32Array} instances
   */
  bindingFor(method, mesh, data, instances) {
    const { copy, bindings } = remember(this.#meshes, mesh, () => ({
      copy: this.#keep(new GpuMesh(this.#device, data), mesh),
      bindings: new WeakMap(),
    }));
    const source = isSource(instances) ? instances : undefined;
    return remember(bindings, source ?? MATRIX_LAYOUT, (key) => {
      const info = source?.drawInfo() ?? MATRIX_LAYOUT.drawInfo(0);
      const inTexture = indexListOf(instances)?.list.instances.drawInfo();
      if (!inTexture && info.attributes.length === 1 && info.attributes[0].type === 'uint32')
        throw wrongType(method, 'a source of indices', 'a DrawList or its level', instances);
      return this.#keep(new Binding(this.#device, copy, info, inTexture), mesh, key);
    });
  }

  /**
   * @param {MeshData} mesh
   * @param {Binding} binding
   * @param {boolean} mirrored
   */
  programFor({ normals, solid }, { records, indexed }, mirrored) {
    const shape = { faceted: !normals, open: !solid, discardBacks: solid && mirrored };
    const headers = shaderHeaders({ records, indexed, ...shape });
    return remember(this.#programs, headers[0], () =>
      this.#keep(new Program(this.#device, headers)),
    );
  }

  dispose() {
    this.#lifetime.end();
    if (this.#matrices) this.#device.deleteBuffer(this.#matrices);
  }
}
