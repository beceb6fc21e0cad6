/**
 * @param {Shader} shader
 * @param {Variant} variant
 * @param {ShaderSetting} setting
 */
export function addInstancing(shader: Shader, variant: Variant, setting: ShaderSetting): void;
/**
 * What `onBeforeCompile` is given, with the flags that three.js's defines come from.
 */
export type Shader = {
    vertexShader: string;
    fragmentShader: string;
} & Record<string, any>;
export type ImpostorGlsl = Pick<typeof import("./impostor.js"), "addImpostor" | "uniformsOf">;
export type ShaderSetting = {
    textureWidth: number;
    /**
     * whether the draw is a multi-draw
     */
    multiDraw: boolean;
    /**
     * whether it must tell the front of a mirrored instance from the back
     */
    cullsInShader: boolean;
    impostorGlsl?: ImpostorGlsl | undefined;
    /**
     * whether the material is the one that an impostor came with
     */
    isImpostorsOwn: boolean;
    /**
     * whether any of the code is the caller's
     */
    custom: boolean;
};
import type { Variant } from '../shading/language.js';
