export class WebglDraw extends Draw {
    isInstancedMesh: boolean;
    instanceMatrix: InstancedBufferAttribute;
    instanceColor: InstancedBufferAttribute;
    morphTexture: null;
    /** @type {import('./shader.js').ImpostorGlsl | undefined} see model-draw.js */
    impostorGlsl: import("./shader.js").ImpostorGlsl | undefined;
    // @ts-ignore
    set customDepthMaterial(_: Material<import("three").MaterialEventMap>);
    // @ts-ignore
    get customDepthMaterial(): Material<import("three").MaterialEventMap>;
    // @ts-ignore
    set customDistanceMaterial(_: Material<import("three").MaterialEventMap>);
    // @ts-ignore
    get customDistanceMaterial(): Material<import("three").MaterialEventMap>;
    onBeforeShadow(renderer: WebGLRenderer, object: any, camera: Camera, shadowCamera: Camera, geometry: BufferGeometry, material: Material, group: Group): void;
    onAfterShadow(renderer: WebGLRenderer, object: any, camera: Camera, shadowCamera: Camera, geometry: BufferGeometry, material: Material, group: Group): void;
    #private;
}
export type Uniforms = Record<"draw" | "partMatrix" | "clock", WebGLUniformLocation | null>;
import { Draw } from '../drawing/draw.js';
import { InstancedBufferAttribute } from 'three';
import type { Material } from 'three';
import type { WebGLRenderer } from 'three';
import type { Camera } from 'three';
import type { BufferGeometry } from 'three';
import type { Group } from 'three';
