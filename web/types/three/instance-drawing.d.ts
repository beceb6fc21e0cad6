export class InstanceDrawing extends AnyDrawing {
    /**
     * @param {Mesh} owner
     * @param {DrawClass} DrawClass
     * @param {Description} description
     */
    constructor(owner: Mesh, DrawClass: DrawClass, { instances, settings, makeParts, ...description }: Description);
    /**
     * Around the parts: one box, or one for each kind.
     * @type {Box3 | (Box3 | null)[]}
     */
    meshBounds: Box3 | (Box3 | null)[];
    /** These and the settings are replaced, never changed. */
    meshes: {
        numbers: number[];
        byKind: boolean;
    };
    instances: InstanceBuffer;
    settings: import("../instances/list-settings.js").CheckedSettings;
    /** @type {CheckedSettings} */
    shadowSettings: CheckedSettings;
    /** @param {CheckedSettings} settings */
    configure(settings: CheckedSettings): void;
    // @ts-ignore
    get dependsOnEye(): boolean;
    // @ts-ignore
    get subjectAlive(): boolean;
    /** @param {string} method */
    checkSubject(method: string): void;
    followShapes(): this;
    measure(): Box3;
    /** @param {boolean} transparent */
    updateSphere(transparent: boolean): void;
    /** @returns {View} */
    newView(): View;
    /**
     * @param {Raycaster} raycaster
     * @param {Intersection[]} hits
     */
    intersect(raycaster: Raycaster, hits: Intersection[]): void;
    #private;
}
export type Description = {
    /**
     * of the class
     */
    name: string;
    instances: InstanceBuffer;
    settings: CheckedSettings;
    margin: number;
    occluders: Occluders | null;
    makeParts: (owner: any) => Part[];
};
import { AnyDrawing } from './drawing.js';
import { Box3 } from 'three';
import type { InstanceBuffer } from '../index.js';
import type { CheckedSettings } from '../instances/for-adapters.js';
import type { View } from './view.js';
import type { Raycaster } from 'three';
import type { Intersection } from 'three';
import type { Mesh } from 'three';
import type { DrawClass } from './drawing.js';
import type { Occluders } from '../index.js';
import type { Part } from './part.js';
