/** @import { Box3, BufferGeometry, Material, Mesh } from 'three' */
/** @import { DrawGeometry } from './draw-geometry.js' */
/** @import { Pose } from './pose.js' */
/**
 * Read again for each pass, so the caller may change it at any time.
 * @typedef {{geometry: BufferGeometry, material: Material | Material[], morphTargetInfluences?: number[]}} Appearance
 */
/**
 * @typedef {object} PartOptions
 * @property {number} level
 * @property {number} [kind] if it is only for instances of one
 * @property {'camera' | 'shadow'} [only] if it is only for one sort of pass
 * @property {boolean} [pickable] whether rays meet it; by default, at level 0
 * @property {Mesh} [source] the mesh of a model that it stands for
 * @property {Pose} [pose] where that is in its model
 */
/** One geometry with its materials, drawn at each instance of one level. */
export class Part {
    /**
     * @param {Appearance} appearance
     * @param {PartOptions} options
     */
    constructor(appearance: Appearance, { level, kind, only, pickable, source, pose }: PartOptions);
    /** @type {DrawGeometry} */
    shape: DrawGeometry;
    appearance: Appearance;
    level: number;
    kind: number | undefined;
    only: "camera" | "shadow" | undefined;
    pickable: boolean;
    source: Mesh<BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap> | undefined;
    pose: Pose | undefined;
    /** Catches up with the caller's geometry, and returns whether its box may have changed. */
    follow(): boolean;
    /** Those of a model's mesh that has left the default, as a collider often has. */
    // @ts-ignore
    get ownLayers(): import("three").Layers | undefined;
    /**
     * In the space of an instance.
     * @returns {Box3}
     */
    // @ts-ignore
    get box(): Box3;
    dispose(): void;
    #private;
}
/**
 * Read again for each pass, so the caller may change it at any time.
 */
export type Appearance = {
    geometry: BufferGeometry;
    material: Material | Material[];
    morphTargetInfluences?: number[];
};
export type PartOptions = {
    level: number;
    /**
     * if it is only for instances of one
     */
    kind?: number | undefined;
    /**
     * if it is only for one sort of pass
     */
    only?: "camera" | "shadow" | undefined;
    /**
     * whether rays meet it; by default, at level 0
     */
    pickable?: boolean | undefined;
    /**
     * the mesh of a model that it stands for
     */
    source?: Mesh<BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap> | undefined;
    /**
     * where that is in its model
     */
    pose?: Pose | undefined;
};
import type { DrawGeometry } from './draw-geometry.js';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { Mesh } from 'three';
import type { Pose } from './pose.js';
import type { Box3 } from 'three';
