/** Checks a model, and takes it apart. */
import { Matrix4, Mesh } from 'three';
import { wrongValue } from '../../base/check.js';
import { warnOnce } from '../../base/warn.js';
import { Figure } from '../animation/figure.js';
import { notAmong } from '../animation/commands.js';
import { isPoseTrack, localMatrixOf } from '../animation/pose-sampler.js';
import { Part } from '../drawing/part.js';
import { checkGeometry, customFieldsOf } from '../drawing/custom-fields.js';
import { checkModel } from './check-model.js';
import { checkOptional, checkTint, drawnNodesOf } from './drawn-nodes.js';

/** @import { Object3D } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { KindLevels } from '../../for-adapters.js' */
/** @import { Clip } from '../animation/bake.js' */
/** @import { Model } from './check-model.js' */

/** @typedef {{method: string, instances: InstanceBuffer, levelCount: number, fps: number, canMix: boolean,
 *   perInstance: import('../shading/variant.js').PerInstance}} Context */

/** @type {(instances: InstanceBuffer, name: string, size: number, type: string) => boolean} */
const hasField = (instances, name, size, type) =>
  customFieldsOf(instances).some(
    (each) => each.name === name && each.size === size && each.type === type,
  );

/**
 * An impostor's mesh has a geometry that nothing else can read, and is drawn with a quad in its place.
 * @param {any} node
 * @param {boolean} asSpeck
 */
function appearanceOf(node, asSpeck) {
  const impostor = asSpeck ? node.geometry.impostor.speck : node.geometry.impostor;
  return impostor
    ? Object.assign(Object.create(node), { geometry: impostor.quad, impostor })
    : node;
}

/** @type {(method: string, name: string, clips: Clip[], nearest: Object3D | undefined) => void} */
function checkClipNodes(method, name, clips, nearest) {
  clips.forEach(({ clip, rootMotion }, k) => {
    if (rootMotion !== undefined && !(rootMotion && nearest?.getObjectByName(rootMotion))) {
      const names = new Set();
      nearest?.traverse((node) => node.name && names.add(node.name));
      throw notAmong(
        method,
        `${name}.clips[${k}].rootMotion`,
        names,
        'the name of one of its model’s nodes',
        rootMotion,
      );
    }
    const ignored = clip.tracks
      .filter((track) => !isPoseTrack(track))
      .map((track) => `"${track.name}"`);
    if (ignored.length)
      warnOnce(
        `instances play only transforms and morph weights, so the clip "${clip.name}" is played without ${ignored.join(', ')}`,
      );
  });
}

const [IDENTITY, scratch] = [new Matrix4(), new Matrix4()];

/** @type {(model: any) => boolean} whether it is a plain mesh at the origin, as each of a building's parts is */
const isLoneMesh = (model) =>
  model?.constructor === Mesh &&
  model.visible &&
  !model.children.length &&
  !model.userData.isBuiltLevel &&
  model.geometry?.isBufferGeometry &&
  !model.geometry.impostor &&
  localMatrixOf(model, scratch).equals(IDENTITY);

/**
 * As `readModel`, in a fraction of the time.
 * @type {(context: Context, node: Mesh, kind?: number) => {parts: Part[]}}
 */
function readLoneMesh({ method, instances, levelCount }, node, kind) {
  checkGeometry(method, `the geometry of "${node.name}"`, node.geometry, instances);
  const parts = new Array(levelCount);
  for (let level = 0; level < levelCount; level++) {
    const pickable = !level && node.geometry.hasAttribute('position');
    parts[level] = new Part(node, { level, kind, pickable, node });
  }
  return { parts };
}

/**
 * @param {Context} context
 * @param {string} name of the argument
 * @param {Model | null} model
 * @param {number} [kind]
 * @returns {{parts: Part[], ownLevels?: KindLevels, figure?: Figure}}
 */
export function readModel(context, name, model, kind) {
  if (model === null) return { parts: [] };
  if (isLoneMesh(model)) return readLoneMesh(context, /** @type {any} */ (model), kind);
  const { method, instances } = context;
  const { levels, shadow, clips, tint, optional, ownLevels, built } = checkModel(
    method,
    name,
    model,
  );
  // An impostor has its finish and its maps baked in, so the last mesh serves where instances have their own.
  const hasOwnFinish = Object.keys(context.perInstance).some((key) => key !== 'color');
  if (hasOwnFinish && levels.length > 1 && Reflect.get(levels.at(-1) ?? {}, 'geometry')?.impostor)
    levels.pop();
  const levelCount = ownLevels ? ownLevels.starts.length + 1 : context.levelCount;
  if (levels.length > levelCount) {
    const most = `at most ${levelCount}, or else give lod or lodSizes for each`;
    throw wrongValue(method, `${name}.levels.length`, most, levels.length);
  }
  if (clips.length && !hasField(instances, 'animation', 3, 'float32')) {
    throw new RangeError(
      `${method}: clips need a buffer that was made with {attributes: {animation: 3}}, or with animationAttributes`,
    );
  }
  if (optional.length && !hasField(instances, 'parts', 1, 'uint32')) {
    throw new RangeError(
      `${method}: optional needs a buffer that was made with {attributes: {parts: {size: 1, type: 'uint32'}}}`,
    );
  }
  const objects = [...new Set([...levels, shadow])].filter((object) => object != null);
  if (tint) checkTint(method, name, objects, tint);
  if (optional.length) checkOptional(method, name, objects, optional);
  const meshes = new Map(
    objects.map((object) => [object, drawnNodesOf(method, object, tint, optional)]),
  );
  for (const { node } of [...meshes.values()].flat())
    checkGeometry(method, `the geometry of "${node.name}"`, node.geometry, instances);
  checkClipNodes(method, name, clips, objects[0]);
  const figure = new Figure(clips);
  const moving = [...meshes].flatMap(([object, found]) => figure.addLevel(context, object, found));
  const idle = clips.findIndex((clip) => !moving.includes(clip));
  if (idle >= 0) {
    throw new RangeError(
      `${method}: ${name}.clips[${idle}], "${clips[idle].clip.name}", moves no node of its model`,
    );
  }

  const nearest = levels.findIndex(Boolean);
  /** @type {Part[]} */
  const parts = [];
  /** @type {(object: Object3D, level: number, only?: 'camera' | 'shadow', asSpeck?: boolean) => void} */
  const add = (object, level, only, asSpeck = false) => {
    for (const { node, pose, inTintedNode } of meshes.get(object) ?? []) {
      const pickable =
        level === nearest && only !== 'shadow' && node.geometry.hasAttribute('position');
      parts.push(
        new Part(appearanceOf(node, asSpeck), {
          level,
          kind,
          only,
          built,
          pickable,
          node,
          pose,
          tint: inTintedNode ? undefined : tint,
        }),
      );
    }
  };
  for (let level = 0; level < levelCount; level++) {
    const object = levels[Math.min(level, levels.length - 1)];
    if (object) add(object, level, shadow === undefined ? undefined : 'camera');
    if (object && shadow) add(shadow, level, 'shadow');
  }
  // An impostor that comes last gets one more level, as a speck. In shadows it stays as it is.
  const last = /** @type {any} */ (levels.at(-1));
  if (last?.geometry?.impostor && ownLevels?.measure === 'errors') {
    const { speckError } = last.geometry.impostor;
    ownLevels.starts = [...ownLevels.starts, Math.max(speckError, ...ownLevels.starts)];
    add(last, levelCount, 'camera', true);
    if (shadow !== null) add(shadow ?? last, levelCount, 'shadow');
  }
  return { parts, ownLevels, figure: clips.length || figure.nodes.size ? figure : undefined };
}
