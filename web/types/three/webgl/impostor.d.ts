/**
 * @param {{vertex: Stage, fragment: Stage}} stages
 * @param {Shader} shader
 * @param {Impostor} impostor
 * @param {ShaderInstance} instance
 * @param {boolean} isOwnMaterial
 */
export function addImpostor(stages: {
    vertex: Stage;
    fragment: Stage;
}, shader: Shader, impostor: Impostor, { record, index }: ShaderInstance, isOwnMaterial: boolean): void;
export function uniformsOf({ box, stretch, textures }: Impostor): {
    ibBox: {
        value: import("three").Vector4;
    };
    ibStretch: {
        value: import("three").Vector3;
    };
};
import type { Stage } from './stage.js';
import type { Shader } from './shader.js';
import type { Impostor } from '../shading/language.js';
import type { ShaderInstance } from '../shading/instance.js';
