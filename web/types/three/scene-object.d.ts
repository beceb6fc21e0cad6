export function plainLayersOf(object: Object3D): Layers;
/** @type {(object: SceneObject, drawable: Drawable) => void} */
export let setDrawable: (object: SceneObject, drawable: Drawable) => void;
/**
 * For `raycast`, since a Raycaster tests layers too.
 * @type {(object: SceneObject) => void}
 */
export let notRendering: (object: SceneObject) => void;
export class SceneObject extends Mesh<import("three").BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap>, import("three").Material<import("three").MaterialEventMap> | import("three").Material<import("three").MaterialEventMap>[], import("three").Object3DEventMap> {
    constructor(geometry?: import("three").BufferGeometry<import("three").NormalBufferAttributes, import("three").BufferGeometryEventMap> | undefined, material?: import("three").Material<import("three").MaterialEventMap> | import("three").Material<import("three").MaterialEventMap>[] | undefined);
    // @ts-ignore
    set isMesh(_: true);
    /** @returns {true} */
    // @ts-ignore
    get isMesh(): true;
    /** @param {...Object3D} objects */
    add(...objects: Object3D[]): this;
    /** @param {...Object3D} objects */
    remove(...objects: Object3D[]): this;
    /** Always null. To choose a program a renderer asks both this and the next, as `compile` does. */
    // @ts-ignore
    get morphTexture(): null;
    // @ts-ignore
    get isBatchedMesh(): boolean;
    /** @param {(object: Object3D) => unknown} callback */
    traverse(callback: (object: Object3D) => unknown): void;
    /** @param {(object: Object3D) => unknown} callback */
    traverseVisible(callback: (object: Object3D) => unknown): void;
    #private;
}
export type Drawable = {
    /**
     * returns the draws for one pass
     */
    prepare: (compiling: boolean) => Object3D[];
};
import type { Object3D } from 'three';
import { Layers } from 'three';
import { Mesh } from 'three';
