export class WebgpuDraw extends Draw {
    static drawsEyesTogether: boolean;
    /**
     * @param {Drawing} drawing
     * @param {Draw[]} draws
     * @returns {Object3D[]}
     */
    static startPass(drawing: Drawing, draws: Draw[]): Object3D[];
    /** With this, three.js's materials apply its `instanceColor` node. */
    instanceColor: boolean;
    /** @param {Material} material */
    standInFor(material: Material): any;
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
    get indices(): InstancedBufferAttribute;
    #private;
}
/**
 * One draw call to come.
 */
export type PendingDraw = {
    count: number;
    begun: boolean;
    indices: InstancedBufferAttribute;
    textures: (Texture | undefined)[];
};
import { Draw } from '../draw.js';
import type { Material } from 'three';
import type { Camera } from 'three';
import type { BufferGeometry } from 'three';
import type { Group } from 'three';
import type { Scene } from 'three';
import { InstancedBufferAttribute } from 'three';
import type { Drawing } from '../drawing.js';
import type { Object3D } from 'three';
import type { Texture } from 'three';
