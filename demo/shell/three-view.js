import {
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  MathUtils,
  Raycaster,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';

/** @import { Object3D } from 'three' */
/** @import { Ray } from './orbit-camera.js' */
/** @import { Figures, Stage } from './stage.js' */

export const HAZE = new Color(0xf3dfc1);

/** The renderer, sun and haze that the three.js pages share. */
export class ThreeView {
  scene = new Scene();
  sun = new DirectionalLight(0xffdcae, 3.6);
  /** @type {Vector3 | undefined} by default, what the camera orbits */
  shadowCenter;
  /** From the middle of the shadows. */
  #toSun;
  #stage;
  #raycaster = new Raycaster();

  /**
   * @param {Stage} stage
   * @param {{range: number, shadowRange: number}} distances how far one sees, and shadows fall
   */
  constructor(stage, { range, shadowRange }) {
    const { scene, sun } = this;
    this.#stage = stage;
    this.renderer = new WebGLRenderer({ canvas: stage.canvas, context: stage.gl });
    // So that it counts the draws of an overlay too.
    this.renderer.info.autoReset = false;
    this.renderer.shadowMap.enabled = sun.castShadow = true;
    // A small screen cannot show all of a large map's detail.
    const screenPixels = Math.max(screen.width, screen.height) * devicePixelRatio;
    sun.shadow.mapSize.setScalar(Math.min(MathUtils.ceilPowerOfTwo(screenPixels), 2048));
    sun.shadow.bias = -0.001;
    this.#toSun = new Vector3(-220, 150, 80).multiplyScalar(Math.max(shadowRange / 170, 1.08));
    const top = shadowRange * 0.65;
    Object.assign(sun.shadow.camera, {
      left: -shadowRange,
      right: shadowRange,
      top,
      bottom: -top,
      far: 2 * this.#toSun.length(),
    });
    scene.add(sun, sun.target, new HemisphereLight(0xb4d2ff, 0x8a8560, 1.9));
    scene.background = HAZE;
    this.setRange(range);
  }

  /** @param {number} range how far one sees */
  setRange(range) {
    this.#raycaster.far = range;
    this.scene.fog = new Fog(HAZE, 0.27 * range, 0.92 * range);
  }

  /**
   * The nearest hit on a ray, if there is one.
   * @param {Object3D} object
   * @param {Ray} ray
   */
  pick(object, { origin, direction }) {
    this.#raycaster.ray.origin.fromArray(origin);
    this.#raycaster.ray.direction.fromArray(direction);
    return this.#raycaster.intersectObject(object).at(0);
  }

  /**
   * @param {number} instances
   * @param {Figures['more']} [more]
   * @param {{render(renderer: WebGLRenderer): void}} [overlay] draws over the finished scene
   * @returns {Figures}
   */
  render(instances, more, overlay) {
    const { canvas, camera } = this.#stage;
    const center = this.sun.target.position.copy(this.shadowCenter ?? camera.controls.target);
    this.sun.position.copy(this.#toSun).add(center);
    this.renderer.setViewport(0, 0, canvas.width, canvas.height);
    this.renderer.info.reset();
    this.renderer.render(this.scene, camera.lens);
    overlay?.render(this.renderer);
    const { calls, triangles } = this.renderer.info.render;
    return { instances, drawCalls: calls, more: { Triangles: triangles, ...more } };
  }

  dispose() {
    this.renderer.dispose();
  }
}
