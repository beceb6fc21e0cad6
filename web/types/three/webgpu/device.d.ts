export namespace INTEGER_TEXELS {
    export { RGBAIntegerFormat as format };
    export { UnsignedIntType as type };
    export { NearestFilter as minFilter };
    export { NearestFilter as magFilter };
    export let generateMipmaps: boolean;
    export let flipY: boolean;
}
export function deviceOf({ backend }: {
    backend: object;
}): Device;
/** One range of a list, as an attribute. A draw cannot start inside one, so each range has its own. */
export class IndexAttribute {
    /** @param {Source} list */
    constructor(list: Source);
    /** @param {{first: number, count: number}} span */
    on({ first, count }: {
        first: number;
        count: number;
    }): InstancedBufferAttribute | undefined;
    dispose(): void;
    #private;
}
import { RGBAIntegerFormat } from 'three/webgpu';
import { UnsignedIntType } from 'three/webgpu';
import { NearestFilter } from 'three/webgpu';
import type { Device } from '../drawing/gpu-copies.js';
import { InstancedBufferAttribute } from 'three/webgpu';
import type { Source } from '../../for-adapters.js';
