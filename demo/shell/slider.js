import { Controller } from 'lil-gui';

/** @import GUI from 'lil-gui' */

const [STEPS, FEWEST] = [400, 100];

/** Whole numbers. Each step of its slider is the same ratio, and its box takes any that is typed. */
export class Slider extends Controller {
  #range = Object.assign(document.createElement('input'), { type: 'range', max: STEPS });
  #text = Object.assign(document.createElement('input'), { type: 'text', inputMode: 'numeric' });
  #least;
  #ratio;

  /**
   * @param {GUI} gui
   * @param {object} object
   * @param {string} property
   * @param {{label: string, least: number, most: number}} options
   */
  constructor(gui, object, property, { label, least, most }) {
    super(gui, object, property, 'slider');
    this.#least = least;
    this.#ratio = most / least;
    this.name(label).$widget.append(this.#range, this.#text);
    this.#range.ariaLabel = this.#text.ariaLabel = label;
    const slidTo = () =>
      Number((least * this.#ratio ** (this.#range.valueAsNumber / STEPS)).toPrecision(3));
    this.#range.oninput = () => this.setValue(slidTo());
    this.#range.onchange = () => this.load(slidTo());
    this.#text.onchange = () => {
      const typed = Math.round(parseFloat(this.#text.value.replace(/[,\s_]/g, '')));
      if (Number.isFinite(typed)) this.load(Math.min(Math.max(typed, least), most));
      this.updateDisplay();
    };
    this.updateDisplay();
  }

  updateDisplay() {
    const value = Number(this.getValue());
    this.#text.value = this.#range.ariaValueText = value.toLocaleString('en');
    this.#range.valueAsNumber = (STEPS * Math.log(value / this.#least)) / Math.log(this.#ratio);
    return this;
  }
}

/**
 * For a number of instances, which `?count=` in the address presets.
 * @param {GUI} gui
 * @param {{label: string, usual: number, most: number}} options
 */
export function addCountControl(gui, { label, usual, most }) {
  const asked = Math.round(Number(new URLSearchParams(location.search).get('count'))) || usual;
  return new Slider(gui, { count: Math.min(Math.max(asked, FEWEST), most) }, 'count', {
    label,
    least: FEWEST,
    most,
  });
}
