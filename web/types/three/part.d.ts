/**
 * The child mesh that draws one material of one level. Each has its own depth materials, because
 * three.js sets them up from the material that is casting.
 * @param {Host} host
 * @param {BufferGeometry} geometry
 * @param {Material | Material[]} material an array has just this part's entry
 */
export function makePart({ owner, standIns, bounds, beforeDraw }: Host, geometry: BufferGeometry, material: Material | Material[]): Mesh<BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap>;
export type Host = {
    owner: Object3D;
    standIns: StandIns;
    bounds: () => Box3;
    beforeDraw: (renderer: WebGLRenderer, shadowCamera: Camera | null) => void;
};
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import { Mesh } from 'three';
import type { Object3D } from 'three';
import type { StandIns } from './stand-ins.js';
import type { Box3 } from 'three';
import type { WebGLRenderer } from 'three';
import type { Camera } from 'three';
