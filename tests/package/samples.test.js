/**
 * Runs every JavaScript and C sample in the README and docs against the installed package.
 * Each must draw something or print something. A line that prints has its output in a comment.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launchChromium, ROOT, serve } from '../support/browser.js';
import { projectWithPackage } from '../support/installed.js';

const project = projectWithPackage();
for (const name of ['three', 'gl-matrix']) project.link(name);

const imports = {
  'instancing-wasm': '/node_modules/instancing-wasm/web/index.js',
  'instancing-wasm/three': '/node_modules/instancing-wasm/web/three.js',
  three: '/node_modules/three/build/three.module.js',
  'gl-matrix': '/node_modules/gl-matrix/esm/index.js',
};

let browser;
test.before(async () => (browser = await launchChromium()));
test.after(() => browser.close());

/** Keeps each context's picture, so that it can be read after the frame. */
function keepPictures() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    return (window.usedGl = getContext.call(this, type, {
      ...options,
      preserveDrawingBuffer: true,
    }));
  };
}

async function colorsDrawn() {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const gl = window.usedGl;
  if (!gl) return null;
  const { width, height } = gl.canvas;
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return gl.getError() ? 0 : new Set(new Uint32Array(pixels.buffer)).size;
}

async function runInPage(code) {
  const html = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>
    <canvas></canvas><script type="module">${code}</script>`;
  const server = await serve(project.folder, { '/': html });
  const page = await browser.newPage();
  const printed = [];
  page.on('console', (message) => message.type() !== 'warning' && printed.push(message.text()));
  page.on('pageerror', (error) => printed.push(error.stack));
  try {
    await page.addInitScript(keepPictures);
    await page.goto(server.url);
    return { printed, colors: await page.evaluate(colorsDrawn) };
  } finally {
    await page.close();
    server.close();
  }
}

/** The command is the one that the C page gives, and must be found there. */
function runC(code, page) {
  const command = page.match(/^emcc .*$/m)[0].replace('emcc', process.env.EMCC || 'emcc');
  project.write('main.c', code);
  project.write('package.json', '{}');
  project.run('sh', '-c', `NODE_PATH=/usr/share/nodejs ${command}`);
  return { printed: project.run('node', 'main.js').trim().split('\n'), colors: null };
}

for (const path of ['README.md', ...readdirSync(`${ROOT}docs`).map((name) => `docs/${name}`)]) {
  if (!path.endsWith('.md')) continue;
  const page = readFileSync(`${ROOT}${path}`, 'utf8');
  [...page.matchAll(/^```(\w*)\n(.*?)^```$/gms)].forEach(([, language, code], k) => {
    if (language === 'sh' || language === 'text') return;
    test(`${path}, sample ${k + 1}`, async () => {
      assert.ok(['js', 'c'].includes(language), `no way to run "${language}"`);
      const expected = Array.from(
        code.matchAll(/(?:console\.log|printf)\(.*; \/\/ (.*)$/gm),
        ([, text]) => text,
      );
      const { printed, colors } = language === 'c' ? runC(code, page) : await runInPage(code);
      assert.equal(printed, expected);
      assert.ok(colors === null ? expected.length > 0 : colors > 1, 'it shows nothing');
    });
  });
}

test.run();
