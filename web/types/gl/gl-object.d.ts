/**
 * @param {string} method
 * @param {WebGL2RenderingContext} gl
 */
export function checkContext(method: string, gl: WebGL2RenderingContext): WebGL2RenderingContext;
/**
 * A GL object that is made when it is first needed, and again after each restore.
 * @template T
 */
export class GlObject<T> {
    /** @param {Iterable<GlObject<any>>} objects */
    static deleteAll(objects: Iterable<GlObject<any>>): void;
    /**
     * @param {WebGL2RenderingContext} gl
     * @param {'Buffer' | 'Program' | 'VertexArray'} kind
     */
    constructor(gl: WebGL2RenderingContext, kind: "Buffer" | "Program" | "VertexArray");
    /** While the context is lost, the old object, if there was one. */
    get current(): T | null;
    #private;
}
