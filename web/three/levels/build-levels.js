/** Makes a model's levels of detail: simplified ones, and an impostor. */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { Box3, Vector3 } from 'three';
import { checkRecord, remember, warnOnce, wrongType, wrongValue } from '../../for-adapters.js';
import { PoseSampler } from '../animation/pose-sampler.js';
import { checkModel } from '../models/check-model.js';
import { checkTint, drawnNodesOf } from '../models/drawn-nodes.js';
import { copyTree } from './copy-tree.js';
import { Impostor } from './impostor.js';
import { bakeAtlas, ballAround } from './impostor-bake.js';
import { VIEW_TEXELS } from './impostor-views.js';
import { impostorMaterialLike, obstacleIn } from './materials.js';
import { MeshSimplifier } from './mesh-simplifier.js';

/** @import { BufferGeometry, Material, Object3D } from 'three' */
/** @import { DetailedModel, Model } from '../models/check-model.js' */
/** @import { FoundMesh } from '../models/drawn-nodes.js' */
/** @import { Baker } from './impostor-bake.js' */

/**
 * @template Renderer
 * @typedef {object} LevelOptions
 * @property {Renderer} [renderer] draws the impostor's views
 * @property {boolean | 'sphere'} [impostor] `'sphere'` also has views from below
 * @property {AbortSignal} [signal]
 */

/** @typedef {DetailedModel & {levels: Object3D[], errors: number[], dispose(): void}} BuiltModel */

/**
 * One of the model's meshes.
 * @typedef {FoundMesh & {points: Float32Array, simplifier?: MeshSimplifier}} Piece its points are at rest
 */

const METHOD = 'buildLevels';

/** The errors that are tried, as shares of the model's radius. Each is twice the last. */
const [FINEST_ERROR, COARSEST_ERROR] = [1 / 1024, 1 / 8];
/** A level is worth its memory and its draws if it has at most this share of the last one's triangles. */
const WORTHWHILE = 0.65;
/** With no more triangles than this, a model costs no more than an impostor's pixels would. */
const FEW_TRIANGLES = 48;
/** In texels: what blending between views adds to the blur. Over a whole sphere they are further apart. */
const IMPOSTOR_ERROR = { hemisphere: 1, sphere: 1.5 };
/** In milliseconds: how long it works before it lets the page draw and answer. */
const WORK_BETWEEN_PAUSES = 12;

/** @param {AbortSignal} [signal] */
function pauser(signal) {
  let resumed = performance.now();
  return async () => {
    if (performance.now() - resumed > WORK_BETWEEN_PAUSES) {
      // Not a timer, which a hidden tab slows to one a second.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(0)));
      port1.close();
      resumed = performance.now();
    }
    signal?.throwIfAborted();
  };
}

/**
 * @param {any} mesh a copy whose world is the model's space
 */
function restingPointsOf(mesh) {
  const points = new Float32Array(3 * mesh.geometry.attributes.position.count);
  const point = new Vector3();
  for (let k = 0; k < points.length; k += 3)
    mesh
      .getVertexPosition(k / 3, point)
      .applyMatrix4(mesh.matrixWorld)
      .toArray(points, k);
  if (points.every(Number.isFinite)) return points;
  throw new RangeError(`${METHOD}: the vertices of "${mesh.name}" are not all finite`);
}

/** @param {Box3} box */
const diagonalOf = (box) => box.getSize(new Vector3()).length();

/**
 * Gives each piece its simplifier, which is shared where a geometry is.
 * @param {Piece[]} pieces
 * @param {number} radius
 * @param {() => Promise<void>} pause
 */
async function prepare(pieces, radius, pause) {
  /** @type {Map<string, MeshSimplifier>} */
  const shared = new Map();
  for (const piece of pieces) {
    const { node, matrix, points } = piece;
    const { position } = /** @type {any} */ (node.geometry.attributes);
    // Bones may scale a skin too.
    const scale =
      'skeleton' in node
        ? diagonalOf(new Box3().setFromArray(points)) /
          diagonalOf(new Box3().setFromBufferAttribute(position))
        : matrix.getMaxScaleOnAxis();
    // What has no size at rest may be grown by a clip, to any size.
    if (!(scale > 0 && diagonalOf(new Box3().setFromArray(points)) > 0)) continue;
    const key = `${node.geometry.id} ${[node.material].flat().map((each) => each?.uuid)} ${scale.toPrecision(2)}`;
    piece.simplifier = remember(shared, key, () => new MeshSimplifier(node, scale, radius));
    await pause();
  }
  return [...shared.values()];
}

/** @type {(pieces: Piece[], name: 'triangles' | 'area') => number} */
const totalOf = (pieces, name) =>
  pieces.reduce((sum, each) => sum + (each.simplifier?.[name] ?? 0), 0);

/**
 * @param {Object3D} model
 * @param {Piece[]} pieces
 * @param {Map<MeshSimplifier | undefined, BufferGeometry>} geometries
 */
function levelOf(model, pieces, geometries) {
  const copies = copyTree(model);
  for (const { node, simplifier } of pieces)
    copies.get(node).geometry = geometries.get(simplifier) ?? node.geometry;
  return Object.assign(copies.get(model), { isBuiltLevel: true });
}

/**
 * The material that covers most of a model; or nothing, with a warning, if an impostor cannot show it.
 * @param {FoundMesh[]} drawn
 * @param {Piece[]} pieces those of them that are triangles
 * @param {unknown} renderer
 */
function mainMaterialOf(drawn, pieces, renderer) {
  const refuse = (/** @type {string} */ why) =>
    void warnOnce(
      `${METHOD}: ${why}, which an impostor cannot show, so the model gets simplified levels only`,
    );
  const other = drawn.find(({ node }) => !pieces.some((piece) => piece.node === node));
  if (other) return refuse(`"${other.node.name}" is a ${other.node.type}`);
  const materials = [...pieces]
    .sort((a, b) => (b.simplifier?.area ?? 0) - (a.simplifier?.area ?? 0))
    .flatMap(({ node }) => node.material)
    .filter((material) => material?.visible);
  for (const material of new Set(materials)) {
    const obstacle = obstacleIn(material, materials[0], renderer);
    if (obstacle) return refuse(`the material "${material.name}" ${obstacle}`);
  }
  return /** @type {Material | undefined} */ (materials[0]);
}

/**
 * @param {Baker} baker
 * @param {LevelOptions<unknown>} options
 */
function checkOptions(baker, options) {
  const {
    renderer,
    impostor = true,
    signal,
  } = checkRecord(METHOD, 'options', options, ['renderer', 'impostor', 'signal']);
  if (![true, false, 'sphere'].includes(impostor)) {
    const wrong = typeof impostor === 'string' ? wrongValue : wrongType;
    throw wrong(METHOD, 'impostor', `true, false or 'sphere'`, impostor);
  }
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function')
    throw wrongType(METHOD, 'signal', 'an AbortSignal', signal);
  if (renderer !== undefined) baker.checkRenderer(METHOD, renderer);
  return { renderer, impostor, signal };
}

/**
 * @param {Baker} baker
 * @param {Model} model
 * @param {LevelOptions<unknown>} options
 * @returns {Promise<BuiltModel>}
 */
export async function buildLevelsWith(baker, model, options) {
  const { levels: given, clips, tint } = checkModel(METHOD, 'model', model);
  const { renderer, impostor, signal } = checkOptions(baker, options);
  if (impostor && !clips.length && !renderer)
    throw wrongType(
      METHOD,
      'renderer',
      'given, to draw the impostor; or else say impostor: false',
      renderer,
    );
  const source = given.find((level) => level !== null);
  if (!source) throw wrongValue(METHOD, 'model.levels', 'not all null', given);
  if (tint) checkTint(METHOD, 'model', [source], tint);
  const drawn = drawnNodesOf(METHOD, source, tint);
  // It throws for a skin whose bones are elsewhere.
  new PoseSampler(METHOD, source);
  const pause = pauser(signal);
  await MeshoptSimplifier.ready;

  const copies = copyTree(source);
  /** @type {Piece[]} */
  const pieces = [];
  for (const each of drawn) {
    await pause();
    if (each.node.isMesh && each.node.geometry.attributes.position?.array)
      pieces.push({ ...each, points: restingPointsOf(copies.get(each.node)) });
  }
  const radius =
    diagonalOf(
      pieces.reduce((box, { points }) => box.union(new Box3().setFromArray(points)), new Box3()),
    ) / 2;
  const simplifiers = await prepare(pieces, radius, pause);
  let triangles = totalOf(pieces, 'triangles');

  // What is in another layer, such as a collider, is not part of the picture.
  const [seen, seenPieces] = [drawn, pieces].map((all) =>
    /** @type {any[]} */ (all).filter(({ node }) => node.layers.isEnabled(0)),
  );
  const wanted = impostor && !clips.length && triangles > FEW_TRIANGLES;
  const main = wanted ? mainMaterialOf(seen, seenPieces, renderer) : undefined;
  let last,
    lastError = Infinity;
  if (main) {
    const [ball, isSphere] = [
      ballAround(seenPieces.map(({ points }) => points)),
      impostor === 'sphere',
    ];
    const atlas = await bakeAtlas(
      { model: source, meshes: seenPieces, tint, ball, isSphere },
      { renderer, baker, pause },
    );
    if (atlas.hasContent) {
      last = new Impostor(ball, {
        textures: atlas.toTextures(),
        material: impostorMaterialLike(main),
        isSphere,
        tint,
      });
      for (const flag of /** @type {const} */ (['castShadow', 'receiveShadow']))
        last.mesh[flag] = seen.some(({ node }) => node[flag]);
      lastError =
        (IMPOSTOR_ERROR[isSphere ? 'sphere' : 'hemisphere'] * 2 * Math.max(...ball.stretch)) /
        VIEW_TEXELS;
    } else
      warnOnce(
        `${METHOD}: "${source.name}" drew nothing, so it gets no impostor; have its textures loaded?`,
      );
  }

  const [levels, errors] = [[source], [0]];
  /** @type {{dispose(): void}[]} */
  const owned = last ? [last] : [];
  const area = totalOf(pieces, 'area');
  for (let share = FINEST_ERROR; share <= COARSEST_ERROR && triangles > FEW_TRIANGLES; share *= 2) {
    const error = share * radius;
    if (error > WORTHWHILE * lastError) break;
    for (const simplifier of simplifiers) {
      await pause();
      // Even a solid loses some surface as its bumps are smoothed away.
      simplifier.simplify(
        error,
        Math.min(area * (0.08 + 3 * share), Math.max(simplifier.area, area * 0.05)),
      );
    }
    const left = totalOf(pieces, 'triangles');
    if (!left || left > WORTHWHILE * triangles) continue;
    triangles = left;
    const geometries = new Map(simplifiers.map((each) => [each, each.toGeometry()]));
    owned.push(...geometries.values());
    levels.push(levelOf(source, pieces, geometries));
    errors.push(error);
  }
  if (last) {
    levels.push(Object.assign(last.mesh, { isBuiltLevel: true }));
    errors.push(lastError);
  }
  await pause();
  // Thresholds that were for the model's old levels would go before the errors.
  const kept = 'isObject3D' in model ? {} : { ...model, lod: undefined, lodSizes: undefined };
  return { ...kept, levels, errors, dispose: () => owned.forEach((each) => each.dispose()) };
}
