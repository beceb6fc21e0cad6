/** @import { Source } from '../core/source.js' */
/** A copy of a source in a texture, from which a shader reads any record by its index. */
export class GpuTexture {
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {Source} source
     */
    constructor(gl: WebGL2RenderingContext, source: Source);
    /** The same through growth. It is null while the context is lost, and new after a restore. */
    get texture(): WebGLTexture | null;
    /**
     * GLSL ES 3.00 that declares the sampler `instanceRecords`, `struct Instance` and
     * `Instance readInstance(uint index)`. It depends only on the layout.
     */
    get glsl(): string;
    /** Sends what has changed, and returns the number of bytes. It leaves GL's state as it was. */
    upload(): number;
    /** Deletes the GL texture at once. The source is not affected. */
    dispose(): void;
    [Symbol.dispose](): void;
    #private;
}
import type { Source } from '../core/source.js';
