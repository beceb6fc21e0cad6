/** Drives the demo as a visitor would, and reads back what it shows. */
import { pathToFileURL } from 'node:url';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { launchChromium, ROOT } from '../support/browser.js';

export const FROM_DISK = pathToFileURL(`${ROOT}demo/`).href;
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
const PATIENCE = 60_000;

class DemoPage {
  problems = [];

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
    return Number((await this.text(label)).replaceAll(',', ''));
  }

  async uploadedBytes() {
    const [value, unit] = (await this.text('Uploaded')).split(/\s/);
    return Number(value) * { B: 1, kB: 1e3, MB: 1e6 }[unit];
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
      const copy = new OffscreenCanvas(160, 120).getContext('2d');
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
 */
export function demoSuite(name) {
  const test = suite(name);
  let browser;
  const opened = [];
  test.before(async (context) => {
    browser = await launchChromium();
    context.open = async (options = {}) => {
      const usual = { viewport: { width: 960, height: 440 }, reducedMotion: 'reduce' };
      opened.push(new DemoPage(await browser.newPage({ ...usual, ...options })));
      return opened.at(-1);
    };
  });
  test.after(() => browser.close());

  const add = (title, body) =>
    test(title, async (context) => {
      try {
        await body(context);
        assert.equal(
          opened.flatMap(({ problems }) => problems),
          [],
        );
      } finally {
        for (const { page } of opened.splice(0)) await page.close();
      }
    });
  return Object.assign(add, { run: test.run });
}

/** Hard edges between neighbours, which an empty sky or a cleared canvas does not have. */
export function countEdges(pixels) {
  const red = (pixel) => pixel & 255;
  return pixels.filter((pixel, i) => i % 160 && Math.abs(red(pixel) - red(pixels[i - 1])) > 24)
    .length;
}
