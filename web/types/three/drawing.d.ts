/** @import { Box3, Camera, Intersection, Material, Mesh, Object3D, Raycaster } from 'three' */
/** @import { Occluders } from '../index.js' */
/** @import { Draw, RecordLayout } from './draw.js' */
/** @import { Part } from './part.js' */
/** @import { View } from './view.js' */
/** The key under which each entry's classes name the draw for their renderer. */
export const DRAW_CLASS: unique symbol;
export class AnyDrawing {
    /**
     * @param {Mesh} owner
     * @param {DrawClass} DrawClass
     * @param {{name: string, margin: number, occluders: Occluders | null, records: RecordLayout, indexed: boolean}} description
     *   `indexed` if a view lists indices, and not the records themselves
     */
    constructor(owner: Mesh, DrawClass: DrawClass, { name, margin, occluders, records, indexed }: {
        name: string;
        margin: number;
        occluders: Occluders | null;
        records: RecordLayout;
        indexed: boolean;
    });
    autoUpdate: boolean;
    /** In seconds, for animated parts. */
    time: number;
    disposed: boolean;
    /** Around all instances, or infinite while they are changing. three.js culls and orders by it. */
    sphere: Sphere;
    /** Whether any instance may be mirrored. */
    mirrored: boolean;
    /**
     * The scene's, for this pass.
     * @type {Material | null}
     */
    overrideMaterial: Material | null;
    /** @type {Part[]} */
    parts: Part[];
    /** Set when the box around the parts may have changed. */
    reshaped: boolean;
    owner: Mesh<import("three").BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap>;
    name: string;
    occluders: Occluders | null;
    records: RecordLayout;
    indexed: boolean;
    views: Views;
    DrawClass: DrawClass;
    /** Whether neither it nor what it draws has been disposed of. */
    // @ts-ignore
    get alive(): boolean;
    // @ts-ignore
    set margin(margin: number);
    // @ts-ignore
    get margin(): number;
    /**
     * Those that it already has keep their draws, and the rest of those are disposed of.
     * @param {Part[]} parts
     */
    setParts(parts: Part[]): void;
    /**
     * three.js draws what is equally deep in the order in which it was made, so this remakes the draws.
     * @param {boolean} farFirst
     */
    orderLevels(farFirst: boolean): void;
    /**
     * The draws for one pass of a renderer.
     * @param {boolean} compiling
     */
    prepare(compiling: boolean): Object3D<import("three").Object3DEventMap>[];
    /**
     * The view to draw, if there is one.
     * @param {number} frame
     * @param {Camera} camera
     * @param {Camera} lodCamera the camera that is rendering, if the other is a light's
     */
    viewFor(frame: number, camera: Camera, lodCamera: Camera): View | undefined;
    dispose(): void;
    #private;
}
export type RendererHabits = {
    /**
     * whether one draw serves every view of an ArrayCamera
     */
    drawsEyesTogether?: boolean | undefined;
    /**
     * returns all that the renderer is shown
     */
    startPass?: ((drawing: Drawing, draws: Draw[]) => Object3D[]) | undefined;
};
export type DrawClass = (new (drawing: Drawing, part: Part, slot: number) => Draw) & RendererHabits;
/**
 * What each subclass has, for a buffer or for a grid.
 */
export type Content = {
    /**
     * whether the buffer or grid has yet to be disposed of
     */
    subjectAlive: boolean;
    /**
     * whether a shadow's view changes with the camera that is rendering
     */
    dependsOnEye: boolean;
    /**
     * throws if it has been
     */
    checkSubject: (method: string) => void;
    /**
     * catches up with the caller's geometries
     */
    followShapes: () => Drawing;
    /**
     * told whether the order of drawing depends on it
     */
    updateSphere: (transparent: boolean) => void;
    /**
     * around all that it draws, in the owner's space
     */
    measure: () => Box3;
    newView: () => View;
    intersect: (raycaster: Raycaster, hits: Intersection[]) => void;
};
export type Drawing = AnyDrawing & Content;
import { Sphere } from 'three';
import type { Material } from 'three';
import type { Part } from './part.js';
import type { Mesh } from 'three';
import type { Occluders } from '../index.js';
import type { RecordLayout } from './draw.js';
import { Views } from './views.js';
import type { Object3D } from 'three';
import type { Camera } from 'three';
import type { View } from './view.js';
import type { Draw } from './draw.js';
import type { Box3 } from 'three';
import type { Raycaster } from 'three';
import type { Intersection } from 'three';
