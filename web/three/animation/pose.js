/** Where one mesh is in its model: always in one place, or as a bake says. */
import { Box3, BufferAttribute, Matrix3, Matrix4, Vector3 } from 'three';
import { bonesOf, morphsOf } from './bake.js';
import { withAttributes } from '../drawing/proxy-geometry.js';

/** @import { BufferGeometry, Mesh } from 'three' */
/** @import { Bake } from './bake.js' */
/** @import { GeometryWatcher } from '../drawing/geometry-watcher.js' */
/** @import { PoseTraits } from '../shading/language.js' */

const REST = { frame: 0, blend: 0 };

export class Pose {
  /** @type {PoseTraits} */
  traits = { baked: false };
  /** @type {Bake | undefined} */
  bake;
  /** @type {{matrix: number, weights: number} | undefined} where it is in a frame of that bake */
  place;

  /** @param {Matrix4} matrix at rest */
  constructor(matrix) {
    this.matrix = matrix;
    /** As GL takes it quickest. */
    this.floats = new Float32Array(matrix.elements);
    /** Whether it is ever turned inside out. */
    this.mirrored = matrix.determinant() < 0;
  }

  /**
   * Around every pose.
   * @param {GeometryWatcher} watcher
   */
  boxOf(watcher) {
    return watcher.box.clone().applyMatrix4(this.matrix);
  }

  /**
   * Poses the part for a ray. Returns a geometry with the posed vertices, if they are not its own.
   * @param {Matrix4} matrix the instance's, which becomes the part's
   * @param {GeometryWatcher} _watcher
   * @param {ArrayLike<number>} [_animation]
   * @param {number} [_time]
   * @returns {BufferGeometry | undefined}
   */
  apply(matrix, _watcher, _animation, _time) {
    matrix.multiply(this.matrix);
    return undefined;
  }

  /** @param {BufferGeometry} geometry */
  restGeometry(geometry) {
    return geometry;
  }
}

/**
 * How far a morph target moves a vertex.
 * @type {(geometry: BufferGeometry, target: number, vertex: number, base: Vector3, out: Vector3) => Vector3}
 */
function morphShift({ morphAttributes, morphTargetsRelative }, target, vertex, base, out) {
  const shape = morphAttributes.position?.[target];
  if (!shape) return out.set(0, 0, 0);
  out.fromBufferAttribute(shape, vertex);
  return morphTargetsRelative ? out : out.sub(base);
}

export class BakedPose extends Pose {
  #bake;
  #place;
  #bones;
  #morphs;
  /** @type {{watcher: GeometryWatcher, revision: number, box: Box3} | undefined} */
  #measured;

  /**
   * @param {Bake} bake
   * @param {Mesh} mesh
   */
  constructor(bake, mesh) {
    const place = /** @type {{matrix: number, weights: number}} */ (bake.places.get(mesh));
    super(bake.matrixAt(REST, place.matrix));
    this.#bake = this.bake = bake;
    this.#place = this.place = place;
    this.#bones = bonesOf(mesh);
    this.#morphs = morphsOf(mesh);
    this.traits = {
      baked: true,
      animated: bake.clipCount > 0,
      skinned: this.#bones > 0,
      morphed: this.#morphs > 0,
    };
    this.mirrored = this.#frames().some(
      (moment) => bake.matrixAt(moment, place.matrix).determinant() < 0,
    );
  }

  #frames() {
    return Array.from({ length: this.#bake.frameCount }, (_, frame) => ({ frame, blend: 0 }));
  }

  /** @type {(moment: typeof REST, target: number) => number} */
  #weight(moment, target) {
    return this.#bake.valueAt(moment, 4 * this.#place.weights + 1 + target);
  }

  /** @type {(moment: typeof REST, bone: number, out?: Matrix4) => Matrix4} */
  #bone(moment, bone, out) {
    return this.#bake.matrixAt(moment, this.#place.matrix + 3 + 3 * bone, out);
  }

  /**
   * For each bone, the box of the vertices that it moves, under any of the morph weights. Without
   * bones, one box for all.
   * @param {BufferGeometry} geometry
   */
  #boxesByBone(geometry) {
    const { position, skinIndex, skinWeight } = geometry.attributes;
    const frames = this.#frames();
    const extremes = Array.from({ length: this.#morphs }, (_, target) => {
      const weights = frames.map((moment) => this.#weight(moment, target));
      return [Math.min, Math.max].map((pick) => weights.reduce((a, b) => pick(a, b)));
    });
    const boxes = Array.from({ length: this.#bones || 1 }, () => new Box3());
    const [base, one, other, low, reach] = [
      new Vector3(),
      new Vector3(),
      new Vector3(),
      new Vector3(),
      new Box3(),
    ];
    for (let vertex = 0; vertex < position.count; vertex++) {
      reach.set(base.fromBufferAttribute(position, vertex), base);
      extremes.forEach(([least, most], target) => {
        other.copy(morphShift(geometry, target, vertex, base, one)).multiplyScalar(most);
        one.multiplyScalar(least);
        reach.min.add(low.copy(one).min(other));
        reach.max.add(one.max(other));
      });
      if (!this.#bones) boxes[0].union(reach);
      for (let k = 0; this.#bones && k < 4; k++) {
        if (skinWeight.getComponent(vertex, k))
          boxes[skinIndex.getComponent(vertex, k)]?.union(reach);
      }
    }
    return boxes;
  }

  /**
   * A skinned vertex lies among the places where its bones put it, and a blend between two frames.
   * So the boxes of all bones in all frames hold every pose.
   * @param {GeometryWatcher} watcher
   */
  boxOf(watcher) {
    const { revision } = watcher;
    if (this.#measured?.watcher === watcher && this.#measured.revision === revision)
      return this.#measured.box;
    const boxes = watcher.geometry.hasAttribute('position')
      ? this.#boxesByBone(watcher.geometry)
      : [];
    const [box, moved, bone] = [new Box3(), new Box3(), new Matrix4()];
    for (const moment of this.#frames()) {
      const matrix = this.#bake.matrixAt(moment, this.#place.matrix);
      boxes.forEach((each, k) =>
        box.union(
          moved
            .copy(each)
            .applyMatrix4(this.#bones ? this.#bone(moment, k, bone).premultiply(matrix) : matrix),
        ),
      );
    }
    this.#measured = { watcher, revision, box };
    return box;
  }

  /**
   * A copy with its vertices morphed and skinned.
   * @param {BufferGeometry} geometry
   * @param {typeof REST} moment
   * @param {boolean} withNormals which are only skinned
   */
  #deformed(geometry, moment, withNormals) {
    const { position, normal, skinIndex, skinWeight, ...others } = geometry.attributes;
    const weights = Array.from({ length: this.#morphs }, (_, target) =>
      this.#weight(moment, target),
    );
    const bones = Array.from({ length: this.#bones }, (_, k) => this.#bone(moment, k));
    const [positions, normals] = [position, withNormals && normal].map(
      (each) => each && new BufferAttribute(new Float32Array(3 * each.count), 3),
    );
    const [base, point, shift, skin, turn] = [
      new Vector3(),
      new Vector3(),
      new Vector3(),
      new Matrix4(),
      new Matrix3(),
    ];
    for (let vertex = 0; positions && vertex < position.count; vertex++) {
      point.copy(base.fromBufferAttribute(position, vertex));
      weights.forEach((weight, target) =>
        point.addScaledVector(morphShift(geometry, target, vertex, base, shift), weight),
      );
      if (bones.length) skin.elements.fill(0, 0, 15);
      for (let k = 0; bones.length && k < 4; k++) {
        const weight = skinWeight.getComponent(vertex, k);
        const bone = bones[skinIndex.getComponent(vertex, k)];
        for (let at = 0; weight && bone && at < 15; at++)
          skin.elements[at] += weight * bone.elements[at];
      }
      point.applyMatrix4(skin).toArray(positions.array, 3 * vertex);
      if (normals)
        point
          .fromBufferAttribute(normal, vertex)
          .applyNormalMatrix(turn.setFromMatrix4(skin))
          .toArray(normals.array, 3 * vertex);
    }
    const attributes = { ...others, position: positions, ...(normals && { normal: normals }) };
    return Object.assign(withAttributes(geometry, Object.entries(attributes)), {
      morphAttributes: {},
      boundingBox: null,
    });
  }

  /** @type {Pose['apply']} */
  apply(matrix, { geometry }, animation, time = 0) {
    const moment = this.#bake.momentOf(animation, time);
    matrix.multiply(this.#bake.matrixAt(moment, this.#place.matrix));
    if (!this.#bones && !this.#morphs) return undefined;
    const deformed = this.#deformed(geometry, moment, false);
    deformed.computeBoundingBox();
    return deformed;
  }

  /** @param {BufferGeometry} geometry */
  restGeometry(geometry) {
    return this.#bones ? this.#deformed(geometry, REST, true) : geometry;
  }
}
