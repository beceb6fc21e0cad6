export class WebgpuDraw extends Draw {
    static drawsEyesTogether: boolean;
    /**
     * This renderer draws a shadow map as it does any scene, but under an override material.
     * @param {Drawing} drawing
     * @param {Pass} pass
     * @returns {Pass}
     */
    static checkPass({ name, owner }: Drawing, pass: Pass): Pass;
    /**
     * @param {Drawing} drawing
     * @param {Draw[]} draws
     * @param {Pass} pass
     * @returns {Object3D[]}
     */
    static withHelpers({ content }: Drawing, draws: Draw[], pass: Pass): Object3D[];
    /** With this, three.js's materials apply its `instanceColor` node. */
    instanceColor: boolean;
    /** @param {Material} material */
    proxyFor(material: Material): any;
    onBeforeShadow(renderer: any, object: any, camera: Camera, shadowCamera: Camera, geometry: BufferGeometry, material: Material, group: Group): void;
    onAfterShadow(renderer: any, object: any, camera: Camera, shadowCamera: Camera, geometry: BufferGeometry, material: Material, group: Group): void;
    onBeforeRender(renderer: any, scene: Scene, camera: any, geometry: BufferGeometry, material: Material, group: Group): void;
    onAfterRender(renderer: any, scene: Scene, camera: any, geometry: BufferGeometry, material: Material, group: Group): void;
    /**
     * Its shader calls this once any renders inside this one are done.
     * @param {boolean} hasInstancedNode
     */
    bindInputs(hasInstancedNode: boolean): void;
    /** Its shader's attribute. */
    // @ts-ignore
    get indices(): any;
    /** For range-draws.js. */
    // @ts-ignore
    get pendingRanges(): import("../culling/camera-cull.js").Span | undefined;
    #private;
}
import { Draw } from '../drawing/draw.js';
import type { Material } from 'three';
import type { Camera } from 'three';
import type { BufferGeometry } from 'three';
import type { Group } from 'three';
import type { Scene } from 'three';
import type { Drawing } from '../drawing/drawing.js';
import type { Pass } from '../drawing/drawing.js';
import type { Object3D } from 'three';
