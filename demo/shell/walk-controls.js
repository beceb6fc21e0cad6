/** @import { Stage } from './stage.js' */

/** @typedef {'forward' | 'back' | 'left' | 'right' | 'jump' | 'turnLeft' | 'turnRight' | 'lookUp' | 'lookDown'} Action */

export const WALK_KEYS =
  'W, A, S and D walk, Space jumps, the arrows look around, and Home goes back to the start.';

/**
 * By the key's place on the keyboard, whatever letter it has.
 * @type {Record<string, Action>}
 */
const KEYS = {
  KeyW: 'forward',
  KeyS: 'back',
  KeyA: 'left',
  KeyD: 'right',
  Space: 'jump',
  ArrowLeft: 'turnLeft',
  ArrowRight: 'turnRight',
  ArrowUp: 'lookUp',
  ArrowDown: 'lookDown',
};

/**
 * By the kind of key: the controls that keep it for themselves, if the visitor came to them by Tab.
 * After a click, only a text box keeps its keys.
 * @type {Record<string, string>}
 */
const CONTROLS_THAT_NEED = {
  Key: '[type=text]',
  Arrow: 'input, select',
  Space: 'input, select, button, summary',
};

/** @type {[Action, string, string][]} each with its name and its face */
const BUTTONS = [
  ['forward', 'Walk forward', '▲'],
  ['back', 'Walk back', '▼'],
  ['left', 'Step left', '◀\ufe0e'],
  ['right', 'Step right', '▶\ufe0e'],
  ['jump', 'Jump', 'Jump'],
];

/** In radians: for a second of holding an arrow, and for a CSS pixel of dragging. */
const [TURN_BY_KEY, TURN_BY_DRAG] = [2, 0.006];

/** Walking by keys or by buttons on the screen, and looking around by arrows or by a drag. */
export class WalkControls {
  #pad = Object.assign(document.createElement('div'), { id: 'pad' });
  #listening = new AbortController();
  /** @type {Set<Action>} */
  #held = new Set();
  /** @type {Set<Action>} since the last reading, so that a press between two frames counts */
  #pressed = new Set();
  #dragged = { x: 0, y: 0 };
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#watchKeys();
    this.#watchDrags();
    this.#pad.append(...BUTTONS.map((each) => this.#createButton(...each)));
    document.getElementById('insets')?.append(this.#pad);
  }

  /** False while a page of text has the screen, and the keys. */
  get isShown() {
    return this.#pad.offsetParent !== null;
  }

  /** @param {Action} action */
  #press(action) {
    this.#held.add(action);
    this.#pressed.add(action);
    this.#stage.redraw();
  }

  #watchKeys() {
    // While capturing, because the panel of controls stops the events that reach it.
    const options = { capture: true, signal: this.#listening.signal };
    let hasTabbed = false;
    addEventListener('pointerdown', () => (hasTabbed = false), options);
    /** @param {KeyboardEvent} event */
    const onKeyDown = (event) => {
      hasTabbed ||= event.key === 'Tab';
      if (!this.isShown || !(event.code in KEYS) || event.ctrlKey || event.metaKey || event.altKey)
        return;
      const kind = hasTabbed ? event.code.replace(/^(Key|Arrow).*/, '$1') : 'Key';
      if (event.target instanceof Element && event.target.matches(CONTROLS_THAT_NEED[kind])) return;
      event.preventDefault();
      // With the focus, the canvas shows its cross and takes Enter.
      this.#stage.canvas.focus();
      this.#press(KEYS[event.code]);
    };
    addEventListener('keydown', onKeyDown, options);
    addEventListener('keyup', ({ code }) => this.#held.delete(KEYS[code]), options);
    addEventListener('blur', () => this.#held.clear(), { signal: options.signal });
  }

  #watchDrags() {
    const { canvas } = this.#stage;
    const options = { signal: this.#listening.signal };
    /** @type {PointerEvent | undefined} */
    let last;
    /** @param {PointerEvent} event */
    const onDown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      last = event;
    };
    /** @param {PointerEvent} event */
    const onMove = (event) => {
      if (event.pointerId !== last?.pointerId || !event.buttons) return;
      this.#dragged.x += event.x - last.x;
      this.#dragged.y += event.y - last.y;
      last = event;
      this.#stage.redraw();
    };
    canvas.addEventListener('pointerdown', onDown, options);
    canvas.addEventListener('pointermove', onMove, options);
    canvas.addEventListener('lostpointercapture', () => (last = undefined), options);
  }

  /**
   * @param {Action} action
   * @param {string} ariaLabel
   * @param {string} textContent
   */
  #createButton(action, ariaLabel, textContent) {
    // The keyboard has its own keys for these.
    const button = Object.assign(document.createElement('button'), {
      ariaLabel,
      textContent,
      tabIndex: -1,
    });
    button.style.gridArea = action;
    button.onpointerdown = () => this.#press(action);
    button.onpointerup = button.onpointerleave = () => this.#held.delete(action);
    // Otherwise it would take the focus from the canvas, and a long touch would open a menu.
    for (const type of ['mousedown', 'contextmenu'])
      button.addEventListener(type, (event) => event.preventDefault());
    return button;
  }

  /**
   * What the visitor has asked for since the last reading. Turns are in radians.
   * @param {number} seconds since then
   */
  read(seconds) {
    const active = new Set([...this.#held, ...this.#pressed]);
    const { x, y } = this.#dragged;
    this.#pressed.clear();
    this.#dragged = { x: 0, y: 0 };
    /** @type {(plus: Action, minus: Action) => number} */
    const axis = (plus, minus) => Number(active.has(plus)) - Number(active.has(minus));
    return {
      isHeld: this.#held.size > 0,
      forward: axis('forward', 'back'),
      right: axis('right', 'left'),
      jump: active.has('jump'),
      turnLeft: axis('turnLeft', 'turnRight') * TURN_BY_KEY * seconds - x * TURN_BY_DRAG,
      turnUp: axis('lookUp', 'lookDown') * TURN_BY_KEY * seconds - y * TURN_BY_DRAG,
    };
  }

  dispose() {
    this.#listening.abort();
    this.#pad.remove();
  }
}
