/** Makes three.js objects of levels, whether they have just been built or were saved. */
import { copyModel } from '../animation/copy-tree.js';
import { Impostor } from './impostor.js';
import { encodeLevels } from './saved-levels.js';
import { geometryOf } from './shapes.js';

/** @import { BufferGeometry, Object3D } from 'three' */
/** @import { DetailedModel } from '../models/check-model.js' */
/** @import { BakedImpostor } from './impostor.js' */
/** @import { Pause } from './pauses.js' */
/** @import { Shape } from './shapes.js' */
/** @import { Subject } from './subject.js' */

/**
 * A level as plain data. It has a shape for each of the subject's meshes that does not stay as it is.
 * @typedef {{error: number, shapes: (Shape | undefined)[]}} MeshLevel
 */
/** @typedef {MeshLevel | {error: number, impostor: BakedImpostor}} LevelData */

/**
 * @typedef {object} Level
 * @property {LevelData} data
 * @property {Object3D} object
 * @property {Impostor} [impostor]
 * @property {BufferGeometry[]} [geometries] unless it is an impostor, one for each of the subject's meshes
 * @property {() => void} dispose
 */

/**
 * @typedef {Omit<DetailedModel, 'levels' | 'errors'> & {levels: Object3D[], errors: number[],
 *   serialize(): Promise<Uint8Array<ArrayBuffer>>, dispose(): void}} BuiltModel
 */

/** @type {(subject: Subject, data: LevelData, pause: Pause) => Promise<Level>} */
export async function makeLevel(subject, data, pause) {
  if ('impostor' in data) {
    const impostor = new Impostor(data.impostor, subject);
    return { data, impostor, object: impostor.mesh, dispose: () => impostor.dispose() };
  }
  const { method, source, meshes } = subject;
  /** @type {Map<Shape | undefined, BufferGeometry>} */
  const made = new Map();
  for (const [k, shape] of data.shapes.entries())
    if (shape && !made.has(shape))
      made.set(shape, await geometryOf(shape, meshes[k].node.geometry, pause));
  const geometries = meshes.map(({ node }, k) => made.get(data.shapes[k]) ?? node.geometry);
  const gone = meshes
    .filter((_, k) => data.shapes[k]?.indices.length === 0)
    .map(({ node }) => node);
  const copies = copyModel(method, source, gone);
  meshes.forEach(
    ({ node }, k) => copies.get(node).isMesh && (copies.get(node).geometry = geometries[k]),
  );
  // In `userData`, which a clone keeps.
  const object = Object.assign(copies.get(source), { userData: { isBuiltLevel: true } });
  return { data, object, geometries, dispose: () => made.forEach((each) => each.dispose()) };
}

/**
 * @param {Subject} subject
 * @param {Level[]} levels
 * @param {number[]} fingerprint of the subject as it was when they were built
 * @returns {BuiltModel}
 */
export const builtModelOf = ({ source, made, otherKeys }, levels, fingerprint) => ({
  ...otherKeys,
  levels: [source, ...levels.map(({ object }) => object)],
  errors: [0, ...levels.map(({ data }) => data.error)],
  serialize: () =>
    encodeLevels(
      levels.map(({ data }) => data),
      fingerprint,
    ),
  dispose: () => [...made, ...levels].forEach((each) => each.dispose()),
});
