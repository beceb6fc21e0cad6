import { InstanceBufferModel as Base } from '../../objects/model.js';
import { DRAW_CLASS } from '../../objects/scene-object.js';
import { WebglModelDraw } from '../model-draw.js';

/** Draws a whole model, such as `gltf.scene`, at each instance; or a model for each kind. */
export class InstanceBufferModel extends Base {
  /** @internal */
  static [DRAW_CLASS] = WebglModelDraw;
}
