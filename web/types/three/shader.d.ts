/**
 * Gives the shader what an InstancedMesh would: the same defines, `instanceMatrix` and
 * `instanceColor`. They are worked out on the GPU before its `main` runs, so an instance takes 40
 * bytes to upload where a matrix and a colour take 80. `instanceAlpha` comes with them.
 * @param {Shader} shader
 * @param {Variant} variant
 */
export function addInstancing(shader: Shader, { rotated, mirrored, wireframe }: Variant): void;
/** Teaches three.js's shaders to read instance records. */
/** The geometry attribute that each built-in field becomes. The user's keep their names. */
export const ATTRIBUTE_NAMES: Record<string, string>;
export type Variant = {
    rotated: boolean;
    mirrored: boolean;
    wireframe: boolean;
};
export type Shader = {
    vertexShader: string;
    fragmentShader: string;
    doubleSided?: boolean;
    isRawShaderMaterial?: boolean;
    glslVersion?: string | null;
};
