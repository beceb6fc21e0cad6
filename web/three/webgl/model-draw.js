import { WebglDraw } from './draw.js';
import { addImpostor, uniformsOf } from './impostor.js';

/** A model's draw. Only models have impostors, so a program without one does not download their GLSL. */
export class WebglModelDraw extends WebglDraw {
  impostorGlsl = { addImpostor, uniformsOf };
}
