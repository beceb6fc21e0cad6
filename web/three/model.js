import { Group } from 'three';
import { checkFinite, levelCountOf, wrongValue } from '../instances/for-adapters.js';
import { checkObjectOptions, OPTION_NAMES } from './arguments.js';
import { copyState, instancedMeshOf, jsonOf } from './conversion.js';
import { checkAlive, drawingOf, entryClassOf } from './drawn-object.js';
import { unreadableGeometry } from './unreadable-geometry.js';
import { InstancedObject } from './instanced-object.js';
import { planParts } from './model-parts.js';
import { Part } from './part.js';

/** @import { InstanceBuffer } from '../index.js' */
/** @import { ObjectOptions } from './arguments.js' */
/** @import { InstanceDrawing } from './instance-drawing.js' */
/** @import { Model, PartPlan } from './model-parts.js' */

const NAME = 'InstanceBufferModel';

/**
 * @param {InstanceBufferModel} owner
 * @param {PartPlan[]} plans
 */
function partsOf(owner, plans) {
  // Effects that swap each mesh's material for a pass thus reach all the parts.
  const unswapped = owner.material;
  return plans.map((plan) => {
    const { source } = plan;
    const appearance = {
      get geometry() {
        return source.geometry;
      },
      get material() {
        return owner.material === unswapped ? source.material : owner.material;
      },
      get morphTargetInfluences() {
        return source.morphTargetInfluences;
      },
    };
    return new Part(appearance, plan);
  });
}

/** @param {InstanceDrawing} drawing */
function groupOf(drawing) {
  const group = new Group();
  for (const part of drawing.parts.filter(({ pickable }) => pickable && drawing.alive)) {
    const { name, castShadow, receiveShadow } = /** @type {NonNullable<Part['source']>} */ (
      part.source
    );
    const { owner } = drawing;
    const state = {
      name,
      castShadow: castShadow || owner.castShadow,
      receiveShadow: receiveShadow || owner.receiveShadow,
    };
    const mesh = Object.assign(instancedMeshOf(drawing, part), state);
    if (part.ownLayers) mesh.layers.mask = part.ownLayers.mask;
    if (mesh.count) group.add(mesh);
  }
  return group;
}

export class InstanceBufferModel extends InstancedObject {
  #arguments;

  /**
   * @param {InstanceBuffer} instances
   * @param {Model | (Model | null | undefined)[]} models one for all, or one for each kind
   * @param {ObjectOptions & {fps?: number}} [options] clips are baked at `fps` frames a second
   */
  constructor(instances, models, options = {}) {
    const method = `new ${NAME}`;
    const checked = checkObjectOptions(method, instances, options, [...OPTION_NAMES, 'fps']);
    const { fps = 30 } = options;
    if (checkFinite(method, 'fps', fps) <= 0) throw wrongValue(method, 'fps', 'above 0', fps);
    const plans = planParts(
      { method, instances, levelCount: levelCountOf(checked.settings), fps },
      models,
    );
    super(unreadableGeometry(NAME), undefined, {
      ...checked,
      name: NAME,
      makeParts: (owner) => partsOf(owner, plans),
    });
    this.#arguments = [
      instances,
      Array.isArray(models) ? [...models] : models,
      { ...checked.settings, fps },
    ];
  }

  /** In seconds. An instance is posed at this times its speed, plus its offset. */
  get time() {
    return drawingOf(this).time;
  }

  set time(time) {
    drawingOf(this).time = checkFinite(`${NAME}.time`, 'time', time);
  }

  /** A Group with a plain InstancedMesh for each mesh of each model: at rest, and at the nearest level. */
  toInstancedMesh() {
    return copyState(groupOf(checkAlive(this, 'toInstancedMesh')), this, true);
  }

  /**
   * It loads as `toInstancedMesh()`.
   * @param {any} [meta]
   * @returns {any}
   */
  toJSON(meta) {
    return jsonOf(groupOf(drawingOf(this)), this, meta);
  }

  /**
   * Another over the same buffer and models.
   * @returns {this}
   */
  clone(recursive = true) {
    checkAlive(this, 'clone');
    return Object.assign(new (entryClassOf(this))(...this.#arguments).copy(this, recursive), {
      time: this.time,
    });
  }
}
