/// <reference lib="esnext.disposable" preserve="true" />
import { Box3, Object3D } from 'three';
import { DrawList } from './index.js';
import { checkBuffer, checkArray, checkVector, wrongType } from './instances/for-adapters.js';
import { checkMeshArguments } from './three/arguments.js';
import { ListAttributes } from './three/list-attributes.js';
import { LevelGeometry } from './three/level-geometry.js';
import { makePart } from './three/part.js';
import { intersectInstances } from './three/raycast.js';
import { StandIns } from './three/stand-ins.js';
import { measureFrom, shadowViewsOf, viewProjectionOf } from './three/views.js';

/** @import { BufferGeometry, Camera, Intersection, Light, Material, Raycaster } from 'three' */
/** @import { WebGLRenderer } from 'three' */
/** @import { InstanceBuffer } from './index.js' */
/** @import { MeshOptions } from './three/arguments.js' */

/** Draws an InstanceBuffer with three.js's geometry, materials and lights. */
export class InstanceBufferMesh extends Object3D {
  #instances;
  #arguments;
  #appearances;
  #listOptions;
  #levels;
  #standIns;
  /** @type {Object3D[]} */
  #parts;
  /** Around the geometry of every level. */
  #meshBounds = { min: [0, 0, 0], max: [0, 0, 0] };
  /**
   * By shadow camera. The camera's own comes first, under null.
   * @type {Map<Camera | null, ListAttributes>}
   */
  #lists = new Map();
  /** @type {WeakSet<WebGLRenderer>} */
  #renderers = new WeakSet();
  #rendererCount = 0;
  #disposed = false;

  /**
   * @param {InstanceBuffer} instances
   * @param {BufferGeometry} geometry
   * @param {Material | Material[]} material
   * @param {MeshOptions} [options]
   */
  constructor(instances, geometry, material, options = {}) {
    const method = 'new InstanceBufferMesh';
    const { appearances, listOptions } = checkMeshArguments(
      method,
      instances,
      { geometry, material },
      options,
    );
    super();
    this.#instances = instances;
    this.#arguments = /** @type {const} */ ([instances, geometry, material, { ...options }]);
    this.#appearances = appearances;
    this.#listOptions = listOptions;
    this.#levels = appearances.map(
      (appearance, level) => new LevelGeometry(appearance.geometry, level),
    );
    this.#standIns = new StandIns(
      instances.drawInfo().attributes.some(({ name }) => name === 'rotation'),
    );

    const levels = [...appearances.keys()];
    if (listOptions.sort === 'back-to-front') levels.reverse();
    this.#parts = levels.flatMap((level) => this.#makeParts(level));
    this.add(...this.#parts);
  }

  /** @param {number} level */
  #makeParts(level) {
    const { material } = this.#appearances[level];
    const host = {
      owner: this,
      standIns: this.#standIns,
      bounds: () => this.#bounds(),
      beforeDraw: (/** @type {WebGLRenderer} */ renderer, /** @type {Camera | null} */ view) => {
        if (!this.#renderers.has(renderer)) this.#rendererCount++;
        this.#renderers.add(renderer);
        const list = this.#lists.get(view) ?? this.#lists.get(null);
        if (list) this.#levels[level].select(list);
      },
    };
    const materials = Array.isArray(material)
      ? material.map((each, slot) => Object.assign([], { [slot]: each }))
      : [material];
    return materials.map((each) => makePart(host, this.#levels[level].geometry, each));
  }

  /** @param {string} method */
  #check(method) {
    if (this.#disposed) throw new Error(`${method}: the InstanceBufferMesh has been disposed`);
    checkBuffer(method, this.#instances);
  }

  /** Catches up with the caller's geometries, and returns the box around them. */
  #followGeometry() {
    const box = new Box3();
    for (const level of this.#levels) {
      level.follow();
      box.union(level.box);
    }
    if (box.isEmpty()) box.set(box.min.setScalar(0), box.max.setScalar(0));
    return { min: box.min.toArray(), max: box.max.toArray() };
  }

  #bounds() {
    const bounds = this.#instances.bounds(this.#followGeometry());
    return bounds ? new Box3().setFromArray([...bounds.min, ...bounds.max]) : new Box3();
  }

  /**
   * Culls, and picks levels. Call it before each render, once the camera and lights are in place.
   * @param {Camera} camera
   * @param {Light[]} [lights] those whose shadows off-screen instances must still cast
   */
  update(camera, lights = []) {
    const method = 'InstanceBufferMesh.update';
    this.#check(method);
    const views = this.#viewsOf(method, camera, lights);
    const measure = measureFrom(camera, this.matrixWorld);
    const meshBounds = this.#followGeometry();
    const reshaped = JSON.stringify(meshBounds) !== JSON.stringify(this.#meshBounds);

    // New lists are filled before the old ones go, so that running out of memory loses nothing.
    const old = this.#lists;
    /** @type {Map<Camera | null, ListAttributes>} */
    const lists = new Map();
    let replaced = false;
    try {
      for (const [view, matrix] of views) {
        const list = (!reshaped && old.get(view)) || this.#makeList(view, meshBounds);
        lists.set(view, list);
        if (list.update(matrix, measure, this.#rendererCount > 1)) replaced = true;
      }
      this.#lists = lists;
      this.#meshBounds = meshBounds;
    } finally {
      const kept = [...this.#lists.values()];
      const dropped = [...old.values(), ...lists.values()].filter((list) => !kept.includes(list));
      // three.js deletes an attribute's GL buffer only with a geometry, which it then uploads again.
      if (replaced || dropped.length) this.#levels.forEach(({ geometry }) => geometry.dispose());
      dropped.forEach((list) => list.dispose());
      if (kept.length) this.#levels.forEach((level) => level.registerLists(kept));
      this.#standIns.mirrored = kept.some((list) => list.mirrored);
    }
    // Object3D's clear() takes these with the caller's own children.
    for (const part of this.#parts) if (part.parent !== this) this.add(part);
  }

  /**
   * Each view's matrix from this object's space.
   * @param {string} method
   * @param {Camera} camera
   * @param {Light[]} lights
   */
  #viewsOf(method, camera, lights) {
    if (!camera?.isCamera) throw wrongType(method, 'camera', 'a Camera', camera);
    const casting = Array.from(checkArray(method, 'lights', lights), (light, k) => {
      if (light?.isLight) return light;
      throw wrongType(method, `lights[${k}]`, 'a Light', light);
    });
    this.updateWorldMatrix(true, false);
    camera.updateWorldMatrix(true, false);
    const shadows = this.castShadow ? casting.flatMap((light) => shadowViewsOf(light, camera)) : [];
    /** @type {Map<Camera | null, number[]>} */
    const views = new Map();
    for (const [view, matrix] of [
      /** @type {const} */ ([null, viewProjectionOf(camera)]),
      ...shadows,
    ]) {
      const name = `the ${view ? 'light' : 'camera'}’s matrix`;
      views.set(view, checkVector(method, name, matrix.multiply(this.matrixWorld).elements, 16));
    }
    return views;
  }

  /**
   * @param {Camera | null} shadowCamera
   * @param {{min: number[], max: number[]}} meshBounds
   */
  #makeList(shadowCamera, meshBounds) {
    const sort = shadowCamera ? 'none' : this.#listOptions.sort;
    return new ListAttributes(
      new DrawList(this.#instances, meshBounds, { ...this.#listOptions, sort }),
    );
  }

  /**
   * For Raycaster. It tests the nearest level's triangles; `instanceId` is the buffer index.
   * @param {Raycaster} raycaster
   * @param {Intersection[]} intersects
   */
  raycast(raycaster, intersects) {
    const method = 'InstanceBufferMesh.raycast';
    this.#check(method);
    const { min, max } = this.#followGeometry();
    const hits = intersectInstances(method, raycaster, {
      owner: this,
      instances: this.#instances,
      meshBox: [...min, ...max],
      layerMask: this.#listOptions.layerMask ?? 255,
      geometry: this.#levels[0].geometry,
      material: this.#appearances[0].material,
    });
    for (const hit of hits) intersects.push(hit);
  }

  /**
   * Another mesh over the same buffer, geometry and materials.
   * @returns {this}
   */
  clone(recursive = true) {
    this.#check('InstanceBufferMesh.clone');
    return /** @type {this} */ (new InstanceBufferMesh(...this.#arguments).copy(this, recursive));
  }

  /**
   * As Object3D's, but another mesh's working parts are left out.
   * @param {Object3D} source
   */
  copy(source, recursive = true) {
    const parts = #parts in source ? source.#parts : [];
    for (const child of recursive ? [...source.children] : []) {
      if (!parts.includes(child)) this.add(child.clone());
    }
    return super.copy(source, false);
  }

  /** Frees its lists, GL buffers and programs. The buffer, geometry and materials are the caller's. */
  dispose() {
    if (this.#disposed) return;
    this.#disposed = true;
    this.remove(...this.#parts);
    for (const { geometry } of this.#levels) geometry.dispose();
    for (const list of this.#lists.values()) list.dispose();
    this.#standIns.dispose();
    super.dispose?.();
  }

  [Symbol.dispose]() {
    this.dispose();
  }
}
