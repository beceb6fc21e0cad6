/** Checks a model, and takes it apart. */
import { Matrix4 } from 'three';
import { wrongValue } from '../../for-adapters.js';
import { Bake, bonesOf } from '../animation/bake.js';
import { BakedPose, Pose } from '../animation/pose.js';
import { PoseSampler } from '../animation/pose-sampler.js';
import { Part } from '../drawing/part.js';
import { checkGeometry, customFieldsOf } from '../objects/arguments.js';
import { checkModel } from './check-model.js';
import { checkTint, drawnNodesOf } from './drawn-nodes.js';

/** @import { Object3D } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { KindLevels } from '../../for-adapters.js' */
/** @import { Model } from './check-model.js' */
/** @import { FoundMesh } from './drawn-nodes.js' */
/** @import { Clip } from '../animation/bake.js' */

/** @typedef {{method: string, instances: InstanceBuffer, levelCount: number, fps: number}} Context */

const IDENTITY = new Matrix4();

/**
 * Gives each mesh its pose. Those that any clip or bone moves share one bake.
 * @param {Context} context
 * @param {Object3D} model
 * @param {FoundMesh[]} meshes
 * @param {Clip[]} clips
 * @returns {Clip[]} those that move any of its nodes
 */
function poseMeshes({ method, fps }, model, meshes, clips) {
  const sampler =
    (clips.length || meshes.some(({ node }) => bonesOf(node))) && new PoseSampler(method, model);
  const moving = sampler ? clips.filter(({ clip }) => sampler.tracksOf(clip).length) : [];
  const baked = meshes.map(({ node }) => node).filter((node) => moving.length || bonesOf(node));
  const bake =
    sampler && baked.length && new Bake(method, sampler, baked, moving.length ? clips : [], fps);
  for (const mesh of meshes) {
    if (bake && bake.places.has(mesh.node)) mesh.pose = new BakedPose(bake, mesh.node);
    else if (!mesh.matrix.equals(IDENTITY)) mesh.pose = new Pose(mesh.matrix);
  }
  return moving;
}

/**
 * @param {Context} context
 * @param {string} name of the argument
 * @param {Model | null} model
 * @param {number} [kind]
 * @returns {{parts: Part[], ownLevels?: KindLevels}}
 */
export function readModel(context, name, model, kind) {
  if (model === null) return { parts: [] };
  const { method, instances } = context;
  const { levels, shadow, clips, tint, ownLevels, built } = checkModel(method, name, model);
  const levelCount = ownLevels ? ownLevels.starts.length + 1 : context.levelCount;
  if (levels.length > levelCount) {
    const most = `at most ${levelCount}, or else give lod or lodSizes for each`;
    throw wrongValue(method, `${name}.levels.length`, most, levels.length);
  }
  const field = clips.length && customFieldsOf(instances).find((each) => each.name === 'animation');
  if (clips.length && !(field && field.size === 3 && field.type === 'float32')) {
    throw new RangeError(
      `${method}: clips need a buffer that was made with {attributes: {animation: 3}}`,
    );
  }
  const objects = [...new Set([...levels, shadow])].filter((object) => object != null);
  if (tint) checkTint(method, name, objects, tint);
  const meshes = new Map(objects.map((object) => [object, drawnNodesOf(method, object, tint)]));
  for (const { node } of [...meshes.values()].flat())
    checkGeometry(method, `the geometry of "${node.name}"`, node.geometry, instances);
  const moving = [...meshes].flatMap(([object, found]) =>
    poseMeshes(context, object, found, clips),
  );
  const idle = clips.findIndex((clip) => !moving.includes(clip));
  if (idle >= 0) {
    throw new RangeError(
      `${method}: ${name}.clips[${idle}], "${clips[idle].clip.name}", moves no node of its model`,
    );
  }

  const nearest = levels.findIndex(Boolean);
  /** @type {Part[]} */
  const parts = [];
  /** @type {(object: Object3D, level: number, only?: 'camera' | 'shadow') => void} */
  const add = (object, level, only) => {
    for (const { node, pose, inTintedNode } of meshes.get(object) ?? []) {
      const pickable =
        level === nearest && only !== 'shadow' && node.geometry.hasAttribute('position');
      parts.push(
        new Part(node, {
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
  return { parts, ownLevels };
}
