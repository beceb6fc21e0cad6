/** Makes ever coarser versions of one mesh's geometry. */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { Triangle } from 'three';
import { rangesOf } from '../drawing/geometry-ranges.js';
import { Foliage } from './foliage.js';
import { borderOf } from './joins.js';
import { isCutOut } from './materials.js';
import { attributesShownBy } from './vertex-use.js';
import { Vertices } from './vertices.js';

/** @import { Mesh } from 'three' */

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

/** @type {(indices: Uint32Array, positions: Float32Array) => number} */
function areaOf(indices, positions) {
  const triangle = new Triangle();
  let area = 0;
  for (let k = 0; k < indices.length; k += 3) {
    triangle.a.fromArray(positions, 3 * indices[k]);
    triangle.b.fromArray(positions, 3 * indices[k + 1]);
    triangle.c.fromArray(positions, 3 * indices[k + 2]);
    area += triangle.getArea();
  }
  return area;
}

/** Errors and areas are in the model's units, and inside it in the geometry's. */
export class MeshSimplifier {
  #vertices;
  #scale;
  #radius;
  /** Whether nothing tells how a simpler version would look, so that it stays as it is. */
  #isFixed;
  #positions;

  /**
   * @param {Mesh} mesh
   * @param {number} scale from the geometry's units to the model's
   * @param {number} modelRadius
   * @param {boolean} isFixed
   */
  constructor(mesh, scale, modelRadius, isFixed) {
    const { geometry, material } = mesh;
    const vertices = (this.#vertices = new Vertices(geometry, attributesShownBy(mesh)));
    this.#isFixed = isFixed || !vertices.canBeWeighed;
    this.#scale = scale;
    this.#radius = modelRadius / scale;
    this.#positions = vertices.positions;
    this.groups = rangesOf(geometry, material).map((range) => {
      const all = vertices.indicesOf(range);
      const cutOut = isCutOut(range.material);
      const foliage = new Foliage(all, vertices, this.#radius, cutOut);
      /** @type {Stage[]} */
      const [rest, leaves] = [false, true].map((wanted) => ({
        indices: all.filter((vertex) => foliage.has(vertex) === wanted),
        error: 0,
      }));
      const area = areaOf(all, vertices.positions);
      const border = borderOf(all, vertices.places);
      /** @type {Set<number>} the vertices of that border which another mesh or group shares */
      const joined = new Set();
      return {
        slot: range.slot,
        cutOut,
        foliage,
        rest,
        leaves,
        area,
        border,
        joined,
        indices: all,
      };
    });
    this.area = this.groups.reduce((sum, { area }) => sum + area, 0) * scale ** 2;
  }

  get triangles() {
    return this.groups.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  }

  /**
   * @param {Stage} stage
   * @param {number} error from the original
   * @param {Set<number>} locked
   * @param {boolean} prunes whether islands may go whole
   * @returns {Stage}
   */
  #simplified(stage, error, locked, prunes) {
    if (!stage.indices.length || error <= stage.error) return stage;
    const { positions, attributes, weights } = this.#vertices;
    // Each step departs from the last in its own directions, so errors add up as squares do.
    const [indices, added] = MeshoptSimplifier.simplifyWithAttributes(
      stage.indices,
      positions,
      3,
      attributes,
      weights.length,
      weights,
      this.#vertices.flagsWith(locked, error < SEAMS_MATTER_BELOW * this.#radius),
      0,
      MEAN_OVER_LARGEST * Math.sqrt(error ** 2 - stage.error ** 2),
      ['ErrorAbsolute', 'Permissive', ...(prunes ? /** @type {const} */ (['Prune']) : [])],
    );
    return { indices, error: Math.hypot(stage.error, added / MEAN_OVER_LARGEST) };
  }

  /**
   * Goes on from the last step.
   * @param {number} modelError how far it may depart from the original
   * @param {number} mostLostArea Twigs thinner than the error would all collapse, though together they
   *   show. So the error is lowered until no more surface than this is lost.
   */
  simplify(modelError, mostLostArea) {
    if (this.#isFixed) return;
    const error = modelError / this.#scale;
    const { positions } = this.#vertices;
    for (const group of this.groups) {
      const { cutOut, foliage, joined } = group;
      for (let allowed = error; ; allowed /= 2) {
        // A patch of a larger surface would leave a hole if it went.
        const rest = this.#simplified(group.rest, allowed, joined, !joined.size);
        const leafError = cutOut ? Math.min(allowed, LEAF_ERROR * foliage.usualRadius) : allowed;
        const leaves = this.#simplified(group.leaves, leafError, joined, false);
        const lost =
          group.area - areaOf(rest.indices, positions) - areaOf(leaves.indices, positions);
        const fits = lost * this.#scale ** 2 <= mostLostArea;
        if (fits) Object.assign(group, { rest, leaves });
        if (fits || allowed < error / 4) break;
      }
      if (group.leaves.indices.length && this.#positions === positions)
        this.#positions = positions.slice();
      const thinned = foliage.thin(group.leaves.indices, error, this.#positions);
      group.indices = new Uint32Array(group.rest.indices.length + thinned.length);
      group.indices.set(group.rest.indices);
      group.indices.set(thinned, group.rest.indices.length);
    }
  }

  /** As it is after the last step; or nothing, if that is as it was. */
  toGeometry() {
    return this.#isFixed ? undefined : this.#vertices.toGeometry(this.groups, this.#positions);
  }
}
