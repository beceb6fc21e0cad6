import { Group, InstancedBufferAttribute, InstancedMesh } from 'three';
import { wrongType, wrongValue } from '../../base/check.js';
import { checkGrid, checkOccluders, EVERYTHING, Grouper } from '../../for-adapters.js';
import { CellGrid } from '../../index.js';
import { isInstanced } from '../drawing/attribute-table.js';
import { withAttributes } from '../drawing/proxy-geometry.js';
import { endWalk } from '../internals/render-walk.js';
import { checkMaterial } from '../objects/arguments.js';
import { copyState, jsonOf } from '../objects/export.js';
import { drawingOf as anyDrawingOf, entryClassOf, SceneObject } from '../objects/scene-object.js';
import { unreadableGeometry, useToInstancedMesh } from '../objects/unreadable-geometry.js';
import { GridDrawing } from './grid-drawing.js';
import { intersectCells } from './raycast.js';

/** @import { BufferGeometry, Intersection, Material, Raycaster } from 'three' */
/** @import { Occluders } from '../../index.js' */
/** @import { Box } from '../../base/check.js' */
/** @import { ContextOptions } from '../../for-adapters.js' */

/**
 * @typedef {Omit<ContextOptions, 'getMeshesAndMaterial'> & {
 *   getMeshesAndMaterial: (cell: number) => ReadonlyArray<readonly [BufferGeometry, Material | Material[]]>,
 *   occluders?: Occluders | null}} GridOptions
 */

const NAME = 'CellGridMesh';

/**
 * Adds to the checks that a context makes of an answer.
 * @param {GridOptions} options
 * @returns {ContextOptions['getMeshesAndMaterial']}
 */
function checkedPairs({ getMeshesAndMaterial, cellAttribute }) {
  const method = `${NAME}.update`;
  return (cell) => {
    const pairs = getMeshesAndMaterial(cell);
    const from = `from getMeshesAndMaterial(${cell})`;
    for (const [geometry, material] of Array.isArray(pairs) ? pairs.filter(Array.isArray) : []) {
      if (!geometry?.isBufferGeometry)
        throw wrongType(method, `a geometry ${from}`, 'a BufferGeometry', geometry);
      checkMaterial(method, `a material ${from}`, material);
      for (const [name, attribute] of Object.entries(geometry.attributes)) {
        if (!isInstanced(attribute) && !(cellAttribute && name === 'cell')) continue;
        throw wrongValue(
          method,
          `each attribute of a geometry ${from}`,
          'one for vertices, and not named "cell"',
          name,
        );
      }
    }
    return pairs;
  };
}

/** @param {CellGridMesh} mesh */
const drawingOf = (mesh) => /** @type {GridDrawing} */ (anyDrawingOf(mesh));

/** @param {CellGridMesh} owner */
function groupOf(owner) {
  const drawing = drawingOf(owner);
  const [method, group] = [`${NAME}.toInstancedMesh`, new Group()];
  if (!drawing.alive) return group;
  drawing.follow();
  const { grouper, parts, cells, swappedMaterial, records: layout } = drawing;
  const grouping = grouper.newGrouping(method);
  try {
    grouping.update(method, cells, EVERYTHING);
    for (const { kind = 0, appearance } of parts) {
      const records = grouping.group(kind);
      if (!records?.count) continue;
      const has = (/** @type {string} */ field) =>
        layout.attributes.some(({ name }) => name === field);
      let { geometry } = appearance;
      if (has('cell')) {
        const cell = new InstancedBufferAttribute(records.getColumn('cell'), 1);
        geometry = withAttributes(geometry, Object.entries({ ...geometry.attributes, cell }));
      }
      const mesh = new InstancedMesh(
        geometry,
        swappedMaterial ?? appearance.material,
        records.count,
      );
      mesh.instanceMatrix.set(records.getColumn('matrix'));
      const rgb = has('color') ? records.getColumn('color').filter((_, k) => k % 4 < 3) : undefined;
      if (rgb?.some((value) => value !== 1))
        mesh.instanceColor = new InstancedBufferAttribute(rgb, 3);
      group.add(
        Object.assign(mesh, { castShadow: owner.castShadow, receiveShadow: owner.receiveShadow }),
      );
    }
  } finally {
    grouper.endGrouping(grouping);
  }
  return group;
}

export class CellGridMesh extends SceneObject {
  /** Code that takes it for an InstancedMesh finds no instances. */
  count = 0;
  instanceMatrix = new InstancedBufferAttribute(new Float32Array(0), 16);
  instanceColor = null;
  #options;

  /**
   * With no arguments it is empty, and has a grid of its own.
   * @param {[grid: CellGrid, options: GridOptions] | []} values
   */
  constructor(...values) {
    const method = `new ${NAME}`;
    /** @type {[CellGrid, GridOptions]} */
    const [grid, options] = values.length
      ? values
      : [new CellGrid(), { getMeshesAndMaterial: () => [] }];
    checkGrid(method, grid);
    const occluders = checkOccluders(method, options?.occluders);
    const callable = typeof options?.getMeshesAndMaterial === 'function';
    const checked = callable
      ? { ...options, getMeshesAndMaterial: checkedPairs(options) }
      : options;
    const grouper = new Grouper(method, checked, ['occluders']);
    super(
      unreadableGeometry(useToInstancedMesh(NAME)),
      undefined,
      NAME,
      occluders,
      (basics) => new GridDrawing(basics, grid, grouper),
    );
    drawingOf(this).placeholder = this.material;
    this.#options = { ...options };
  }

  /** The grid that it draws. */
  get grid() {
    return drawingOf(this).grid;
  }

  /**
   * Forgets every callback's answers; or given a box in the grid's space, only those of
   * `getTransform` for the cells that it touches.
   * @param {Box} [box]
   */
  invalidate(box) {
    const drawing = drawingOf(this);
    const method = drawing.check('invalidate');
    if (drawing.disposed) drawing.follow();
    drawing.grouper.invalidate(method, box);
  }

  /**
   * For Raycaster, to the triangle.
   * @param {Raycaster} raycaster
   * @param {Intersection[]} intersects
   */
  raycast(raycaster, intersects) {
    const drawing = drawingOf(this);
    endWalk(this);
    drawing.check('raycast');
    drawing.follow();
    intersectCells(drawing, raycaster, intersects);
  }

  /** A Group with a plain InstancedMesh for each key and sub-mesh, of all cells that are not buried. */
  toInstancedMesh() {
    drawingOf(this).check('toInstancedMesh');
    return copyState(groupOf(this), this, true);
  }

  /**
   * It loads as `toInstancedMesh()`.
   * @param {any} [meta]
   * @returns {any}
   */
  toJSON(meta) {
    return jsonOf(groupOf(this), this, meta);
  }

  /**
   * Another over the same grid and callbacks.
   * @returns {this}
   */
  clone(recursive = true) {
    drawingOf(this).check('clone');
    return new (entryClassOf(this))(this.grid, { ...this.#options, occluders: null }).copy(
      this,
      recursive,
    );
  }
}
