/**
 * The parts of every kind of a model, sorted into batches: one for each material and vertex layout. A
 * model and its clones share one. A change costs only the kinds that it touches.
 */
import { Vector3 } from 'three';
import { remember } from '../../base/remember.js';
import { Crowd, PartList, storeOf } from '../../for-adapters.js';
import { playbackLayoutOf } from '../animation/attributes.js';
import { isGlass } from '../drawing/draw.js';
import { rangesOf } from '../drawing/geometry-ranges.js';
import { heldSources } from '../drawing/gpu-copies.js';
import { boxAroundParts, meshesOf } from '../drawing/part.js';
import { RecentlyUsed } from '../drawing/shared.js';
import { lateFinds, numbersVertices } from '../drawing/vertex-numbers.js';
import { tagOf } from '../shading/tag.js';
import { ChangePoller } from './change-poller.js';
import { CopyPlan } from './copy-plan.js';
import { GeometryPool, haveOneLayout, layoutOf } from './geometry-pool.js';
import { drawStateOf, ModelBatch } from './model-batch.js';
import { PoseTable } from './pose-table.js';
import { SceneContents } from './scene-contents.js';

/** @import { Material } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { KindLevels, Meshes } from '../../for-adapters.js' */
/** @import { Figure } from '../animation/figure.js' */
/** @import { Pass } from '../drawing/drawing.js' */
/** @import { Part } from '../drawing/part.js' */
/** @import { Piece } from './model-batch.js' */

/** @typedef {{parts: Part[], pieces: Piece[]}} Kind */

/** @type {Part[]} */
const NO_PARTS = [];

const center = new Vector3();

const METHOD = 'InstanceBufferModel.update';

/** @param {Part} part */
const isSmall = ({ node, watcher }) => node?.isMesh && watcher.isSmall;

export class Catalog {
  /** @type {ModelBatch[]} replaced, never changed */
  batches = [];
  poses = new PoseTable();
  hasLinesOrPoints = false;
  /** Whether it looks for edits to all its parts. */
  geometryAutoUpdate = true;
  /** Whether any kind has had a material that blends. */
  hasGlass = false;
  /** @type {(KindLevels | undefined)[]} up to the last kind that has had thresholds of its own */
  ownLevels = [];
  /** Rises when a kind gains, loses or changes its figure. */
  figuresVersion = 0;

  #users = 0;
  /** @type {(Figure | undefined)[]} */
  #figures = [];
  /** @type {Crowd | undefined} */
  #crowd;
  #instances;
  /** Keeps the bakes on the GPU if the model that this one replaces is disposed of before this one is drawn. */
  #heldFrames = new RecentlyUsed(heldSources, 1);
  #revision = 0;
  /** @type {(Kind | undefined)[]} */
  #kinds = [];
  /** @type {Set<number>} the kinds that must be sorted into batches again */
  #changedKinds = new Set();
  /** @type {Map<string, ModelBatch>} */
  #batchesByKey = new Map();
  /** @type {Set<ModelBatch>} */
  #changedBatches = new Set();
  /** @type {number[]} */
  #unusedBatchNumbers = [];
  /** @type {Map<string, GeometryPool>} by layout */
  #pools = new Map();
  #batchCount = 0;
  /** @type {{part: Part, state: unknown[], batch: ModelBatch} | undefined} only while changes are being applied */
  #lastPlaced;
  /** @type {Map<Material, boolean>} likewise */
  #numbering = new Map();
  /** @type {number[]} six for each kind */
  #boxes = [];
  /** @type {Map<number, Meshes>} by margin */
  #meshes = new Map();

  #copyPlan;
  #poller = new ChangePoller();
  /** Counts the polls. */
  #round = 0;
  /** @type {WeakMap<object, number>} the last round that each of the sharing models has seen */
  #roundsSeen = new WeakMap();
  #drawnSincePoll = true;
  #lateFinds = lateFinds;

  /**
   * @param {InstanceBuffer} instances
   * @param {boolean} byKind if not, kind 0 serves all instances
   */
  constructor(instances, byKind) {
    this.scenes = new SceneContents(instances, this);
    this.byKind = byKind;
    this.#instances = instances;
    this.#copyPlan = new CopyPlan(instances);
    this.partList = new PartList(byKind);
  }

  /** Counts one more model that draws it. */
  acquire() {
    this.#users++;
    this.#holdFrames();
    return this;
  }

  #holdFrames() {
    const { frames } = this.poses;
    if (frames) this.#heldFrames.get(frames);
    else this.#heldFrames.dispose();
  }

  /**
   * The first of these kinds that was given neither a model nor `null`, if there is one.
   * @param {Uint16Array} kinds
   */
  firstUnknown(kinds) {
    const known = this.#kinds;
    for (let k = 0; k < kinds.length; k++) if (known[kinds[k]] === undefined) return kinds[k];
  }

  /** @param {number} kind */
  partsOf(kind) {
    return this.#kinds[this.byKind ? kind : 0]?.parts ?? NO_PARTS;
  }

  /** @param {number} kind */
  figureOf(kind) {
    return this.#figures[this.byKind ? kind : 0];
  }

  /**
   * Its figures in the core, which are copied there when they are first needed.
   * @param {string} method
   */
  crowd(method) {
    if (this.#crowd?.lifetime.alive) return this.#crowd;
    const figures = this.#figures.map((figure, kind) => figure?.dataFor(this.partsOf(kind)));
    const options = {
      figures,
      byKind: this.byKind,
      offsets: playbackLayoutOf(this.#instances).offsets,
    };
    return (this.#crowd = new Crowd(method, storeOf(this.#instances), options));
  }

  /** One more than the highest kind that has had a model. */
  get kindCount() {
    return this.#kinds.length;
  }

  /** @type {SceneContents['nodeOf']} */
  nodeOf(index, part) {
    return this.scenes.nodeOf(index, part);
  }

  allParts() {
    return this.#kinds.flatMap((kind) => kind?.parts ?? NO_PARTS);
  }

  /**
   * It takes effect when it is next followed.
   * @param {number} kind
   * @param {{parts: Part[], ownLevels?: KindLevels, figure?: Figure}} model
   */
  setKind(kind, { parts, ownLevels, figure }) {
    if (figure || this.#figures[kind]) {
      this.#figures[kind] = figure;
      this.figuresVersion++;
      this.#crowd?.lifetime.end();
    }
    for (const { pose } of parts) this.poses.reserve(pose);
    if (ownLevels || kind < this.ownLevels.length) this.ownLevels[kind] = ownLevels;
    (this.#kinds[kind] ??= { parts, pieces: [] }).parts = parts;
    this.hasLinesOrPoints ||= parts.some(({ node }) => !node?.isMesh);
    this.hasGlass ||= parts.some(({ appearance: { material } }) =>
      Array.isArray(material) ? material.some(isGlass) : isGlass(material),
    );
    this.#copyPlan.noteKindSet();
    this.#changedKinds.add(kind);
  }

  /**
   * @param {Pass | undefined} pass
   * @param {object} asker
   */
  follow(pass, asker) {
    // Clones ask one after another, and one poll serves them all.
    const due = !pass || this.#drawnSincePoll || this.#roundsSeen.get(asker) === this.#round;
    if (due && pass !== 'shadow') {
      this.#round++;
      if (this.geometryAutoUpdate) this.#poller.poll(this.#changedKinds);
      else this.#pollUnpooled();
      // A poll for a ray does not serve the render that follows it.
      this.#drawnSincePoll = !pass;
    }
    this.#roundsSeen.set(asker, this.#round);
    if (pass !== 'shadow') this.#copyPlan.follow(this.kindCount, this.#noteCopies);
    if (this.#lateFinds !== lateFinds)
      this.#kinds.forEach((_, kind) => this.#changedKinds.add(kind));
    this.#lateFinds = lateFinds;
    if (this.#changedKinds.size) this.#applyChanges();
    return this.#revision;
  }

  /** These are drawn from the caller's own arrays, so their ranges must never be out of date. */
  #pollUnpooled() {
    for (const { pool, pieces } of this.batches)
      for (const { part, revision } of pool ? [] : pieces)
        if (part.watcher.follow() !== revision) this.#changedKinds.add(part.kind ?? 0);
  }

  /** @param {number} kind */
  #noteCopies = (kind) =>
    void (this.#kinds[kind]?.parts.some(isSmall) && this.#changedKinds.add(kind));

  #applyChanges() {
    for (const kind of this.#changedKinds) this.#place(kind);
    if (this.poses.isWasteful || [...this.#pools.values()].some((pool) => pool.isWasteful))
      this.#compact();
    this.#holdFrames();
    this.#settleBatches();
    for (const kind of this.#changedKinds) this.#list(kind);
    for (const pool of this.#pools.values()) pool.flush();
    this.#changedKinds.clear();
    this.#lastPlaced = undefined;
    this.#numbering.clear();
    this.#revision++;
  }

  /** Starts the pools and the poses afresh, which gives back the memory of all that has gone. */
  #compact() {
    for (const pool of this.#pools.values()) pool.dispose();
    this.#pools.clear();
    for (const batch of this.#batchesByKey.values()) batch.pool = undefined;
    const poses = new PoseTable();
    this.#kinds.forEach((each, kind) => {
      this.#changedKinds.add(kind);
      for (const piece of each?.pieces ?? []) {
        piece.entry = undefined;
        piece.poseTexel = poses.acquire(piece.part.pose);
      }
    });
    this.poses = poses;
    // Every geometry is about to be copied again, so none may be out of date.
    for (const kind of this.#changedKinds) this.#place(kind);
  }

  /**
   * Takes a kind's pieces out of their batches, and puts its parts in as they are now.
   * @param {number} number
   */
  #place(number) {
    const kind = /** @type {Kind} */ (this.#kinds[number]);
    for (const piece of kind.pieces) {
      const { batch, entry, part } = piece;
      batch.count(piece, -1);
      if (entry) batch.pool?.release(entry);
      this.poses.release(part.pose);
      this.#changedBatches.add(batch);
    }
    kind.pieces = [];
    let smallPieces = 0;
    for (const part of kind.parts) {
      part.follow();
      const isSplit = Array.isArray(part.appearance.material);
      if (isSmall(part)) smallPieces += isSplit ? part.watcher.geometry.groups.length : 1;
    }
    for (const part of kind.parts) {
      const vertices = isSmall(part) && part.watcher.geometry.attributes.position.count;
      const copies = vertices ? this.#copyPlan.copiesOf(number, vertices, smallPieces) : 1;
      this.#addPieces(part, copies, kind.pieces);
    }
    // An array that has been pushed to keeps room for sixteen more.
    kind.pieces = kind.pieces.slice();
    this.#poller.note(number, kind.parts);

    const box = kind.parts.length ? boxAroundParts(kind.parts) : Array(6).fill(NaN);
    const boxes = this.#boxes;
    while (boxes.length < 6 * number) boxes.push(NaN);
    let same = true;
    for (let k = 0; k < 6; k++) {
      same &&= Object.is(box[k], boxes[6 * number + k]);
      boxes[6 * number + k] = box[k];
    }
    if (!same && this.#meshes.size) this.#meshes.clear();
  }

  /**
   * @param {Part} part
   * @param {number} mostCopies
   * @param {Piece[]} pieces
   */
  #addPieces(part, mostCopies, pieces) {
    const { watcher } = part;
    for (const { slot, material, start, count } of rangesOf(
      watcher.geometry,
      part.appearance.material,
    )) {
      const batch = this.#batchFor(part, material);
      // Its one piece so far is about to be copied into a pool, and so must be up to date.
      if (batch.layout && !batch.pool && batch.pieces.size === 1)
        for (const other of batch.pieces) this.#changedKinds.add(other.part.kind ?? 0);
      const [tinted, poseTexel] = [part.isTinted(material), this.poses.acquire(part.pose)];
      const copies = batch.layout && count && count % 3 === 0 ? mostCopies : 1;
      /** @type {Piece} */
      const piece = {
        part,
        slot,
        start,
        count,
        copies,
        batch,
        tinted,
        poseTexel,
        revision: watcher.revision,
        entry: undefined,
      };
      piece.entry = batch.pool?.acquire(watcher, piece);
      batch.count(piece, 1);
      this.#changedBatches.add(batch);
      pieces.push(piece);
    }
  }

  /**
   * @param {Part} part
   * @param {Material} material
   */
  #batchFor(part, material) {
    const { watcher } = part;
    const state = drawStateOf(part);
    // Neighbours mostly share a batch, and comparing them is far quicker than making a key.
    const last = this.#lastPlaced;
    if (
      last?.batch.material === material &&
      last.batch.layout &&
      state.every((each, k) => each === last.state[k]) &&
      haveOneLayout(watcher.geometry, last.part.watcher.geometry)
    )
      return last.batch;

    const isNumbered = remember(this.#numbering, material, numbersVertices);
    const layout = isNumbered ? undefined : layoutOf(watcher.geometry);
    // A geometry that is in no pool shares a draw only with itself, in one mesh at several levels.
    const key = `${material.uuid} ${state} ${layout ?? [watcher.geometry.id, part.node?.id]}`;
    const batch = remember(this.#batchesByKey, key, () => {
      const number = this.#unusedBatchNumbers.pop() ?? this.#batchCount++;
      return new ModelBatch(part, material, { number, layout, onDrawn: this.#noteDrawn });
    });
    this.#lastPlaced = { part, state, batch };
    return batch;
  }

  #noteDrawn = () => void (this.#drawnSincePoll = true);

  /** Drops the batches that are empty, and pools those that have come to need it. */
  #settleBatches() {
    let someEmpty = false;
    for (const batch of this.#changedBatches) {
      someEmpty ||= !batch.pieces.size;
      if (!batch.pool && batch.layout && batch.needsPool) this.#pool(batch, batch.layout);
      if (batch.pieces.size) batch.summarise();
    }
    this.#changedBatches.clear();
    for (const [key, batch] of someEmpty ? this.#batchesByKey : []) {
      if (batch.pieces.size) continue;
      this.#batchesByKey.delete(key);
      this.#unusedBatchNumbers.push(batch.number);
      batch.dispose();
    }
    if (someEmpty || this.batches.length !== this.#batchesByKey.size)
      this.batches = [...this.#batchesByKey.values()];
  }

  /**
   * @param {ModelBatch} batch
   * @param {string} layout
   */
  #pool(batch, layout) {
    const pool = (batch.pool = remember(this.#pools, layout, () => new GeometryPool()));
    for (const piece of batch.pieces) piece.entry = pool.acquire(piece.part.watcher, piece);
  }

  /**
   * Tells the core of a kind's pieces.
   * @param {number} kind
   */
  #list(kind) {
    const { pieces } = /** @type {Kind} */ (this.#kinds[kind]);
    this.partList.removeKind(METHOD, kind);
    for (const { part, batch, start, count, entry, poseTexel, tinted } of pieces) {
      this.partList.add(METHOD, {
        kind,
        level: part.level,
        batch: batch.number,
        tag: tagOf(poseTexel, tinted, entry && entry.copies > 1 ? entry : undefined),
        start: entry ? entry.firstIndex + start - entry.start : start,
        count,
        center: part.box.getCenter(center),
      });
    }
  }

  /** @param {number} margin */
  meshesWith(margin) {
    // Clones may differ in their margins, and the caller may vary one for ever.
    if (this.#meshes.size > 4) this.#meshes.clear();
    // One model for all that has no parts is as no kinds at all.
    const byKind = this.byKind || !(this.#boxes[0] <= this.#boxes[3]);
    return remember(this.#meshes, margin, () => meshesOf(this.#boxes, margin, byKind));
  }

  /** Counts one model fewer. After the last, all is freed that the next `follow` can make again. */
  dispose() {
    if (--this.#users) return;
    this.#heldFrames.dispose();
    this.#crowd?.lifetime.end();
    for (const each of [...this.batches, ...this.#pools.values(), this.partList]) each.dispose();
    this.partList = new PartList(this.byKind);
    this.#kinds.forEach((_, kind) => this.#changedKinds.add(kind));
  }
}
