/** Has three.js, or whatever has replaced `Mesh.prototype.raycast`, test one part in one place. */
import { BufferGeometry, Line, LineLoop, LineSegments, Mesh, Points, Sphere } from 'three';
import { primitiveOf } from '../drawing/part.js';

/** @import { Intersection, Matrix4, Raycaster } from 'three' */
/** @import { Part } from '../drawing/part.js' */

/** @type {any} what it holds of the caller's is put back after each test */
let probes;

function makeProbes() {
  const geometry = Object.assign(new BufferGeometry(), { boundingSphere: new Sphere() });
  const all = [Mesh, Points, LineSegments, LineLoop, Line].map(
    (/** @type {any} */ Class) => new Class(geometry),
  );
  return { geometry, all, blank: { ...geometry, boundsTree: undefined } };
}

/**
 * @param {Part} part
 * @param {Matrix4} matrixWorld
 * @param {Raycaster} raycaster
 * @param {Intersection[]} hits
 * @param {{geometry?: BufferGeometry, material?: unknown}} [instead] of the part's own
 */
export function raycastPart(part, matrixWorld, raycaster, hits, instead = {}) {
  const { geometry, all, blank } = (probes ??= makeProbes());
  const probe = all[primitiveOf(part.node ?? all[0])];
  // The caller's geometry may have bounds that are missing or out of date, and is never written to.
  /** @type {BufferGeometry & {boundsTree?: unknown}} */
  const source = instead.geometry ?? part.appearance.geometry;
  const { index, attributes, morphAttributes, morphTargetsRelative, groups, drawRange } = source;
  Object.assign(geometry, { index, attributes, morphAttributes, morphTargetsRelative });
  Object.assign(geometry, { groups, drawRange, boundsTree: source.boundsTree });
  geometry.boundingBox = instead.geometry?.boundingBox ?? part.watcher.box;
  geometry.boundingBox.getBoundingSphere(geometry.boundingSphere);

  const { material } = probe;
  probe.material = instead.material ?? part.appearance.material;
  probe.morphTargetInfluences = part.appearance.morphTargetInfluences;
  probe.matrixWorld.copy(matrixWorld);
  // In older releases, lines and points divide the ray's threshold by this.
  if (!probe.isMesh) probe.scale.setFromMatrixScale(matrixWorld);
  probe.raycast(raycaster, hits);
  probe.material = material;
  Object.assign(geometry, blank);
}
