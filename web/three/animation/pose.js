/** Where one mesh is in its model: always in one place, or as a bake says. */
import { Box3, BufferAttribute, Matrix3, Matrix4, Vector3 } from 'three';
import { withAttributes } from '../drawing/proxy-geometry.js';
import { reachOf } from './reach.js';
import { readRows } from './rows.js';

/** @import { BufferGeometry, SkinnedMesh } from 'three' */
/** @import { GeometryWatcher } from '../drawing/geometry-watcher.js' */
/** @import { PoseTraits } from '../shading/variant.js' */
/** @import { Bake } from './bake.js' */
/** @import { RigReader } from './read-rig.js' */

const IDENTITY = new Matrix4();
const [scratchBox, scratchBone, scratchPart] = [new Box3(), new Matrix4(), new Matrix4()];

export class Pose {
  /** @type {PoseTraits} */
  traits = { baked: false };
  /** The bits of `parts` that an instance must have, to show this part. */
  needs = 0;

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
   * @param {Float32Array} [_frame]
   * @returns {BufferGeometry | undefined}
   */
  apply(matrix, _watcher, _frame) {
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

/** @param {Bake} bake */
const framesOf = (bake) => Array.from({ length: bake.frameCount }, (_, k) => bake.frameAt(k));

/**
 * The matrix of a skin whose bones do all the moving. It cancels out, so any that has an inverse will do.
 * @param {Matrix4[]} matrices the mesh's own, in each frame
 */
const steadyMatrixAmong = (matrices) =>
  matrices[0].determinant()
    ? matrices[0]
    : matrices.reduce((a, b) => (Math.abs(b.determinant()) > Math.abs(a.determinant()) ? b : a));

/**
 * A vertex is morphed; then, in a skin, multiplied by `unbind`, its bones and `bind`, as three.js does; and
 * then by the part's matrix. That is `offset`, after the matrix at `anchorTexel` if the part is jointed.
 */
export class BakedPose extends Pose {
  /** Where its bake's frame is among the blended frames of one instance, in texels. */
  blendTexel = 0;
  bind = IDENTITY;
  unbind = IDENTITY;
  #bones;
  #morphs;
  /** @type {{watcher: GeometryWatcher, revision: number, byBone: Box3[], box?: Box3} | undefined} */
  #measured;

  /**
   * @param {Bake} bake
   * @param {RigReader} reader
   * @param {SkinnedMesh} mesh which need not be skinned
   * @param {any} copy the reader's node for it
   * @param {boolean} canMix
   */
  constructor(bake, reader, mesh, copy, canMix) {
    const place = reader.placeOf(copy);
    const { texel, undo } = reader.anchors[place.joint];
    const offset = undo.clone().multiply(place.offset);
    const matrices = framesOf(bake).map((frame) => readRows(frame, texel).multiply(offset));
    const bones = copy.skeleton?.bones.length ?? 0;
    const jointed = !bones || mesh.bindMode === 'detached';
    super(jointed ? matrices[0] : steadyMatrixAmong(matrices));
    this.bake = bake;
    this.offset = jointed ? offset : this.matrix;
    this.anchorTexel = texel;
    this.paletteTexel = reader.skeletons.get(copy.skeleton) ?? 0;
    this.weightsTexel = reader.morphs.get(copy)?.texel ?? 0;
    this.#bones = bones;
    this.#morphs = reader.morphs.get(copy)?.count ?? 0;
    if (bones) {
      this.bind = mesh.bindMatrix.clone();
      this.unbind = (jointed ? this.bind : this.matrix).clone().invert();
    }
    if (jointed) this.mirrored = matrices.some((matrix) => matrix.determinant() < 0);
    this.traits = {
      baked: true,
      animated: bake.clipCount > 0,
      fades: bake.clipCount > 0 && canMix,
      jointed,
      skinned: bones > 0,
      bound: bones > 0 && !(this.bind.equals(IDENTITY) && this.offset.equals(IDENTITY)),
      morphed: this.#morphs > 0,
    };
  }

  #frames() {
    return framesOf(this.bake);
  }

  /** @type {(frame: Float32Array, target: number) => number} */
  #weight(frame, target) {
    return frame[4 * this.weightsTexel + 1 + target];
  }

  /** @type {(frame: Float32Array, bone: number, out?: Matrix4) => Matrix4} */
  #bone(frame, bone, out) {
    return readRows(frame, this.paletteTexel + 3 * bone, out);
  }

  /** @type {(frame: Float32Array, out: Matrix4) => Matrix4} */
  #matrixIn(frame, out) {
    if (!this.traits.jointed) return out.copy(this.offset);
    return readRows(frame, this.anchorTexel, out).multiply(this.offset);
  }

  /**
   * For each bone, the box of the vertices that it moves, under any of the morph weights. Without
   * bones, one box for all. A bone's box is where the bind matrix puts it.
   * @param {BufferGeometry} geometry
   */
  #boxesByBone(geometry) {
    const { position, skinIndex, skinWeight } = geometry.attributes;
    const frames = this.#frames();
    const extremes = Array.from({ length: this.#morphs }, (_, target) => {
      const weights = frames.map((frame) => this.#weight(frame, target));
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
    if (this.#bones) for (const box of boxes) box.applyMatrix4(this.bind);
    return boxes;
  }

  /** @param {GeometryWatcher} watcher */
  #measure(watcher) {
    const { revision, geometry } = watcher;
    if (this.#measured?.watcher !== watcher || this.#measured.revision !== revision) {
      const byBone = geometry.hasAttribute('position') ? this.#boxesByBone(geometry) : [];
      this.#measured = { watcher, revision, byBone };
    }
    return this.#measured;
  }

  /**
   * Widens a box to hold the part in one frame. A skinned vertex lies among the places where its bones
   * put it, so the boxes of its bones do.
   * @param {Box3} box
   * @param {GeometryWatcher} watcher
   * @param {Float32Array} frame
   */
  expand(box, watcher, frame) {
    const matrix = this.#matrixIn(frame, scratchPart).multiply(this.unbind);
    this.#measure(watcher).byBone.forEach((each, k) => {
      if (each.isEmpty()) return;
      const moved = this.#bones ? this.#bone(frame, k, scratchBone).premultiply(matrix) : matrix;
      box.union(scratchBox.copy(each).applyMatrix4(moved));
    });
    return box;
  }

  /** @param {GeometryWatcher} watcher */
  boxOf(watcher) {
    const measured = this.#measure(watcher);
    // The GPU blends along a straight line between two frames, which stays within their boxes.
    return (measured.box ??= this.traits.fades
      ? measured.byBone.reduce((all, box, k) => all.union(this.#reach(box, k)), new Box3())
      : this.#frames().reduce((all, frame) => this.expand(all, watcher, frame), new Box3()));
  }

  /**
   * Boxes that hold the part, each with the texel of the one matrix in a frame that moves it. Nothing, if it
   * morphs or has a skin that two matrices move.
   * @param {GeometryWatcher} watcher
   */
  rigidBoxes(watcher) {
    if (this.#morphs || (this.#bones && this.traits.jointed)) return undefined;
    return this.#measure(watcher).byBone.map((box, k) =>
      this.#bones
        ? { texel: this.paletteTexel + 3 * k, box }
        : { texel: this.anchorTexel, box: box.clone().applyMatrix4(this.offset) },
    );
  }

  /**
   * Around one of the boxes by bone, in any fade.
   * @param {Box3} boneBox
   * @param {number} bone
   */
  #reach(boneBox, bone) {
    /** @type {(box: Box3, texel: number, offset: Matrix4) => Box3} */
    const carry = (box, texel, offset) => {
      const { joint, inverse } = this.bake.rig.palette[texel / 3];
      return reachOf(this.bake, joint, box.applyMatrix4(readRows(inverse, 0).multiply(offset)));
    };
    const box = boneBox.clone();
    if (box.isEmpty()) return box;
    if (this.#bones) carry(box, this.paletteTexel + 3 * bone, IDENTITY);
    if (!this.traits.jointed) return box;
    return carry(box, this.anchorTexel, this.offset.clone().multiply(this.unbind));
  }

  /**
   * A copy with its vertices morphed and skinned.
   * @param {BufferGeometry} geometry
   * @param {Float32Array} frame
   * @param {boolean} withNormals which are only skinned
   */
  #deformed(geometry, frame, withNormals) {
    const { position, normal, skinIndex, skinWeight, ...others } = geometry.attributes;
    const weights = Array.from({ length: this.#morphs }, (_, target) =>
      this.#weight(frame, target),
    );
    const bones = Array.from({ length: this.#bones }, (_, k) =>
      this.#bone(frame, k).multiply(this.bind).premultiply(this.unbind),
    );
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
  apply(matrix, { geometry }, frame = this.bake.frameAt(0)) {
    matrix.multiply(this.#matrixIn(frame, scratchPart));
    if (!this.#bones && !this.#morphs) return undefined;
    const deformed = this.#deformed(geometry, frame, false);
    deformed.computeBoundingBox();
    return deformed;
  }

  /** @param {BufferGeometry} geometry */
  restGeometry(geometry) {
    return this.#bones ? this.#deformed(geometry, this.bake.frameAt(0), true) : geometry;
  }
}
