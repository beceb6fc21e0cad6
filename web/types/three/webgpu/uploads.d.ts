export namespace INTEGER_TEXELS {
    export { RGBAIntegerFormat as format };
    export { UnsignedIntType as type };
    export { NearestFilter as minFilter };
    export { NearestFilter as magFilter };
    export let generateMipmaps: boolean;
    export let flipY: boolean;
}
/** One source's texture in each renderer. It holds no renderer alive. */
export class Textures {
    /** @param {Source} source */
    constructor(source: Source);
    /**
     * Sends what has changed.
     * @param {{backend: object}} renderer
     */
    in({ backend }: {
        backend: object;
    }): ExternalTexture | undefined;
    dispose(): void;
    #private;
}
/**
 * So each buffer is on the GPU once, for all its meshes, parts and views.
 * @type {Shared<Source, Textures>}
 */
export const sharedTextures: Shared<Source, Textures>;
/** One view's indices. A draw cannot start inside an attribute, so each level and kind has its own. */
export class IndexAttributes {
    /** @param {Source} list */
    constructor(list: Source);
    /**
     * @param {{level: number, kind?: number}} part
     * @param {{first: number, count: number}} batch
     */
    of({ level, kind }: {
        level: number;
        kind?: number;
    }, { first, count }: {
        first: number;
        count: number;
    }): InstancedBufferAttribute | undefined;
    dispose(): void;
    #private;
}
import { RGBAIntegerFormat } from 'three/webgpu';
import { UnsignedIntType } from 'three/webgpu';
import { NearestFilter } from 'three/webgpu';
import { ExternalTexture } from 'three/webgpu';
import type { Source } from '../../instances/for-adapters.js';
import { Shared } from '../shared.js';
import { InstancedBufferAttribute } from 'three/webgpu';
