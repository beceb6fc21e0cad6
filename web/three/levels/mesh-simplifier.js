/** Makes ever coarser versions of one mesh's geometry. */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { Triangle } from 'three';
import { rangesOf } from '../drawing/geometry-ranges.js';
import { chunksOf } from './chunks.js';
import { findFoliage } from './foliage.js';
import { borderOf } from './joins.js';
import { isCutOut } from './materials.js';
import { filterIndices, inSlices } from './pauses.js';
import { attributesShownBy } from './vertex-use.js';
import { compact, gatherFloats, LOCKED, readVertices } from './vertices.js';

/** @import { Mesh } from 'three' */
/** @import { Pause } from './pauses.js' */
/** @import { Shape } from './shapes.js' */
/** @import { Vertices } from './vertices.js' */

/** meshoptimizer's error is a mean over each vertex's planes. An outline shrinks by over twice that. */
const MEAN_OVER_LARGEST = 0.4;
/** A cut-out leaf is simplified by at most this share of its radius, so that it keeps its outline. */
const LEAF_ERROR = 0.2;
/** Once the error passes this share of the model's radius, a texture's seams cannot be made out. */
const SEAMS_MATTER_BELOW = 1 / 48;

/**
 * Some triangles, and how far they have departed from the original.
 * @typedef {{indices: Uint32Array, error: number}} Stage
 */

/** @type {(indices: Uint32Array, positions: Float32Array, pause: Pause) => Promise<number>} */
async function areaOf(indices, positions, pause) {
  const triangle = new Triangle();
  let area = 0;
  await inSlices(indices.length, pause, (start, end) => {
    for (let k = start; k < end; k += 3) {
      triangle.a.fromArray(positions, 3 * indices[k]);
      triangle.b.fromArray(positions, 3 * indices[k + 1]);
      triangle.c.fromArray(positions, 3 * indices[k + 2]);
      area += triangle.getArea();
    }
  });
  return area;
}

/** @param {Uint32Array[]} parts */
function joined(parts) {
  const all = new Uint32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((start, part) => (all.set(part, start), start + part.length), 0);
  return all;
}

/**
 * The triangles of one material.
 * @param {Mesh} mesh
 * @param {ReturnType<typeof rangesOf>[0]} range
 * @param {{vertices: Vertices, modelRadius: number, pause: Pause}} context
 */
async function readGroup({ geometry: { index } }, range, { vertices, modelRadius, pause }) {
  const indices = new Uint32Array(range.count - (range.count % 3));
  await inSlices(indices.length, pause, (start, end) => {
    for (let k = start; k < end; k++)
      indices[k] = vertices.welded[index ? index.getX(range.start + k) : range.start + k];
  });
  const cutOut = isCutOut(range.material);
  const foliage = await findFoliage(indices, vertices, { modelRadius, isCutOut: cutOut }, pause);
  return {
    slot: range.slot,
    cutOut,
    foliage,
    /** @type {Uint32Array} */
    indices,
    rest: { indices: await filterIndices(indices, pause, (each) => !foliage.has(each)), error: 0 },
    leaves: { indices: await filterIndices(indices, pause, foliage.has), error: 0 },
    area: await areaOf(indices, vertices.positions, pause),
    border: await borderOf(indices, vertices.places, pause),
    /** @type {Set<number>} the vertices of that border which another mesh or group shares */
    joined: new Set(),
  };
}

/** Errors and areas are in the model's units, and inside it in the geometry's. */
export class MeshSimplifier {
  #vertices;
  #scale;
  #radius;
  #pause;
  /** Whether nothing tells how a simpler version would look, so that it stays as it is. */
  #isFixed;
  /** @type {Float32Array | undefined} of each vertex, if there are leaves */
  #shifts;
  /** For `compact`. */
  #numbers;
  #steps = 0;

  /**
   * @param {Mesh} mesh
   * @param {{scale: number, modelRadius: number, isFixed: boolean}} traits the scale leads from the
   *   geometry's units to the model's
   * @param {Pause} pause
   */
  static async of(mesh, { scale, modelRadius, isFixed }, pause) {
    const vertices = await readVertices(mesh.geometry, attributesShownBy(mesh), pause);
    const context = { vertices, modelRadius: modelRadius / scale, pause };
    const groups = [];
    for (const range of rangesOf(mesh.geometry, mesh.material))
      groups.push(await readGroup(mesh, range, context));
    return new MeshSimplifier(groups, { ...context, scale, isFixed });
  }

  /**
   * @param {Awaited<ReturnType<typeof readGroup>>[]} groups
   * @param {{vertices: Vertices, modelRadius: number, pause: Pause, scale: number, isFixed: boolean}} context
   */
  constructor(groups, { vertices, modelRadius, pause, scale, isFixed }) {
    this.groups = groups;
    this.areas = groups.map(({ slot, area }) => ({ slot, area: area * scale ** 2 }));
    this.area = this.areas.reduce((sum, { area }) => sum + area, 0);
    this.#vertices = vertices;
    this.#scale = scale;
    this.#radius = modelRadius;
    this.#pause = pause;
    this.#isFixed = isFixed || !vertices.canBeWeighed;
    this.#numbers = new Int32Array(vertices.places.length).fill(-1);
  }

  get triangles() {
    return this.groups.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  }

  /**
   * @param {Stage} stage
   * @param {number} error from the original
   * @param {Set<number>} locked
   * @param {boolean} prunes whether islands may go whole
   * @returns {Promise<Stage>}
   */
  async #simplified(stage, error, locked, prunes) {
    if (!stage.indices.length || error <= stage.error) return stage;
    const pause = this.#pause;
    const { positions, attributes, weights, seams, seamsApartFromUv } = this.#vertices;
    const flags = error < SEAMS_MATTER_BELOW * this.#radius ? seams : seamsApartFromUv;
    const { chunks, isOnCut } = await chunksOf(stage.indices, this.#vertices, this.#steps++, pause);
    /** @type {Uint32Array[]} */
    const parts = [];
    let mostAdded = 0;
    for (const chunk of chunks) {
      const { indices, vertices } = await compact(chunk, this.#numbers, pause);
      // The end of a larger surface may look like an island, in a chunk that has been cut from it.
      const mayPrune = prunes && !vertices.some(isOnCut);
      // Each step departs from the last in its own directions, so errors add up as squares do.
      const [kept, added] = MeshoptSimplifier.simplifyWithAttributes(
        indices,
        await gatherFloats(positions, 3, vertices, pause),
        3,
        await gatherFloats(attributes, weights.length, vertices, pause),
        weights.length,
        weights,
        new Uint8Array(
          vertices.map((each) => flags[each] | (locked.has(each) || isOnCut(each) ? LOCKED : 0)),
        ),
        0,
        MEAN_OVER_LARGEST * Math.sqrt(error ** 2 - stage.error ** 2),
        ['ErrorAbsolute', 'Permissive', ...(mayPrune ? /** @type {const} */ (['Prune']) : [])],
      );
      parts.push(kept.map((each) => vertices[each]));
      mostAdded = Math.max(mostAdded, added);
    }
    return {
      indices: joined(parts),
      error: Math.hypot(stage.error, mostAdded / MEAN_OVER_LARGEST),
    };
  }

  /**
   * Goes on from the last step.
   * @param {number} modelError how far it may depart from the original
   * @param {number} mostLostArea Twigs thinner than the error would all collapse, though together they
   *   show. So the error is lowered until no more surface than this is lost.
   */
  async simplify(modelError, mostLostArea) {
    if (this.#isFixed) return;
    const error = modelError / this.#scale;
    const { positions } = this.#vertices;
    for (const group of this.groups) {
      const { cutOut, foliage, joined: locked } = group;
      for (let allowed = error; ; allowed /= 2) {
        // A patch of a larger surface would leave a hole if it went.
        const rest = await this.#simplified(group.rest, allowed, locked, !locked.size);
        const leafError = cutOut ? Math.min(allowed, LEAF_ERROR * foliage.usualRadius) : allowed;
        const leaves = await this.#simplified(group.leaves, leafError, locked, false);
        const left = await areaOf(joined([rest.indices, leaves.indices]), positions, this.#pause);
        const fits = (group.area - left) * this.#scale ** 2 <= mostLostArea;
        if (fits) Object.assign(group, { rest, leaves });
        if (fits || allowed < error / 4) break;
      }
      group.indices = group.rest.indices;
      if (!group.leaves.indices.length) continue;
      this.#shifts ??= new Float32Array(positions.length);
      group.indices = joined([
        group.indices,
        await foliage.thin(group.leaves.indices, error, this.#shifts),
      ]);
    }
  }

  /**
   * As it is after the last step; or nothing, if that is as it was.
   * @returns {Promise<Shape | undefined>}
   */
  async toShape() {
    if (this.#isFixed) return undefined;
    const [{ groups }, pause] = [this, this.#pause];
    const all = joined(groups.map(({ indices }) => indices));
    const { indices, vertices } = await compact(all, this.#numbers, pause);
    return {
      vertices,
      indices,
      groups: groups.map((group) => [group.indices.length, group.slot]),
      shifts: this.#shifts && (await gatherFloats(this.#shifts, 3, vertices, pause)),
    };
  }
}
