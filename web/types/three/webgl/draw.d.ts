export class WebglDraw extends Draw {
    isInstancedMesh: boolean;
    instanceMatrix: InstancedBufferAttribute;
    instanceColor: InstancedBufferAttribute;
    morphTexture: null;
    /**
     * @param {Material} material
     * @param {boolean} inShadowPass
     */
    standInFor(material: Material, inShadowPass: boolean): any;
    // @ts-ignore
    set customDepthMaterial(_: any);
    // @ts-ignore
    get customDepthMaterial(): any;
    // @ts-ignore
    set customDistanceMaterial(_: any);
    // @ts-ignore
    get customDistanceMaterial(): any;
    onBeforeShadow(renderer: WebGLRenderer, object: any, camera: Camera, shadowCamera: Camera, geometry: BufferGeometry, material: Material, group: Group): void;
    onAfterShadow(renderer: WebGLRenderer, object: any, camera: Camera, shadowCamera: Camera, geometry: BufferGeometry, material: Material, group: Group): void;
    #private;
}
export type Inputs = {
    firstUnit: number;
    pose?: import("../pose.js").Pose;
} & Record<"partMatrix" | "poseLayout" | "poseTime", WebGLUniformLocation | null>;
import { Draw } from '../draw.js';
import { InstancedBufferAttribute } from 'three';
import type { Material } from 'three';
import type { WebGLRenderer } from 'three';
import type { Camera } from 'three';
import type { BufferGeometry } from 'three';
import type { Group } from 'three';
