/**
 * To WebGLRenderer a draw is an InstancedMesh. The renderer sets up the program, the uniforms and
 * the vertex array, and last of all reads `count`. That is when the draw binds its own few inputs.
 */
import { InstancedBufferAttribute, REVISION } from 'three';
import { remember } from '../../instances/for-adapters.js';
import { Draw } from '../draw.js';
import { freeOnContextLoss } from './context-loss.js';
import { INDEX_LOCATION, POSES, RECORDS, SAMPLERS, TABLE } from './inputs.js';
import { StandInSlot, takeNewVertexArray } from './stand-ins.js';
import { TextureInputs, Uploads } from './uploads.js';

/** @import { BufferGeometry, Camera, Group, Material, Scene, WebGLRenderer } from 'three' */

/** Earlier, all InstancedMeshes of one geometry and program may share a vertex array. */
const OWN_VERTEX_ARRAYS = parseInt(REVISION) >= 188;

/** No shader reads these, but they give it the defines that an InstancedMesh would. */
const NO_MATRICES = new InstancedBufferAttribute(new Float32Array(16), 16);
const NO_COLORS = new InstancedBufferAttribute(new Float32Array(3), 3);

/** @typedef {{firstUnit: number, pose?: import('../pose.js').Pose} & Record<'partMatrix' | 'poseLayout' | 'poseTime', WebGLUniformLocation | null>} Inputs */

/**
 * By three.js's object for a program.
 * @type {WeakMap<object, Inputs>}
 */
const inputsOfPrograms = new WeakMap();

/**
 * Gives the current program's samplers the last texture units but one, which three.js leaves free.
 * @param {WebGL2RenderingContext} gl
 * @param {{program: WebGLProgram}} program three.js's object for it
 * @returns {Inputs}
 */
function findInputs(gl, program) {
  const firstUnit = gl.getParameter(gl.MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 1 - SAMPLERS.length;
  const find = (/** @type {string} */ name) => gl.getUniformLocation(program.program, name);
  SAMPLERS.forEach((name, k) => gl.uniform1i(find(name), firstUnit + k));
  const inputs = {
    firstUnit,
    partMatrix: find('ibPartMatrix'),
    poseLayout: find('ibPoseLayout'),
    poseTime: find('ibPoseTime'),
  };
  inputsOfPrograms.set(program, inputs);
  return inputs;
}

export class WebglDraw extends Draw {
  isInstancedMesh = true;
  instanceMatrix = NO_MATRICES;
  instanceColor = NO_COLORS;
  morphTexture = null;

  #forCamera = new StandInSlot();
  #forShadow = new StandInSlot();
  #forDepth = new StandInSlot();
  #forDistance = new StandInSlot();
  #inputs = new TextureInputs();
  /**
   * Set from just before a draw until just after it.
   * @type {WebGLRenderer | undefined}
   */
  #renderer;
  /** @type {Material | undefined} */
  #drawnWith;
  /**
   * The renderer's `state` when these were uploaded. It is new once a lost context is restored.
   * @type {object | undefined}
   */
  #state;
  /** @type {any} */
  #indices;
  #first = 0;
  /** @type {any} */
  #records;
  /** What the index attribute was last pointed for. */
  #pointedProgram = null;
  /** @type {object | null} */
  #pointedGeometry = null;
  #pointedIndices = null;
  #pointedFirst = 0;
  #pointedWireframe = false;

  /**
   * @param {Material} material
   * @param {boolean} inShadowPass
   */
  standInFor(material, inShadowPass) {
    return (inShadowPass ? this.#forShadow : this.#forCamera).for(this, material);
  }

  /** Only a shadow pass asks, and does so before it reads the material. */
  // @ts-expect-error A field of Object3D becomes an accessor.
  get castShadow() {
    this.inShadowPass = true;
    return this.casts;
  }

  set castShadow(_) {}

  // @ts-expect-error A field of Object3D becomes an accessor.
  get customDepthMaterial() {
    const custom = this.drawing.owner.customDepthMaterial ?? this.part.source?.customDepthMaterial;
    return this.#forDepth.for(this, custom ?? this.#forShadow.defaultFor('depth'));
  }

  set customDepthMaterial(_) {}

  // @ts-expect-error A field of Object3D becomes an accessor.
  get customDistanceMaterial() {
    const custom =
      this.drawing.owner.customDistanceMaterial ?? this.part.source?.customDistanceMaterial;
    return this.#forDistance.for(this, custom ?? this.#forShadow.defaultFor('distance'));
  }

  set customDistanceMaterial(_) {}

  /** @type {(renderer: WebGLRenderer, scene: Scene, camera: Camera, geometry: BufferGeometry, material: Material, group: Group) => void} */
  onBeforeRender(renderer, scene, camera, _geometry, material, group) {
    this.#checkRenderer(renderer);
    this.callOwner('onBeforeRender', renderer, scene, camera, group);
    this.#forCamera.shareUniforms(renderer);
    this.#upload(renderer, camera, camera, material);
  }

  /** @type {WebglDraw['onBeforeRender']} */
  onAfterRender(renderer, scene, camera, _geometry, material, group) {
    this.#renderer = undefined;
    this.callOwner('onAfterRender', renderer, scene, camera, group);
    // A hook has disposed of the owner, and the renderer has compiled the stand-in again since.
    if (this.drawing.disposed) material.dispatchEvent({ type: 'dispose' });
  }

  /** @type {(renderer: WebGLRenderer, object: any, camera: Camera, shadowCamera: Camera, geometry: BufferGeometry, material: Material, group: Group) => void} */
  onBeforeShadow(renderer, _object, camera, shadowCamera, _geometry, material, group) {
    this.#checkRenderer(renderer);
    this.callOwnerInShadow('onBeforeShadow', renderer, camera, shadowCamera, material, group);
    this.#upload(renderer, shadowCamera, camera, material);
  }

  /** @type {WebglDraw['onBeforeShadow']} */
  onAfterShadow(renderer, _object, camera, shadowCamera, _geometry, material, group) {
    this.#renderer = undefined;
    this.callOwnerInShadow('onAfterShadow', renderer, camera, shadowCamera, material, group);
  }

  /** @param {object} renderer */
  #checkRenderer(renderer) {
    if ('properties' in renderer) return;
    throw new TypeError(
      `${this.drawing.name}: this one is for WebGLRenderer; under WebGPURenderer, import it from 'instancing-wasm/three/webgpu'`,
    );
  }

  /**
   * @param {WebGLRenderer} renderer
   * @param {Camera} camera
   * @param {Camera} lodCamera
   * @param {Material} material
   */
  #upload(renderer, camera, lodCamera, material) {
    const changed = this.select(renderer.info.render.frame, camera, lodCamera);
    const { view, batch, part } = this;
    if (changed || renderer.state !== this.#state) {
      if (renderer.state !== this.#state) freeOnContextLoss(renderer, this);
      // If an upload throws, the next draw tries again.
      this.#state = undefined;
      if (view && batch?.count) {
        const { records, indices } = batch;
        const own = /** @type {Uploads} */ (
          remember(view.uploads, indices ?? records, (source) => new Uploads(source, !indices))
        ).in(renderer);
        this.#indices = indices && own;
        this.#first = batch.first;
        this.#records = indices ? this.#inputs.upload(renderer, RECORDS, records) : own;
      }
      this.#state = renderer.state;
    }
    if (!this.length) return;
    if (part.shape.table) this.#inputs.upload(renderer, TABLE, part.shape.table);
    if (part.pose?.bake) this.#inputs.upload(renderer, POSES, part.pose.bake);
    this.#renderer = renderer;
    this.#drawnWith = material;
  }

  /**
   * The vertex array is for our copy of the geometry, and three.js never uses this location in it.
   * @param {WebGL2RenderingContext} gl
   * @param {any} program
   * @param {boolean} wireframe
   */
  #pointAtIndices(gl, program, wireframe) {
    const enabled =
      OWN_VERTEX_ARRAYS &&
      program === this.#pointedProgram &&
      this.geometry === this.#pointedGeometry &&
      wireframe === this.#pointedWireframe;
    if (enabled && this.#indices === this.#pointedIndices && this.#first === this.#pointedFirst)
      return;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#indices);
    gl.vertexAttribIPointer(INDEX_LOCATION, 1, gl.UNSIGNED_INT, 4, 4 * this.#first);
    if (!enabled) {
      gl.enableVertexAttribArray(INDEX_LOCATION);
      gl.vertexAttribDivisor(INDEX_LOCATION, 1);
    }
    this.#pointedProgram = program;
    this.#pointedGeometry = this.geometry;
    this.#pointedWireframe = wireframe;
    this.#pointedIndices = this.#indices;
    this.#pointedFirst = this.#first;
  }

  // @ts-expect-error A field of Mesh becomes an accessor.
  get count() {
    const renderer = this.#renderer;
    // A vertex array that is set up for an empty draw still needs pointing later.
    if (takeNewVertexArray()) this.#pointedProgram = null;
    if (!renderer || !this.length) return 0;
    const gl = /** @type {WebGL2RenderingContext} */ (renderer.getContext());
    const program = /** @type {any} */ (renderer.properties.get(this.#drawnWith)).currentProgram;
    // Not by `remember`, whose closure would be garbage for every draw.
    const inputs = inputsOfPrograms.get(program) ?? findInputs(gl, program);

    const { pose, shape } = this.part;
    /** @type {any} */
    const state = renderer.state;
    const unit = gl.TEXTURE0 + inputs.firstUnit;
    if (shape.table) state.bindTexture(gl.TEXTURE_2D, this.#inputs.textures[TABLE], unit + TABLE);
    if (pose?.bake) state.bindTexture(gl.TEXTURE_2D, this.#inputs.textures[POSES], unit + POSES);
    state.bindTexture(gl.TEXTURE_2D, this.#records, unit + RECORDS);
    if (this.#indices)
      this.#pointAtIndices(
        gl,
        program,
        Reflect.get(/** @type {Material} */ (this.#drawnWith), 'wireframe') === true,
      );

    if (pose?.layout) {
      gl.uniform4uiv(inputs.poseLayout, pose.layout);
      gl.uniform1f(inputs.poseTime, this.drawing.time);
    } else if (pose && !inputs.pose?.matrix.equals(pose.matrix)) {
      gl.uniformMatrix4fv(inputs.partMatrix, false, pose.floats);
      inputs.pose = pose;
    }
    if (this.variant?.mirrored) renderer.state.disable(gl.CULL_FACE);
    return this.length;
  }

  set count(_) {}

  dispose() {
    super.dispose();
    for (const each of [
      this.#forCamera,
      this.#forShadow,
      this.#forDepth,
      this.#forDistance,
      this.#inputs,
    ])
      each.dispose();
  }
}
