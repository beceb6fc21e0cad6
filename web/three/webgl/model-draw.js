import { goesByObject, placeAsClone } from './as-clone.js';
import { WebglDraw } from './draw.js';
import { addImpostor, uniformsOf } from './impostor.js';

/** A model's draw. Only models need this GLSL, so a program without one does not download it. */
export class WebglModelDraw extends WebglDraw {
  impostorGlsl = { addImpostor, uniformsOf };
  asClone = { goesByObject, placeAsClone };
}
