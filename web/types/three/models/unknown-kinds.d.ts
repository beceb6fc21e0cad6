/** @import { InstanceBuffer } from '../../index.js' */
/** @import { Catalog } from './catalog.js' */
/**
 * Returns a check to run for each frame. It warns of instances whose kind was never given a model,
 * which would otherwise just be missing from the picture. It reads only what has changed.
 * @param {string} name of the class
 * @param {InstanceBuffer} instances
 * @param {Catalog} catalog
 */
export function unknownKindsCheck(name: string, instances: InstanceBuffer, catalog: Catalog): () => void;
import type { InstanceBuffer } from '../../index.js';
import type { Catalog } from './catalog.js';
