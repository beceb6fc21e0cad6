/** @type {Shared<Material, StandIns>} */
export const standIns: Shared<Material, StandIns>;
import { Shared } from '../shared.js';
import type { Material } from 'three';
/** The stand-ins for one of the caller's materials, which all our objects share. */
declare class StandIns {
    /** @param {Material} shown */
    constructor(shown: Material);
    /**
     * @param {Variant} variant
     * @param {Material} original
     */
    for(variant: Variant, original: Material): any;
    dispose(): void;
    #private;
}
import type { Variant } from '../draw.js';
export {};
