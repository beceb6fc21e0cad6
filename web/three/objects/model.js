import { Matrix4 } from 'three';
import {
  checkBoolean,
  checkFinite,
  checkFiniteDistance,
  checkIndex,
  checkInteger,
  checkKind,
  checkRecord,
  NO_OPTIONS,
  wrongType,
  wrongValue,
} from '../../base/check.js';
import { levelRulesOf } from '../../for-adapters.js';
import { LAST_KIND } from '../../generated/boundary.js';
import { InstanceBuffer } from '../../index.js';
import { playbackLayoutOf } from '../animation/attributes.js';
import { Player } from '../animation/player.js';
import { localMatrixOf } from '../animation/pose-sampler.js';
import { Catalog } from '../models/catalog.js';
import { SceneReader } from '../models/from-scene.js';
import { GlassOrder } from '../models/glass-order.js';
import { disposeOfClone, placeBy, plainChildrenOf } from '../models/plain-children.js';
import { readModel } from '../models/read-model.js';
import { unknownKindsCheck } from '../models/unknown-kinds.js';
import { checkObjectOptions, OPTION_NAMES } from './arguments.js';
import { copyState, jsonOf } from './export.js';
import { instancedMeshesOf, plainObjectsOf } from './export-model.js';
import { bufferDrawingOf, changeSetting, InstancedObject } from './instanced-object.js';
import { entryClassOf } from './scene-object.js';
import { unreadableGeometry, useToInstancedMesh } from './unreadable-geometry.js';

/** @import { Object3D } from 'three' */
/** @import { AttributeOptions, LevelStarts } from '../../for-adapters.js' */
/** @import { BlendOptions, PlayOptions } from '../animation/commands.js' */
/** @import { ClipEvent, PlaybackState } from '../animation/player.js' */
/** @import { Model } from '../models/check-model.js' */
/** @import { ObjectOptions } from './arguments.js' */

/** @typedef {ObjectOptions & {fps?: number, pixelError?: number}} ModelOptions clips are baked at `fps` frames a second, and more where they are quick */
/** @typedef {ModelOptions & {attributes?: Record<string, AttributeOptions>}} SceneOptions */

const NAME = 'InstanceBufferModel';
const MODEL_OPTIONS = /* @__PURE__ */ OPTION_NAMES.concat('fps', 'pixelError');

/** @type {(method: string, object: any) => void} */
function checkScene(method, object) {
  if (!object?.isObject3D)
    throw wrongType(method, 'object', 'an Object3D, such as gltf.scene', object);
}

export class InstanceBufferModel extends InstancedObject {
  #drawing = bufferDrawingOf(this);
  #catalog;
  #fps;
  #player;

  /**
   * With no arguments it is empty, and has a buffer of its own.
   * @param {InstanceBuffer} [buffer]
   * @param {Model | readonly (Model | null | undefined)[]} [models] one for all, or one for each kind
   * @param {ModelOptions} [options]
   */
  constructor(buffer, models, options = {}) {
    const method = `new ${NAME}`;
    if (!arguments.length) models = [];
    const instances = /** @type {InstanceBuffer} */ (
      arguments.length ? buffer : new InstanceBuffer({ rotation: true })
    );
    const checked = checkObjectOptions(method, instances, options, MODEL_OPTIONS);
    const { fps = 30, pixelError = 1 } = options;
    checkFiniteDistance(method, 'pixelError', pixelError);
    if (checkFinite(method, 'fps', fps) <= 0) throw wrongValue(method, 'fps', 'above 0', fps);

    const catalog =
      models instanceof Catalog ? models : new Catalog(instances, Array.isArray(models));
    const { canMix } = playbackLayoutOf(instances);
    const context = {
      method,
      instances,
      levelCount: levelRulesOf(checked.settings).count,
      fps,
      canMix,
      perInstance: checked.perInstance,
    };
    if (Array.isArray(models)) {
      if (models.length > LAST_KIND + 1)
        throw wrongValue(method, 'models.length', `at most ${LAST_KIND + 1}`, models.length);
      models.forEach((model, kind) => {
        if (model !== undefined)
          catalog.setKind(kind, readModel(context, `models[${kind}]`, model, kind));
      });
    } else if (models === null) {
      throw wrongType(method, 'models', 'a model, or an array with one for each kind', models);
    } else if (!(models instanceof Catalog)) {
      catalog.setKind(0, readModel(context, 'models', /** @type {Model} */ (models)));
    }
    super(unreadableGeometry(useToInstancedMesh(NAME)), undefined, NAME, checked, () =>
      catalog.acquire(),
    );
    this.#catalog = catalog;
    this.#fps = fps;
    this.#player = this.#drawing.player = new Player(this.#drawing, instances, catalog);
    this.#drawing.glass = new GlassOrder(this.#drawing);
    this.#drawing.pixelError = pixelError;
    this.#drawing.placeholder = this.material;
    this.#drawing.checkFrame = unknownKindsCheck(NAME, instances, catalog);
    this.#drawing.choosesSort = options.sort === undefined;
    this.#sortGlass();
  }

  /** So that `sort` is right before the next frame. */
  #sortGlass() {
    if (this.#catalog.hasGlass) this.#drawing.glass?.chooseSort();
  }

  /**
   * A new model and buffer that look as the tree under an object does. That tree is not changed.
   * @param {Object3D} object
   * @param {SceneOptions} [options]
   */
  static from(object, options = {}) {
    const method = `${NAME}.from`;
    checkScene(method, object);
    const { attributes, ...rest } = checkRecord(method, 'options', options, [
      ...MODEL_OPTIONS,
      'attributes',
    ]);
    const instances = new InstanceBuffer({ rotation: true, attributes });
    let model;
    try {
      const scene = new SceneReader(method, object, instances, {
        matrix: new Matrix4(),
        visible: true,
      });
      scene.recenter();
      const children = plainChildrenOf(method, scene);
      model = new this(instances, [], rest);
      Object.assign(model, {
        name: object.name,
        visible: object.visible,
      });
      model.layers.mask = scene.layerMask || 1;
      placeBy(model, localMatrixOf(object).multiply(new Matrix4().setPosition(scene.origin)));
      model.#addRead(method, scene, children);
      return model;
    } catch (error) {
      model?.dispose();
      instances.dispose();
      throw error;
    }
  }

  /** @type {(method: string, scene: SceneReader, children: Map<Object3D, Object3D>) => void} */
  #addRead(method, scene, children) {
    const levelCount = levelRulesOf(this.#drawing.settings).count;
    this.#catalog.scenes.add(method, this, { scene, children, levelCount });
    this.#sortGlass();
  }

  /**
   * Adds the tree under an object, as `from` reads one. It stands where it would in this model's parent.
   * @param {Object3D} object
   */
  addScene(object) {
    const method = this.#drawing.check('addScene');
    checkScene(method, object);
    if (!this.#catalog.byKind)
      throw new RangeError(
        `${method}: one model serves all kinds here; make it with from(), or with an array`,
      );
    const own = localMatrixOf(this);
    if (!own.determinant())
      throw wrongValue(method, 'each of this model’s scales', 'other than 0', 0);
    const placement = {
      matrix: own.invert().multiply(localMatrixOf(object)),
      visible: object.visible,
    };
    const scene = new SceneReader(method, object, this.instances, placement);
    this.#addRead(method, scene, plainChildrenOf(method, scene));
    return this;
  }

  /**
   * Removes all that `from` or `addScene` made of the tree under an object.
   * @param {Object3D} object
   */
  removeScene(object) {
    const method = this.#drawing.check('removeScene');
    checkScene(method, object);
    this.#catalog.scenes.remove(method, object);
    return this;
  }

  /**
   * The object that `from` or `addScene` made an instance of, and its own instance if it has several; or null.
   * @param {number} index
   */
  sourceAt(index) {
    this.#drawing.check('sourceAt');
    checkIndex(`${NAME}.sourceAt`, 'index', index, this.instances.count);
    return this.#catalog.scenes.sources.sourceAt(index);
  }

  /**
   * The index of the instance that `from` or `addScene` made of an object, or -1.
   * @param {Object3D} object
   * @param {number} [instanceId] for an InstancedMesh or a BatchedMesh
   */
  indexOfSource(object, instanceId = 0) {
    const method = this.#drawing.check('indexOfSource');
    if (!object?.isObject3D) throw wrongType(method, 'object', 'an Object3D', object);
    checkInteger(method, 'instanceId', instanceId, 0, Number.MAX_SAFE_INTEGER);
    return this.#catalog.scenes.sources.indexOf(object, instanceId);
  }

  /**
   * Adds, replaces or removes the model of one kind. Its clones follow.
   * @param {number} kind
   * @param {Model | null} model
   */
  setModel(kind, model) {
    const method = this.#drawing.check('setModel');
    checkKind(method, 'kind', kind);
    const { byKind } = this.#catalog;
    if (!byKind && kind !== 0)
      throw wrongValue(
        method,
        'kind',
        '0, since one model serves all kinds here; make it with an array',
        kind,
      );
    const { instances, settings, perInstance } = this.#drawing;
    const [fps, { canMix }] = [this.#fps, this.#player];
    const context = {
      method,
      instances,
      levelCount: levelRulesOf(settings).count,
      fps,
      canMix,
      perInstance,
    };
    this.#catalog.setKind(kind, readModel(context, 'model', model, byKind ? kind : undefined));
    this.#catalog.scenes.disown(kind);
    this.#sortGlass();
    return this;
  }

  /**
   * Where each level but the first starts. A new one must be as long.
   * @returns {readonly number[]}
   */
  get lod() {
    return this.#drawing.settings.lod;
  }

  /** @param {LevelStarts} value */
  set lod(value) {
    changeSetting(this, 'lod', value);
  }

  /**
   * The same by size on screen. Setting either empties the other.
   * @returns {readonly number[]}
   */
  get lodSizes() {
    return this.#drawing.settings.lodSizes;
  }

  /** @param {LevelStarts} value */
  set lodSizes(value) {
    changeSetting(this, 'lodSizes', value);
  }

  /** An instance of a model with `errors` takes the coarsest level whose error covers at most so many pixels. */
  get pixelError() {
    return this.#drawing.pixelError;
  }

  set pixelError(pixels) {
    this.#drawing.pixelError = checkFiniteDistance(`${NAME}.pixelError`, 'pixelError', pixels);
  }

  /** Whether each render and ray looks for edits to its meshes and geometries. If not, `setModel` shows an edit. Clones share it. */
  get geometryAutoUpdate() {
    return this.#catalog.geometryAutoUpdate;
  }

  set geometryAutoUpdate(value) {
    const name = 'geometryAutoUpdate';
    this.#catalog.geometryAutoUpdate = checkBoolean(`${NAME}.${name}`, name, value);
  }

  /** In seconds. The buffer saves it. Unlike `advance`, setting it gives no events and no root motion. */
  get time() {
    return this.#player.time;
  }

  set time(time) {
    this.#player.setTime(checkFinite(`${NAME}.time`, 'time', time));
  }

  /**
   * Adds to `time`, moves instances by their clips' root motion, and returns the events passed, the earliest first.
   * @param {number} seconds
   * @returns {ClipEvent[]}
   */
  advance(seconds) {
    return this.#player.advance(this.#drawing.check('advance'), seconds);
  }

  /**
   * Starts a clip at this model's `time`.
   * @param {number | ArrayLike<number> | Iterable<number>} indices one instance, or several
   * @param {string | number | null} clip its name or number. With a `mask`, null ends the masked clip
   * @param {PlayOptions} [options]
   */
  play(indices, clip, options = NO_OPTIONS) {
    const [method, player] = [this.#drawing.check('play'), this.#player];
    player.give(method, indices, player.command.readPlay(method, clip, options));
    return this;
  }

  /**
   * Plays a lasting mix of up to three looping clips, in step by phase. Called again, it changes the weights and the
   * phase goes on.
   * @param {number | ArrayLike<number> | Iterable<number>} indices one instance, or several
   * @param {Record<string, number>} weights by clip. Only their ratios matter
   * @param {BlendOptions} [options]
   */
  blend(indices, weights, options = NO_OPTIONS) {
    const [method, player] = [this.#drawing.check('blend'), this.#player];
    player.give(method, indices, player.command.readBlend(method, weights, options));
    return this;
  }

  /**
   * What an instance is playing now. During a fade, that is the clip that is fading in; in a blend, the heaviest.
   * @param {number} index
   * @param {object} [out] filled in and returned, to save making an object
   * @returns {PlaybackState}
   */
  playbackAt(index, out = {}) {
    return this.#player.stateOf(this.#drawing.check('playbackAt'), index, out);
  }

  /**
   * The world matrix of a bone or any other node of an instance, as it is posed now.
   * @param {number} index
   * @param {string} name
   * @param {Matrix4} [target] filled in and returned
   */
  getNodeMatrixAt(index, name, target = new Matrix4()) {
    const method = this.#drawing.check('getNodeMatrixAt');
    return this.#player.nodeMatrixOf(method, index, name, target);
  }

  /** A Group with a plain InstancedMesh for each mesh of each model: at rest, and at the nearest level. */
  toInstancedMesh() {
    this.#drawing.check('toInstancedMesh');
    return copyState(instancedMeshesOf(this.#drawing), this, true);
  }

  /** A Group with a plain mesh for each instance that is shown, with its source's name and `userData`. */
  toScene() {
    this.#drawing.check('toScene');
    return copyState(plainObjectsOf(this.#drawing), this, true);
  }

  /**
   * It loads as `toInstancedMesh()`.
   * @param {any} [meta]
   * @returns {any}
   */
  toJSON(meta) {
    return jsonOf(instancedMeshesOf(this.#drawing), this, meta);
  }

  /**
   * Another over the same buffer and kinds. It shares all that is on the GPU.
   * @returns {this}
   */
  clone(recursive = true) {
    this.#drawing.check('clone');
    const { instances, settings, perInstance } = this.#drawing;
    const options = { ...settings, perInstance, fps: this.#fps };
    /** @type {this} */
    const model = new (entryClassOf(this))(instances, this.#catalog, options);
    Object.assign(model.copy(this, recursive), { time: this.time });
    const { clones } = this.#catalog.scenes;
    model.children.forEach((child, k) => clones.has(this.children[k]) && clones.add(child));
    return model;
  }

  /** Also frees what a renderer has made for the lights and skins that it has cloned from a scene. */
  dispose() {
    for (const child of this.children)
      if (this.#catalog.scenes.clones.has(child)) disposeOfClone(child);
    super.dispose();
  }
}
