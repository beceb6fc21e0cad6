/** The trees of objects that a model holds as instances. A model and its clones share them. */
import { Layers } from 'three';
import { LAST_KIND } from '../../generated/boundary.js';
import { Pose } from '../animation/pose.js';
import { Part } from '../drawing/part.js';
import { nodesUnder } from './from-scene.js';
import { disposeOfClone } from './plain-children.js';
import { SourceMap } from './source-map.js';

/** @import { Object3D } from 'three' */
/** @import { InstanceBuffer } from '../../index.js' */
/** @import { Appearance } from '../drawing/part.js' */
/** @import { Catalog } from './catalog.js' */
/** @import { SceneKind, SceneReader } from './from-scene.js' */

/**
 * A kind that was made for a scene's meshes. `users` counts those that are still in the model.
 * @typedef {{kind: number, key: string, users: number, appearance: Appearance}} MadeKind
 */

export class SceneContents {
  /** @type {WeakSet<Object3D>} the children of models that are not the caller's own */
  clones = new WeakSet();
  #instances;
  #catalog;
  /** @type {Map<string, MadeKind>} */
  #kindsByKey = new Map();
  /** @type {Map<number, MadeKind>} */
  #kinds = new Map();
  /** @type {Set<number>} those that a removed scene has left, to be used again */
  #freeKinds = new Set();
  /** @type {Map<Object3D, MadeKind[]>} for each mesh */
  #kindsOf = new Map();
  /** @type {Map<Object3D, Object3D>} for each node that cannot be an instance, the model's child in its place */
  #children = new Map();
  /** @type {WeakMap<Object3D, Object3D[]>} what was taken from each tree, which may have changed since */
  #nodesOf = new WeakMap();
  /** @type {WeakMap<Object3D, Object3D>} the tree that each of those was last taken from */
  #rootOf = new WeakMap();
  /** Whether any mesh has cast shadows. From then on, a model's `castShadow` is for those that do. */
  #hasCasters = false;

  /**
   * @param {InstanceBuffer} instances
   * @param {Catalog} catalog
   */
  constructor(instances, catalog) {
    this.#instances = instances;
    this.#catalog = catalog;
    this.sources = new SourceMap(instances);
  }

  /**
   * The caller's node that one of an instance's parts stands for. A scene's meshes share kinds, and so parts.
   * @param {number} index
   * @param {Part} part
   */
  nodeOf(index, part) {
    return (this.#kinds.has(part.kind ?? -1) && this.sources.sourceAt(index)?.object) || part.node;
  }

  /**
   * The caller has given a kind a model, so scenes no longer share or free it.
   * @param {number} kind
   */
  disown(kind) {
    this.#kindsByKey.delete(this.#kinds.get(kind)?.key ?? '');
    this.#kinds.delete(kind);
    this.#freeKinds.delete(kind);
  }

  /**
   * The kind that each of a scene's will be. Nothing changes yet.
   * @param {string} method
   * @param {SceneKind[]} kinds
   */
  #numbersFor(method, kinds) {
    const free = this.#freeKinds.values();
    let next = this.#catalog.kindCount;
    return kinds.map(({ key, node }) => {
      const kind = this.#kindsByKey.get(key)?.kind ?? free.next().value ?? next++;
      if (kind <= LAST_KIND) return kind;
      throw new RangeError(
        `${method}: "${node.name}" would be one more than the ${LAST_KIND + 1} kinds that a buffer has; make a model of each part of the scene`,
      );
    });
  }

  /**
   * @param {string} method
   * @param {Object3D} model
   * @param {{scene: SceneReader, children: Map<Object3D, Object3D>, levelCount: number}} read
   */
  add(method, model, { scene, children, levelCount }) {
    const nodes = [...scene.sources.map(({ object }) => object), ...children.keys()];
    const known = nodes.find(
      (node) => this.sources.indicesOf(node).length || this.#children.has(node),
    );
    if (known)
      throw new RangeError(`${method}: "${known.name}" is in the model already; add a clone of it`);
    const numbers = this.#numbersFor(method, scene.kinds);
    let first = this.#instances.count;
    scene.addTo(this.#instances, numbers);

    this.#showLayers(model, scene.layerMask);
    if (scene.castsShadows && !this.#hasCasters) this.#startCasting(model);
    const kinds = scene.kinds.map(
      (each, k) =>
        this.#kindsByKey.get(each.key) ?? this.#makeKind(model, each, numbers[k], levelCount),
    );
    for (const source of scene.sources) {
      const { object, count } = source;
      // It may have been here before, until its instances were removed from the buffer.
      const own = this.#kindsOf.get(object) ?? [];
      const added = source.kinds.map((k) => kinds[k]).filter((kind) => !own.includes(kind));
      for (const kind of added) kind.users++;
      this.#kindsOf.set(object, own.concat(added));
      this.sources.add(object, (first += count) - count, count);
    }
    for (const [node, child] of children) {
      model.add(child);
      this.#children.set(node, child);
      this.clones.add(child);
    }
    this.#nodesOf.set(scene.root, nodes);
    for (const node of nodes) this.#rootOf.set(node, scene.root);
  }

  /** @param {Object3D} model whose earlier kinds go on casting or not, as they did */
  #startCasting(model) {
    this.#hasCasters = true;
    for (const { kind, appearance } of model.castShadow ? [] : this.#kinds.values()) {
      appearance.neverCasts = true;
      this.#catalog.setKind(kind, { parts: this.#catalog.partsOf(kind) });
    }
    model.castShadow = true;
  }

  /**
   * A camera draws a model only if it sees one of its layers. The kinds that went by those keep the old ones.
   * @param {Object3D} model
   * @param {number} mask
   */
  #showLayers({ layers }, mask) {
    if (!(mask & ~layers.mask)) return;
    for (const { appearance } of this.#kinds.values())
      appearance.layers ??= Object.assign(new Layers(), { mask: layers.mask });
    layers.mask |= mask;
  }

  /** @type {(model: Object3D, found: SceneKind, kind: number, levelCount: number) => MadeKind} */
  #makeKind(model, { key, appearance, node, shear }, kind, levelCount) {
    appearance.neverCasts = this.#hasCasters && !node.castShadow;
    if (node.layers.mask !== model.layers.mask)
      appearance.layers = Object.assign(new Layers(), { mask: node.layers.mask });
    const pose = shear && new Pose(shear);
    const parts = Array.from(
      { length: levelCount },
      (_, level) => new Part(appearance, { level, kind, node, pose }),
    );
    this.#catalog.setKind(kind, { parts });
    const made = { kind, key, users: 0, appearance };
    this.#freeKinds.delete(kind);
    this.#kinds.set(kind, made);
    this.#kindsByKey.set(key, made);
    return made;
  }

  /**
   * @param {string} method
   * @param {Object3D} root a tree that was added, or any part of one
   */
  remove(method, root) {
    const added = this.#nodesOf.get(root)?.filter((node) => this.#rootOf.get(node) === root);
    const nodes = [...new Set([...(added ?? []), ...nodesUnder(root)])].filter(
      (node) => this.sources.has(node) || this.#children.has(node),
    );
    if (!added && !nodes.length)
      throw new RangeError(`${method}: nothing of "${root.name}" is in the model`);
    this.#nodesOf.delete(root);
    this.#instances.removeMany(nodes.flatMap((node) => this.sources.take(node)));
    /** @type {Set<number>} */
    const unused = new Set();
    for (const node of nodes) {
      for (const made of this.#kindsOf.get(node) ?? [])
        if (!--made.users && this.#kinds.get(made.kind) === made) unused.add(made.kind);
      this.#kindsOf.delete(node);
      const child = this.#children.get(node);
      if (child) disposeOfClone(child.removeFromParent());
      this.#children.delete(node);
    }
    // The caller may have added instances of these kinds too.
    const column = unused.size ? this.#instances.getColumn('kind') : [];
    for (let k = 0; k < column.length; k++)
      if (column[k] !== column[k - 1]) unused.delete(column[k]);
    for (const kind of unused) {
      this.disown(kind);
      this.#catalog.setKind(kind, { parts: [] });
      this.#freeKinds.add(kind);
    }
  }
}
