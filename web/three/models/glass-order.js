/**
 * Has a model's glass blend as plain meshes would: from far to near, whatever the materials. The core orders the
 * parts. Each material is a draw of its own, so where there are several, the first of them draws all in turns.
 */
import { remember } from '../../base/remember.js';
import { withSetting } from '../../for-adapters.js';
import { IB_TURN } from '../../generated/boundary.js';
import { isGlass } from '../drawing/draw.js';

/** @import { Camera, Material, Scene } from 'three' */
/** @import { RangeTable } from '../../for-adapters.js' */
/** @import { Draw } from '../drawing/draw.js' */
/** @import { BufferDrawing } from '../drawing/buffer-drawing.js' */

/** @typedef {{first: number, count: number}} Turn among a draw's ranges */

/** @param {{material?: Material}} batch */
const hasGlass = ({ material }) => isGlass(material);

/** The glass of one `renderOrder`. */
export class GlassGroup {
  /** @type {Map<Draw, Material>} what the renderer was given for each draw */
  materials = new Map();

  /**
   * To call once the renderer has come to one of its draws, and drawn nothing.
   * @param {Draw} reached
   * @param {RangeTable | undefined} ranges for this camera
   * @param {[renderer: unknown, scene: Scene, camera: Camera]} render
   */
  lead(reached, ranges, ...render) {
    const isSeen = (/** @type {Draw} */ draw) => draw.layers.test(render[2].layers);
    for (const draw of this.materials.keys()) {
      if (draw === reached) break;
      if (isSeen(draw)) return;
    }
    const seen = [...this.materials.keys()].filter(isSeen);
    const bySpan = new Map(
      seen.map((draw) => [2 * draw.batch.number + +draw.variant.fading, draw]),
    );
    const words = ranges?.turns() ?? [];
    for (let at = 0; at < words.length; at += IB_TURN.bytes / 4) {
      const draw = bySpan.get(2 * words[at + IB_TURN.batch / 4] + words[at + IB_TURN.fading / 4]);
      if (!draw) continue;
      const turn = { first: words[at + IB_TURN.first / 4], count: words[at + IB_TURN.count / 4] };
      draw.drawTurn(turn, ...render, /** @type {Material} */ (this.materials.get(draw)));
    }
  }
}

export class GlassOrder {
  /** @type {Uint32Array | undefined} the numbers of the batches that are glass: replaced, never changed */
  blended;
  #drawing;

  /** @param {BufferDrawing} drawing */
  constructor(drawing) {
    this.#drawing = drawing;
  }

  /** Glass blends rightly only from far to near. */
  chooseSort() {
    const drawing = this.#drawing;
    if (!drawing.choosesSort) return;
    drawing.choosesSort = false;
    drawing.change({
      settings: withSetting(drawing.name, drawing.settings, 'sort', 'back-to-front'),
    });
  }

  /** Catches up with the materials, and returns whether `blended` is another. */
  follow() {
    const [drawing, old] = [this.#drawing, this.blended];
    if (drawing.choosesSort && drawing.batches.some(hasGlass)) this.chooseSort();
    const glass = drawing.ordersGlass
      ? drawing.batches.filter((batch) => isGlass(drawing.materialOf(batch)))
      : [];
    if (glass.length === (old?.length ?? 0) && glass.every(({ number }, k) => number === old?.[k]))
      return false;
    this.blended = glass.length ? Uint32Array.from(glass, ({ number }) => number) : undefined;
    return true;
  }

  /** @param {Draw[]} draws which have been prepared for a camera */
  group(draws) {
    for (const draw of draws) draw.glassGroups?.delete(draw.material);
    if (!this.blended || this.#drawing.overrideMaterial) return;
    /** @type {Map<number, GlassGroup>} */
    const groups = new Map();
    for (const draw of draws.filter(({ visible, original }) => visible && isGlass(original))) {
      const { materials } = remember(groups, draw.renderOrder, () => new GlassGroup());
      materials.set(draw, /** @type {Material} */ (draw.material));
    }
    for (const group of groups.values())
      if (group.materials.size > 1)
        for (const [draw, material] of group.materials)
          (draw.glassGroups ??= new WeakMap()).set(material, group);
  }
}
