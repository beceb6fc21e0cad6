import GUI from 'lil-gui';
import { ORBIT_KEYS, watchKeyboard } from './keyboard.js';
import { restoreState, saveState } from './saved-state.js';
import { OrbitCamera } from './orbit-camera.js';
import {
  formatBytes,
  formatTimeSince,
  openContext,
  showCaption,
  showKeys,
  showNotice,
  showReadout,
} from './panels.js';
import { watchPointer } from './pointer.js';

/** @import { Ray } from './orbit-camera.js' */

/**
 * @typedef {object} Figures
 * @property {number} instances
 * @property {number} drawCalls
 * @property {number} [uploadedBytes] three.js does not count them
 * @property {Record<string, number | string>} [more] by label
 */

/**
 * @typedef {object} Scene
 * @property {string} caption
 * @property {(seconds: number) => void} [advance] moves time on; a still scene has none
 * @property {(seconds: number) => boolean} [step] moves what the visitor steers, even while time
 *   stands still; returns whether it needs another frame
 * @property {(hover: Ray | null) => Figures} draw
 * @property {boolean} [showsHover] whether it must be drawn again when the pointer moves
 * @property {(ray: Ray) => void} [tap]
 * @property {string} [keys] what the keyboard does, if it does not orbit
 * @property {() => void} [resetView] in place of putting the camera back
 * @property {() => object} [save] what else must outlast a change of page, as JSON
 * @property {(saved: any) => void} [load]
 * @property {() => void} dispose
 */

/** In seconds, so that a stall or a hidden tab does not make the scene leap. */
const LONGEST_STEP = 0.1;
/** In seconds: the step of a frame that follows a rest. */
const FIRST_STEP = 1 / 60;
/** In milliseconds: how long the last frame's upload stays in the readout once nothing is drawn. */
const UPLOAD_LINGERS = 1000;

const MIDDLE = [0, 0];
const CONTEXT_LOST = 'The browser took the graphics context away. Waiting for it…';

/** The canvas, camera and controls that every scene shares. It draws only when there is a change. */
export class Stage {
  /** @type {Scene | null} */
  #scene = null;
  #sceneName = '';
  /**
   * Shows the scene that was asked for while the context was lost.
   * @type {(() => void) | null}
   */
  #waiting = null;
  /** @type {number[] | null} */
  #hover = null;
  #scheduled = false;
  /** @type {number | null} of the last frame, if it asked for the next */
  #lastTime = null;
  #idleTimer = 0;
  #crosshair = Object.assign(document.createElement('div'), { id: 'crosshair', hidden: true });
  #settings = { animate: !matchMedia('(prefers-reduced-motion: reduce)').matches };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   */
  constructor(canvas, gl) {
    const redraw = () => this.redraw();
    this.canvas = canvas;
    this.gl = gl;
    this.camera = new OrbitCamera(canvas);
    this.camera.controls.addEventListener('change', redraw);
    this.gui = new GUI({ container: document.getElementById('controls') ?? undefined });
    this.gui.onChange(redraw).onFinishChange(redraw);
    if (matchMedia('(max-width: 700px), (max-height: 400px)').matches) this.gui.close();
    addEventListener('resize', redraw);
    const onTap = (/** @type {number[]} */ point) => {
      this.#guard(() => this.#scene?.tap?.(this.camera.rayThrough(point)));
      redraw();
    };
    canvas.after(this.#crosshair);
    watchKeyboard(canvas, this.camera, {
      onEnter: () => onTap(this.#hover ?? MIDDLE),
      onReset: () => this.#resetView(),
    });
    watchPointer(canvas, { onTap, onHover: (point) => this.#aimAt(point) });
    // Someone who steers by the arrows aims with the middle, wherever the mouse was left.
    addEventListener('keydown', ({ key }) => key.startsWith('Arrow') && this.#aimAt(null));
    canvas.onfocus = canvas.onblur = () => this.#aimAt(this.#hover);
    addEventListener('pagehide', () => this.#saveScene());
    canvas.addEventListener('webglcontextlost', (event) => {
      event.preventDefault();
      if (this.#scene) showNotice(CONTEXT_LOST);
    });
    canvas.addEventListener('webglcontextrestored', () => {
      if (this.#waiting) this.#waiting();
      else if (this.#scene) showNotice('');
      redraw();
    });
  }

  /**
   * @param {string} name under which its view and settings are kept
   * @param {(stage: Stage) => Scene} createScene
   */
  show(name, createScene) {
    this.#guard(() => {
      this.#saveScene();
      this.#closeScene();
      this.#waiting = this.gl.isContextLost() ? () => this.show(name, createScene) : null;
      showNotice(this.#waiting ? CONTEXT_LOST : '');
      if (this.#waiting) return;
      const scene = (this.#scene = createScene(this));
      this.#sceneName = name;
      if (scene.advance) this.gui.add(this.#settings, 'animate').name('Animate');
      this.gui.add({ reset: () => this.#resetView() }, 'reset').name('Reset the view');
      showCaption(scene.caption);
      restoreState(this, name, scene);
      const keys = `${scene.keys ?? ORBIT_KEYS}${scene.tap ? ' Enter clicks the cross.' : ''}`;
      showKeys(keys);
      this.canvas.ariaLabel = `The scene. ${keys}`;
      this.#crosshair.hidden = !scene.tap;
      this.redraw();
    });
  }

  /**
   * Shows a scene that first has something to load, and to draw with.
   * @template T
   * @param {string} name
   * @param {() => Promise<T>} load
   * @param {(stage: Stage, loaded: T) => Scene} createScene
   */
  async showWhenLoaded(name, load, createScene) {
    try {
      const loaded = await load();
      this.show(name, (stage) => createScene(stage, loaded));
    } catch (error) {
      if (!this.gl.isContextLost()) return this.#fail(error);
      showNotice(CONTEXT_LOST);
      this.#waiting = () => this.showWhenLoaded(name, load, createScene);
    }
  }

  /** Stops time, until the visitor switches Animate on. */
  pause() {
    this.#settings.animate = false;
  }

  redraw() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame((time) => {
      this.#scheduled = false;
      this.#guard(() => this.#drawFrame(time));
    });
  }

  /** @param {number} time in milliseconds */
  #drawFrame(time) {
    const scene = this.#scene;
    if (!scene || this.gl.isContextLost()) return;
    this.#fitCanvas();

    const start = performance.now();
    const elapsed = this.#lastTime === null ? FIRST_STEP : (time - this.#lastTime) / 1000;
    const seconds = Math.min(elapsed, LONGEST_STEP);
    const advance = this.#settings.animate && scene.advance;
    if (advance) advance.call(scene, seconds);
    const goesOn = scene.step?.(seconds) || advance;
    this.#lastTime = goesOn ? time : null;
    if (goesOn) this.redraw();
    this.camera.update(this.canvas.width / this.canvas.height);
    const aim = this.#hover ?? (this.canvas.matches(':focus-visible') ? MIDDLE : null);
    const figures = scene.draw(aim && this.camera.rayThrough(aim));
    const readout = {
      Instances: figures.instances,
      'Draw calls': figures.drawCalls,
      ...(figures.uploadedBytes !== undefined && { Uploaded: formatBytes(figures.uploadedBytes) }),
      'CPU time': formatTimeSince(start),
      ...figures.more,
    };
    showReadout(readout);
    clearTimeout(this.#idleTimer);
    if (figures.uploadedBytes) {
      const atRest = { ...readout, Uploaded: formatBytes(0) };
      this.#idleTimer = setTimeout(() => showReadout(atRest), UPLOAD_LINGERS);
    }
  }

  /**
   * The cross, what a scene highlights and what Enter taps are all at this one point.
   * @param {number[] | null} point null for the middle
   */
  #aimAt(point) {
    const [x, y] = (this.#hover = point) ?? MIDDLE;
    this.#crosshair.style.translate = `${50 * x}vw ${-50 * y}dvh`;
    if (this.#scene?.showsHover) this.redraw();
  }

  #resetView() {
    if (this.#scene?.resetView) this.#scene.resetView();
    else this.camera.reset();
    this.redraw();
  }

  #saveScene() {
    if (this.#scene) saveState(this, this.#sceneName, this.#scene);
  }

  #fitCanvas() {
    const { canvas, gl } = this;
    const density = Math.min(devicePixelRatio, 2);
    const width = Math.max(1, Math.round(canvas.clientWidth * density));
    const height = Math.max(1, Math.round(canvas.clientHeight * density));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);
  }

  #closeScene() {
    const scene = this.#scene;
    this.#scene = null;
    for (const controller of [...this.gui.controllers]) controller.destroy();
    clearTimeout(this.#idleTimer);
    showReadout({});
    this.#crosshair.hidden = true;
    scene?.dispose();
  }

  /** @param {() => void} action */
  #guard(action) {
    try {
      action();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    console.error(error);
    showNotice(`The demo could not run. ${error}`);
    this.#closeScene();
  }
}

export function openStage() {
  const gl = openContext();
  return gl && new Stage(/** @type {HTMLCanvasElement} */ (gl.canvas), gl);
}
