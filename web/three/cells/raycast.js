/**
 * Walks along the ray in short steps, and has three.js test the triangles of each cell that is within
 * reach. Between steps a sweep skips the empty space.
 */
import { Box3, Matrix4, Vector3 } from 'three';
import { checkRay } from '../../base/check.js';
import { remember } from '../../base/remember.js';
import { TransformAsker } from '../../for-adapters.js';
import { CELL_LIMIT } from '../../generated/boundary.js';
import { raycastPart } from '../picking/probe.js';

/** @import { Intersection, Ray, Raycaster } from 'three' */
/** @import { CellGrid } from '../../index.js' */
/** @import { Part } from '../drawing/part.js' */
/** @import { GridDrawing } from './grid-drawing.js' */

/** @typedef {{x: number, y: number, z: number, cell: number}} Cell */

/** As a share of a cell: enough for a sweep, which passes what it merely touches. */
const SLACK = 1e-4;

/**
 * The filled cells that a box touches.
 * @param {CellGrid} grid
 * @param {Box3} box
 * @returns {Generator<Cell>}
 */
function* cellsIn(grid, box) {
  const { origin, cellSize } = grid;
  const [min, max] = [box.min, box.max].map((corner) =>
    corner
      .toArray()
      .map((at, k) =>
        Math.max(-CELL_LIMIT, Math.min(CELL_LIMIT - 1, Math.floor((at - origin[k]) / cellSize[k]))),
      ),
  );
  const [width, height, depth] = max.map((at, k) => at + 1 - min[k]);
  for (const [k, cell] of grid.getRegion(min, [width, height, depth]).entries()) {
    const row = Math.floor(k / width);
    if (cell)
      yield {
        x: min[0] + (k % width),
        y: min[1] + (row % height),
        z: min[2] + Math.floor(row / height),
        cell,
      };
  }
}

/**
 * Each filled cell that comes within reach of the ray, with a distance that none from it on is nearer than.
 * @param {GridDrawing} drawing
 * @param {Ray} ray
 * @returns {Generator<[Cell, number]>}
 */
function* cellsAlong(drawing, ray) {
  const { grid } = drawing;
  const smallest = Math.min(...grid.cellSize);
  const reach = drawing.overhang + SLACK * smallest;
  const world = drawing.roughBox();
  const entry = world.containsPoint(ray.origin)
    ? ray.origin
    : ray.intersectBox(world, new Vector3());
  if (!entry || world.isEmpty()) return;
  const start = entry.distanceTo(ray.origin);
  const end = start + world.min.distanceTo(world.max);
  const step = Math.max(smallest, reach, end * 1e-12);
  /** @type {(...distances: number[]) => Box3} */
  const around = (...distances) =>
    new Box3()
      .setFromPoints(distances.map((each) => ray.at(each, new Vector3())))
      .expandByScalar(reach);

  const met = new Set();
  for (let distance = start; distance < end;) {
    for (const cell of cellsIn(grid, around(distance, distance + step))) {
      const name = `${cell.x},${cell.y},${cell.z}`;
      if (!met.has(name) && met.add(name)) yield [cell, distance];
    }
    distance += step;
    // A sweep ignores the cells that it starts in, so it skips only from where there are none.
    if (!cellsIn(grid, around(distance)).next().done) continue;
    const hit = grid.sweepBox(
      around(distance),
      ray.direction.clone().multiplyScalar(end - distance),
    );
    if (!hit) return;
    distance += hit.fraction * (end - distance);
  }
}

/**
 * The side of a cell that a triangle faces most.
 * @param {Vector3} normal in the grid's space
 * @param {Ray} ray
 */
function sideOf(normal, ray) {
  const parts = normal.multiplyScalar(normal.dot(ray.direction) > 0 ? -1 : 1).toArray();
  const axis = parts.findIndex((part) => parts.every((other) => Math.abs(other) <= Math.abs(part)));
  return parts.map((part, k) => (k === axis ? Math.sign(part) : 0));
}

/**
 * Adds the hits on the nearest cell that the ray meets a triangle of.
 * @param {GridDrawing} drawing
 * @param {Raycaster} raycaster
 * @param {Intersection[]} hits
 */
export function intersectCells(drawing, raycaster, hits) {
  const { owner, grouper, swappedMaterial: material } = drawing;
  if (!owner.matrixWorld.determinant()) return;
  const method = `${drawing.name}.raycast`;
  const toLocal = owner.matrixWorld.clone().invert();
  const ray = raycaster.ray.clone().applyMatrix4(toLocal);
  checkRay(method, ray.origin, ray.direction);
  const worldUnit = ray
    .at(1, new Vector3())
    .applyMatrix4(owner.matrixWorld)
    .distanceTo(raycaster.ray.origin);
  const asker = new TransformAsker(
    method,
    drawing.cells,
    grouper.format.getTransform ?? (() => {}),
  );
  const [inWorld, placed] = [new Matrix4(), new Matrix4()];
  /** @type {Map<number | undefined, Part[]>} */
  const partsByGroup = new Map();

  /** @type {Intersection[]} */
  let nearest = [];
  for (const [cell, least] of cellsAlong(drawing, ray)) {
    if (least * worldUnit > (nearest[0]?.distance ?? raycaster.far)) break;
    const parts = remember(partsByGroup, grouper.palette.drawOf(cell.cell)?.group, (group) =>
      drawing.parts.filter(({ kind }) => kind === group),
    );
    if (!parts.length) continue;
    inWorld.multiplyMatrices(
      owner.matrixWorld,
      placed.fromArray(asker.ask([cell.x, cell.y, cell.z], cell.cell)),
    );
    /** @type {Intersection[]} */
    const found = [];
    for (const part of parts) raycastPart(part, inWorld, raycaster, found, { material });
    found.sort((a, b) => a.distance - b.distance);
    if (!(found[0]?.distance < (nearest[0]?.distance ?? Infinity))) continue;
    const forNormals = placed.invert().transpose();
    nearest = found.map((hit) => {
      const normal = sideOf(
        (hit.face?.normal.clone() ?? new Vector3()).transformDirection(forNormals),
        ray,
      );
      return Object.assign(hit, { object: owner, cell: { ...cell, normal } });
    });
  }
  hits.push(...nearest);
}
