/**
 * Why an impostor cannot show a material, if it cannot.
 * @param {any} material
 * @param {Material} main the material that covers most of the model
 * @param {unknown} renderer
 */
export function obstacleIn(material: any, main: Material, renderer: unknown): string | undefined;
/**
 * Gives a standard material the surface of any stock one.
 * @template {Material} T
 * @param {T} target
 * @param {Material} source
 * @returns {T}
 */
export function withSurfaceOf<T extends Material>(target: T, source: Material): T;
/**
 * The material that lights an impostor. The baked values multiply its own.
 * @param {Material} main
 * @returns {Material}
 */
export function impostorMaterialLike(main: Material): Material;
/** @type {(material: any) => boolean} */
export const isCutOut: (material: any) => boolean;
import type { Material } from 'three';
