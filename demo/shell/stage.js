import GUI from 'lil-gui';
import { watchKeyboard } from './keyboard.js';
import { restoreState, saveState } from './saved-state.js';
import { OrbitCamera } from './orbit-camera.js';
import {
  formatBytes,
  formatTimeSince,
  openContext,
  showCaption,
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
 * @property {(hover: Ray | null) => Figures} draw
 * @property {(ray: Ray) => void} [tap]
 * @property {() => void} dispose
 */

/** In seconds, so that a stall or a hidden tab does not make the scene leap. */
const LONGEST_STEP = 0.1;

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
  #lastTime = 0;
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
    watchKeyboard(canvas, this.camera, onTap);
    watchPointer(canvas, {
      onTap,
      onHover: (point) => {
        this.#hover = point;
        if (this.#scene?.tap) redraw();
      },
    });
    addEventListener('pagehide', () => this.#scene && saveState(this, this.#sceneName));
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
      if (this.#scene) saveState(this, this.#sceneName);
      this.#closeScene();
      this.#waiting = this.gl.isContextLost() ? () => this.show(name, createScene) : null;
      showNotice(this.#waiting ? CONTEXT_LOST : '');
      if (this.#waiting) return;
      this.#scene = createScene(this);
      this.#sceneName = name;
      if (this.#scene.advance) this.gui.add(this.#settings, 'animate').name('Animate');
      restoreState(this, name);
      showCaption(this.#scene.caption);
      this.redraw();
    });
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
    if (scene.advance && this.#settings.animate) {
      scene.advance(Math.min((time - this.#lastTime) / 1000, LONGEST_STEP));
      this.redraw();
    }
    this.#lastTime = time;
    this.camera.update(this.canvas.width / this.canvas.height);
    const figures = scene.draw(this.#hover && this.camera.rayThrough(this.#hover));
    showReadout({
      Instances: figures.instances,
      'Draw calls': figures.drawCalls,
      ...(figures.uploadedBytes !== undefined && { Uploaded: formatBytes(figures.uploadedBytes) }),
      'CPU time': formatTimeSince(start),
      ...figures.more,
    });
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
    showReadout({});
    scene?.dispose();
  }

  /** @param {() => void} action */
  #guard(action) {
    try {
      action();
    } catch (error) {
      console.error(error);
      showNotice(`The demo could not run. ${error}`);
      this.#closeScene();
    }
  }
}

export function openStage() {
  const gl = openContext();
  return gl && new Stage(/** @type {HTMLCanvasElement} */ (gl.canvas), gl);
}
