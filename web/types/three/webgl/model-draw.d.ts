/** A model's draw. Only models have impostors, so a program without one does not download their GLSL. */
export class WebglModelDraw extends WebglDraw {
    impostorGlsl: {
        addImpostor: typeof addImpostor;
        uniformsOf: ({ box, stretch, textures }: import("../shading/language.js").Impostor) => {
            ibBox: {
                value: import("three").Vector4;
            };
            ibStretch: {
                value: import("three").Vector3;
            };
        };
    };
}
import { WebglDraw } from './draw.js';
import { addImpostor } from './impostor.js';
