import { bisectCenter } from 'd3-array';
import { Controller } from 'lil-gui';
import { askedCount, parseCount } from './parse-count.js';

/** @import GUI from 'lil-gui' */

const [STEPS, FEWEST] = [400, 100];

/**
 * Round numbers, each about the same ratio above the last. No two are equal, so every step moves.
 * @param {number} least
 * @param {number} most
 */
function stopsBetween(least, most) {
  const stops = Array.from({ length: STEPS + 1 }, (_, step) =>
    Math.round(Number((least * (most / least) ** (step / STEPS)).toPrecision(3))),
  );
  return [...new Set(stops)];
}

/** Whole numbers. Each step of its slider is the same ratio, and its box takes any that is typed. */
export class Slider extends Controller {
  #range = Object.assign(document.createElement('input'), { type: 'range' });
  #text = Object.assign(document.createElement('input'), { type: 'text', inputMode: 'numeric' });
  #stops;

  /**
   * @param {GUI} gui
   * @param {object} object
   * @param {string} property
   * @param {{label: string, least: number, most: number}} options
   */
  constructor(gui, object, property, { label, least, most }) {
    super(gui, object, property, 'slider');
    this.#stops = stopsBetween(least, most);
    this.#range.max = String(this.#stops.length - 1);
    this.name(label).$widget.append(this.#text, this.#range);
    this.#range.ariaLabel = this.#text.ariaLabel = label;
    const slidTo = () => this.#stops[this.#range.valueAsNumber];
    this.#range.oninput = () => this.setValue(slidTo());
    this.#range.onchange = () => this.load(slidTo());
    this.#text.onchange = () => {
      const typed = parseCount(this.#text.value);
      if (Number.isFinite(typed)) this.load(Math.min(Math.max(typed, least), most));
      this.updateDisplay();
    };
    this.updateDisplay();
  }

  updateDisplay() {
    const value = Number(this.getValue());
    this.#text.value = this.#range.ariaValueText = value.toLocaleString('en');
    this.#range.valueAsNumber = bisectCenter(this.#stops, value);
    return this;
  }
}

/**
 * For a number of instances, which `?count=` in the address presets.
 * @param {GUI} gui
 * @param {{label: string, usual: number, most: number}} options
 */
export function addCountControl(gui, { label, usual, most }) {
  const asked = askedCount() || usual;
  return new Slider(gui, { count: Math.min(Math.max(asked, FEWEST), most) }, 'count', {
    label,
    least: FEWEST,
    most,
  });
}
