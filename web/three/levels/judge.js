/**
 * Draws a level beside its source, and says whether they look the same. The _truth_ is the source at 4 × 4
 * times the size, averaged down. The source at its own size departs from that too, which is the _floor_.
 */
import { Group, SRGBColorSpace } from 'three';
import { Lineup } from './lineup.js';
import { averaged, measure } from './pictures.js';
import { hasOwnCode } from './vertex-use.js';

/** @import { Object3D, RenderTarget } from 'three' */
/** @import { InstanceBufferModel } from '../objects/model.js' */
/** @import { Offscreen } from './offscreen.js' */
/** @import { Piece } from './pieces.js' */
/** @import { Subject } from './subject.js' */

const TRUTH = 4;

export class Judge {
  #subject;
  #offscreen;
  #materials;
  #lineup;
  /** @type {Map<Object3D, InstanceBufferModel>} */
  #models = new Map();
  /** Whether the caller's code may change the picture from one moment to the next. */
  #isLive;
  /** @type {{size: number, targets: RenderTarget[], pictures?: Float32Array[]} | undefined} */
  #sitting;

  /**
   * @param {Subject} subject
   * @param {{pieces: Piece[], isSphere: boolean}} found
   * @param {Offscreen} offscreen
   */
  constructor(subject, found, offscreen) {
    this.#subject = subject;
    this.#offscreen = offscreen;
    this.#materials = [
      ...new Set(subject.drawn.flatMap(({ node }) => node.material).filter(Boolean)),
    ];
    this.#isLive = this.#materials.some(hasOwnCode);
    const attributes = this.#materials.flatMap((each) =>
      offscreen.backend.attributesOf(each, offscreen.renderer),
    );
    this.#lineup = new Lineup(subject, found, attributes);
    /** In the model's units: what its size in pixels is measured across. */
    this.extent = this.#lineup.extent;
  }

  /**
   * Makes a level ready to draw.
   * @param {Object3D} level
   * @param {RenderTarget} target
   */
  async #modelOf(level, target) {
    const known = this.#models.get(level);
    if (known) return known;
    const { clips, tint, optional } = this.#subject;
    const [offscreen, { scene, camera, instances }] = [this.#offscreen, this.#lineup];
    await offscreen.pause();
    // Only the first level is drawn. The source is there for the names in `tint` and `clips`, which a level may
    // have lost. With a built level, the source too is drawn as in a built model, where far leaves keep their coverage.
    const { source } = this.#subject;
    const isImpostor = Reflect.get(level, 'geometry')?.impostor;
    const isBuilt = Object.assign(new Group(), { userData: { isBuiltLevel: true } });
    const levels = [level, level !== source && (isImpostor || clips.length) ? source : isBuilt];
    const description = { levels, lod: [1e30], clips, optional, tint: isImpostor && tint };
    const model = new offscreen.backend.Model(instances, description, { fade: 0 });
    this.#models.set(level, model);
    for (let k = 0; clips.length && k < instances.count; k++) {
      const at = k % clips.length;
      model.play(k, at, { startAt: clips[at].clip.duration * ((0.99 + k * 0.618) % 1) });
    }
    const shot = { scene: scene.add(model), camera, target };
    await offscreen.prepare(shot, this.#materials).finally(() => model.removeFromParent());
    return model;
  }

  /**
   * Zooms the camera, and makes targets for the truth and for the model at its own size.
   * @param {number} size
   */
  #sittingAt(size) {
    if (this.#sitting?.size === size) return this.#sitting;
    for (const target of this.#sitting?.targets ?? []) target.dispose();
    const { width, height } = this.#lineup.zoomTo(size);
    // Alpha-to-coverage needs samples in the truth too.
    const samplesOfTruth = this.#materials.some((each) => each.alphaToCoverage) ? 4 : 0;
    const { newTarget } = this.#offscreen.backend;
    const targets = [
      newTarget(TRUTH * width, TRUTH * height, {
        colorSpace: SRGBColorSpace,
        samples: samplesOfTruth,
      }),
      newTarget(width, height, { colorSpace: SRGBColorSpace, samples: 4 }),
    ];
    return (this.#sitting = { size, targets, pictures: undefined });
  }

  /**
   * Draws some models at the same moment, so that the same wind bends them all.
   * @param {[InstanceBufferModel, RenderTarget][]} shots
   */
  async #draw(shots) {
    const { backend, renderer, pause } = this.#offscreen;
    await this.#offscreen.whenReady();
    // A clock or a wind that is still at 0 would hide what the code does.
    const still = this.#materials
      .flatMap((material) => backend.vertexUniformsOf(material, renderer))
      .filter(({ value }) => value === 0);
    for (const uniform of still) Reflect.set(uniform, 'value', 1);
    const readings = shots.map(([model, target]) => {
      const reading = this.#offscreen.draw({
        scene: this.#lineup.scene.add(model),
        camera: this.#lineup.camera,
        target,
      });
      model.removeFromParent();
      return reading;
    });
    for (const uniform of still) Reflect.set(uniform, 'value', 0);
    const { width } = shots[shots.length - 1][1];
    const pictures = [];
    for (const [k, bytes] of (await Promise.all(readings)).entries())
      pictures.push(await averaged(bytes, width, shots[k][1].width / width, pause));
    return pictures;
  }

  /**
   * How a level looks when the model is `size` pixels across. `error` is its departure from the truth, and
   * `floor` the source's, both as shares of the truth's contrast with the sky. `weight` and `floorWeight` are
   * their summed contrasts, over the truth's.
   * @param {Object3D} level
   * @param {number} size
   */
  async looksOf(level, size) {
    const sitting = this.#sittingAt(size);
    const [large, small] = sitting.targets;
    const source = await this.#modelOf(this.#subject.source, small);
    /** @type {[InstanceBufferModel, RenderTarget][]} */
    const shots = [[await this.#modelOf(level, small), small]];
    if (!sitting.pictures || this.#isLive) shots.unshift([source, large], [source, small]);
    const pictures = await this.#draw(shots);
    if (pictures.length > 1) sitting.pictures = pictures.slice(0, 2);
    const all = [...(sitting.pictures ?? []), pictures[pictures.length - 1]];
    const [truth, floor, ours] = all.map((picture) => measure(picture, all[0]));
    return {
      error: ours.error / truth.contrast,
      floor: floor.error / truth.contrast,
      weight: ours.weight / truth.weight,
      floorWeight: floor.weight / truth.weight,
    };
  }

  dispose() {
    for (const each of [
      ...this.#models.values(),
      ...(this.#sitting?.targets ?? []),
      this.#lineup.instances,
    ])
      each.dispose();
  }
}
