/**
 * @param {string} method
 * @param {WebGL2RenderingContext} gl
 */
export function checkContext(method: string, gl: WebGL2RenderingContext): WebGL2RenderingContext;
/**
 * A GL object that is made when it is first needed, and again after each restore. It waits in the
 * finalizer's hands, so it holds nothing that leads to the canvas: a listener there may lead to its
 * owner, which would then never be collected.
 * @template T
 */
export class GlObject<T> {
    /** @param {Iterable<GlObject<any>>} all */
    static deleteAll(all: Iterable<GlObject<any>>): void;
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {'Buffer' | 'Program' | 'Texture' | 'VertexArray'} kind
     */
    constructor(gl: WebGL2RenderingContext, kind: "Buffer" | "Program" | "Texture" | "VertexArray");
    kind: "Buffer" | "Program" | "Texture" | "VertexArray";
    /**
     * Null while the context is lost.
     * @param {WebGL2RenderingContext} gl
     * @returns {T | null}
     */
    in(gl: WebGL2RenderingContext): T | null;
    #private;
}
