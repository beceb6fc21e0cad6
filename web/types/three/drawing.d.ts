/** @import { Camera, Material, Mesh, Object3D } from 'three' */
/** @import { InstanceBuffer, Occluders } from '../index.js' */
/** @import { CheckedSettings } from '../instances/for-adapters.js' */
/** @import { Draw } from './draw.js' */
/** @import { Part } from './part.js' */
/** The key under which each entry's classes name the draw for their renderer. */
export const DRAW_CLASS: unique symbol;
export class Drawing {
    /**
     * @param {Mesh} owner
     * @param {{name: string, DrawClass: DrawClass, instances: InstanceBuffer, settings: CheckedSettings,
     *   margin: number, occluders: Occluders | null, parts: Part[]}} description
     */
    constructor(owner: Mesh, { name, DrawClass, instances, settings, margin, occluders, parts }: {
        name: string;
        DrawClass: DrawClass;
        instances: InstanceBuffer;
        settings: CheckedSettings;
        margin: number;
        occluders: Occluders | null;
        parts: Part[];
    });
    autoUpdate: boolean;
    /** In seconds, for animated parts. */
    time: number;
    disposed: boolean;
    /** Around all instances, or infinite while they are changing. three.js culls and orders by it. */
    sphere: Sphere;
    /** Whether any instance is mirrored. */
    mirrored: boolean;
    /**
     * The scene's, for this pass.
     * @type {Material | null}
     */
    overrideMaterial: Material | null;
    /**
     * Around the parts: one box, or one for each kind.
     * @type {Box3 | (Box3 | null)[]}
     */
    meshBounds: Box3 | (Box3 | null)[];
    meshes: {
        numbers: number[];
        byKind: boolean;
    };
    owner: Mesh<import("three").BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, Material<import("three").MaterialEventMap> | Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap>;
    name: string;
    instances: InstanceBuffer;
    settings: import("../instances/list-settings.js").CheckedSettings;
    /** @type {CheckedSettings} */
    shadowSettings: CheckedSettings;
    occluders: Occluders | null;
    parts: Part[];
    views: Views;
    /** @param {CheckedSettings} settings */
    configure(settings: CheckedSettings): void;
    /** Whether neither it nor its buffer has been disposed of. */
    get alive(): boolean;
    set margin(margin: number);
    get margin(): number;
    /** Catches up with the caller's geometries. */
    followShapes(): this;
    /** Around all instances, in the owner's space. */
    measure(): Box3;
    /**
     * The draws for one pass of a renderer.
     * @param {boolean} compiling
     */
    prepare(compiling: boolean): Draw[];
    /**
     * The view to draw, if there is one.
     * @param {number} frame
     * @param {Camera} camera
     * @param {Camera} lodCamera the camera that is rendering, if the other is a light's
     */
    viewFor(frame: number, camera: Camera, lodCamera: Camera): import("./views.js").View | undefined;
    dispose(): void;
    #private;
}
export type DrawClass = new (drawing: Drawing, part: Part, slot: number) => Draw;
import { Sphere } from 'three';
import type { Material } from 'three';
import { Box3 } from 'three';
import type { Mesh } from 'three';
import type { InstanceBuffer } from '../index.js';
import type { CheckedSettings } from '../instances/for-adapters.js';
import type { Occluders } from '../index.js';
import type { Part } from './part.js';
import { Views } from './views.js';
import type { Draw } from './draw.js';
import type { Camera } from 'three';
