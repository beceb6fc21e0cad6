/// <reference lib="esnext.disposable" preserve="true" />
/** @import { BufferGeometry, Camera, Intersection, Light, Material, Raycaster } from 'three' */
/** @import { WebGLRenderer } from 'three' */
/** @import { InstanceBuffer } from './index.js' */
/** @import { MeshOptions } from './three/arguments.js' */
/** Draws an InstanceBuffer with three.js's geometry, materials and lights. */
export class InstanceBufferMesh extends Object3D<import("three").Object3DEventMap> {
    /**
     * @param {InstanceBuffer} instances
     * @param {BufferGeometry} geometry
     * @param {Material | Material[]} material
     * @param {MeshOptions} [options]
     */
    constructor(instances: InstanceBuffer, geometry: BufferGeometry, material: Material | Material[], options?: MeshOptions);
    /**
     * Culls, and picks levels. Call it before each render, once the camera and lights are in place.
     * @param {Camera} camera
     * @param {Light[]} [lights] those whose shadows off-screen instances must still cast
     */
    update(camera: Camera, lights?: Light[]): void;
    /**
     * Another mesh over the same buffer, geometry and materials.
     * @returns {this}
     */
    clone(recursive?: boolean): this;
    /**
     * As Object3D's, but another mesh's working parts are left out.
     * @param {Object3D} source
     */
    copy(source: Object3D, recursive?: boolean): this;
    [Symbol.dispose](): void;
    #private;
}
import { Object3D } from 'three';
import type { Camera } from 'three';
import type { Light } from 'three';
import type { InstanceBuffer } from './index.js';
import type { BufferGeometry } from 'three';
import type { Material } from 'three';
import type { MeshOptions } from './three/arguments.js';
