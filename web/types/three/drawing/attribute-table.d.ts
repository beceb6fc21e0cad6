/**
 * Copies an attribute's values for each of `count` instances.
 * @template {Float32Array | Uint32Array} T
 * @param {any} attribute
 * @param {number} count
 * @param {T} into
 */
export function readInstanced<T extends Float32Array | Uint32Array>(attribute: any, count: number, into: T, offset?: number, stride?: any): T;
export function isInstanced(attribute: any): boolean;
export function holdsIntegers({ array, gpuType }: any): boolean;
export function holdsSignedIntegers(attribute: any): any;
export class AttributeTable extends StaticSource {
    /** @param {[string, any][]} named */
    constructor(named: [string, any][]);
    #private;
}
import { StaticSource } from './static-source.js';
