/** @type {Shared<Material, Proxies>} */
export const sharedProxies: Shared<Material, Proxies>;
import { Shared } from '../drawing/shared.js';
import type { Material } from 'three';
/** The proxies for one of the caller's materials, which all our objects share. */
declare class Proxies {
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
import type { Variant } from '../shading/language.js';
export {};
