/**
 * @param {any} original
 * @param {PropertyDescriptorMap} members of its own
 * @returns {any}
 */
export function standInOf(original: any, members: PropertyDescriptorMap): any;
/**
 * Holds what is shared for each of the last few materials that a draw has met.
 * @template {{dispose(): void}} V
 */
export class RecentMaterials<V extends {
    dispose(): void;
}> {
    /** @param {Shared<Material, V>} shared */
    constructor(shared: Shared<Material, V>);
    /** @param {Material} material */
    get(material: Material): V;
    dispose(): void;
    #private;
}
import { Material } from 'three';
import type { Shared } from './shared.js';
