/** Drives the demo as a visitor would, and reads back what it shows. */
import { pathToFileURL } from 'node:url';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { launchChromium, ROOT } from '../support/browser.js';

export const FROM_DISK = pathToFileURL(`${ROOT}demo/`).href;
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const SMALL = { viewport: { width: 480, height: 420 } };
const PATIENCE = 60_000;
/** Pixels are most of what rendering in software costs, so there is one for every four of the page's. */
const USUAL = {
  viewport: { width: 960, height: 440 },
  deviceScaleFactor: 0.5,
  reducedMotion: 'reduce',
};

/** Runs before the page's own script. */
function prepare() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    return getContext.call(this, type, { ...options, antialias: false });
  };
  // All that the readout has shown, by label, since a busy machine may ask too late for a passing figure.
  window.shown = {};
  new MutationObserver((changes) => {
    for (const { firstChild, lastChild } of changes.flatMap(({ addedNodes }) => [...addedNodes]))
      if (firstChild?.nodeName === 'DT')
        (window.shown[firstChild.textContent] ??= []).push(lastChild.textContent);
  }).observe(document, { childList: true, subtree: true });
}

/** A million instances take minutes in software. GL still checks each draw, but shades one triangle. */
function shortenDraws() {
  const gl = document.querySelector('canvas').getContext('webgl2');
  for (const [name, vertices, instances] of [
    ['drawArrays', 2],
    ['drawElements', 1],
    ['drawArraysInstanced', 2, 3],
    ['drawElementsInstanced', 1, 4],
  ]) {
    const draw = gl[name];
    gl[name] = (...args) => {
      args[vertices] = Math.min(args[vertices], 3);
      if (instances) args[instances] = Math.min(args[instances], 1);
      draw.apply(gl, args);
    };
  }
  const extension = gl.getExtension('WEBGL_multi_draw');
  const draw = extension.multiDrawElementsInstancedWEBGL.bind(extension);
  const [three, one] = [Int32Array.of(3), Int32Array.of(1)];
  extension.multiDrawElementsInstancedWEBGL = (mode, _counts, _at, type, offsets, offsetsAt) =>
    draw(mode, three, 0, type, offsets, offsetsAt, one, 0, 1);
}

class DemoPage {
  problems = [];
  #session;

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on('pageerror', (error) => this.problems.push(error.message));
    page.on('console', (message) => {
      // GL errors arrive as warnings.
      const text = message.text();
      if (message.type() === 'error' || /INVALID_/.test(text)) this.problems.push(text);
    });
  }

  async visit(address, base = FROM_DISK) {
    await this.page.goto(base + address);
    await this.page.waitForSelector('#readout dd');
  }

  /** Follows a link of the navigation. */
  async goTo(name) {
    const link = this.page.locator(`nav a:text-is("${name}")`);
    if (!(await link.isVisible())) await this.page.click('nav summary');
    await link.click();
    await this.page.waitForFunction((title) => document.title.startsWith(title), name);
  }

  async shortenDraws() {
    await this.page.evaluate(shortenDraws);
  }

  /** Opens or closes the panel of controls, which starts closed on a phone. */
  async showControls(open = true) {
    if ((await this.page.isVisible('.lil-closed')) === open) await this.press('Controls');
    await this.page.waitForSelector('.lil-root:not(.lil-transition)');
  }

  /** Presses a key on the canvas many times, with no frame in between. */
  async repeatKey(key, times, shiftKey = false) {
    await this.page.evaluate(
      ([init, count]) => {
        while (count--)
          document.querySelector('canvas').dispatchEvent(new KeyboardEvent('keydown', init));
      },
      [{ key, shiftKey }, times],
    );
  }

  /** Puts fingers down, or moves them; with none, lifts them all. */
  async touch(type, ...points) {
    this.#session ??= await this.page.context().newCDPSession(this.page);
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    await this.#session.send('Input.dispatchTouchEvent', { type, touchPoints });
  }

  /** Each finger comes down in turn, and then all move. */
  async swipe(from, to) {
    for (let k = 1; k <= from.length; k++) await this.touch('touchStart', ...from.slice(0, k));
    await this.touch('touchMove', ...to);
    await this.touch('touchEnd');
  }

  /** Waits for the frame that the last input asked for. */
  async settle() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async press(name) {
    await this.page.getByRole('button', { name }).click();
  }

  async enter(label, value) {
    await this.box(label).fill(String(value));
    await this.box(label).blur();
  }

  box(name) {
    return this.page.getByRole('textbox', { name });
  }

  async drag(from, to, button = 'left') {
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...to);
    await this.page.mouse.up({ button });
  }

  #entry(label) {
    return this.page.locator(`#readout dt:text-is("${label}") + dd`);
  }

  async text(label) {
    await this.settle();
    return this.#entry(label).innerText();
  }

  async figure(label) {
    return Number((await this.text(label)).replaceAll(',', '').replace(' M', 'e6'));
  }

  /** The most bytes that a frame has uploaded since this was last asked. */
  async uploadedBytes() {
    await this.settle();
    const shown = await this.page.evaluate(() => window.shown.Uploaded.splice(0));
    assert.ok(shown.length, 'no frame was drawn');
    const UNITS = { B: 1, kB: 1e3, MB: 1e6 };
    return Math.max(...shown.map((text) => parseFloat(text) * UNITS[text.split(' ')[1]]));
  }

  async waitForFigure(label, value) {
    await this.#entry(label)
      .and(this.page.getByText(value.toLocaleString('en'), { exact: true }))
      .waitFor();
  }

  /** A small copy of the canvas, as RGBA integers. */
  async pixels() {
    // As text, since Playwright takes long over a long array.
    const text = await this.page.evaluate(async () => {
      // The canvas can be read only in the frame that drew it, and a resize asks for one.
      dispatchEvent(new Event('resize'));
      await new Promise(requestAnimationFrame);
      const source = document.querySelector('canvas');
      const copy = new OffscreenCanvas(160, 120).getContext('2d', { willReadFrequently: true });
      copy.drawImage(source, 0, 0, 160, 120);
      return new Uint32Array(copy.getImageData(0, 0, 160, 120).data.buffer).join();
    });
    return text.split(',').map(Number);
  }
}

/** The share of pixels that differ, from 0 to 1. */
export function difference(before, after) {
  return before.filter((pixel, i) => pixel !== after[i]).length / before.length;
}

/**
 * A suite whose tests get `open(options)`, and fail on any page, console or GL error. Pages ask for
 * reduced motion unless told otherwise, so that the demo starts paused and its pictures repeat.
 * @param {object} [shared] for tests that continue on one page, which they get as `demo`: its `address`
 *   and options
 */
export function demoSuite(name, shared) {
  const test = suite(name);
  let browser;
  const opened = [];
  /** With `beside`, it is another tab of that page's browser. */
  async function open({ beside, ...options } = {}) {
    const context = beside?.page.context() ?? (await browser.newContext({ ...USUAL, ...options }));
    if (!beside) await context.addInitScript(prepare);
    opened.push(new DemoPage(await context.newPage()));
    return opened.at(-1);
  }
  test.before(async () => (browser = await launchChromium()));
  test.after(() => browser.close());

  let demo;
  const add = (title, body) =>
    test(title, async () => {
      try {
        if (shared && !demo) await (demo = await open(shared.options)).visit(shared.address);
        await body({ open, demo });
        assert.equal(
          opened.flatMap(({ problems }) => problems.splice(0)),
          [],
        );
      } finally {
        for (const { page } of opened.splice(demo ? 1 : 0)) await page.context().close();
      }
    });
  return Object.assign(add, { run: test.run });
}

/** Waits for a gesture to show, since wheel and touch events may reach the page some frames late. */
export async function expectViewToChange(demo, gesture) {
  const before = await demo.pixels();
  assert.is(difference(before, await demo.pixels()), 0, 'the view moved by itself');
  await gesture();
  for (let frames = 0; difference(before, await demo.pixels()) < 0.1; frames++) {
    assert.ok(frames < 30, 'the view stayed');
  }
}

/** How many pixels pass a test of their red, green and blue. */
export const countPixels = (pixels, test) =>
  pixels.filter((pixel) => test(pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255)).length;

/** Hard edges between neighbours, which an empty sky or a cleared canvas does not have. */
export function countEdges(pixels) {
  const red = (pixel) => pixel & 255;
  return pixels.filter((pixel, i) => i % 160 && Math.abs(red(pixel) - red(pixels[i - 1])) > 24)
    .length;
}
