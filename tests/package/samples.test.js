/**
 * Runs every JavaScript, TypeScript and C sample in the README and docs against the installed package.
 * Each must draw something or print something. A line that prints has its output in a comment.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launchChromium, ROOT, serve, WITH_WEBGPU } from '../support/browser.js';
import { IMPORT_MAP, projectWithPackage } from '../support/installed.js';
import { bundle, FOR_BUNDLER, typeErrors } from '../support/typescript.js';

const project = projectWithPackage();
for (const name of ['three', 'three-mesh-bvh', 'gl-matrix', '@babylonjs/core']) project.link(name);
for (const name of ['react', 'react-dom', '@react-three/fiber', '@types/react', '@types/three'])
  project.link(name);

const imports = {
  ...IMPORT_MAP,
  'three/addons/': '/node_modules/three/examples/jsm/',
  'three-mesh-bvh': '/node_modules/three-mesh-bvh/build/index.module.js',
  '@babylonjs/core/': '/node_modules/@babylonjs/core/',
  'gl-matrix': '/node_modules/gl-matrix/esm/index.js',
};

const [RED, GREEN, BLUE, BLACK] = ['255,0,0', '0,255,0', '0,0,255', '0,0,0'];

/** For some pages, the colours at seven even steps along the middle of the canvas. */
const ACROSS = {
  'docs/raw-webgpu.md': [RED, BLACK, BLUE, BLACK, GREEN, BLACK, RED],
  'docs/babylon.md': [BLACK, RED, BLACK, GREEN, BLACK, BLUE, BLACK],
};

let browser;
test.before(async () => (browser = await launchChromium(WITH_WEBGPU)));
test.after(() => browser.close());

/** Keeps each context's picture, so that it can be read after the frame. */
function keepPictures() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, options) {
    const context = getContext.call(this, type, { ...options, preserveDrawingBuffer: true });
    if (this.isConnected) window.usedContext = context;
    return context;
  };
}

/** How many colours there are, and those along the middle. */
async function pictureDrawn() {
  await window.finished;
  for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  const context = window.usedContext;
  if (!context) return { colors: null };
  const { width, height } = context.canvas;
  const copy = new OffscreenCanvas(width, height).getContext('2d');
  copy.drawImage(context.canvas, 0, 0);
  const colorAt = (_, k) =>
    copy
      .getImageData(((k + 0.5) * width) / 7, height / 2, 1, 1)
      .data.slice(0, 3)
      .join();
  return {
    colors: context.getError?.()
      ? 0
      : new Set(new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer)).size,
    across: Array.from({ length: 7 }, colorAt),
  };
}

async function runInPage(code, drawsLater = false) {
  const html = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>
    <canvas></canvas><script>window.finished = import('/sample.js');</script>`;
  const server = await serve(project.folder, { '/': html, '/sample.js': code });
  const page = await browser.newPage();
  const printed = [];
  page.on(
    'console',
    (message) =>
      message.type() !== 'warning' &&
      !message.text().startsWith('BJS - ') &&
      printed.push(message.text()),
  );
  page.on('pageerror', (error) => printed.push(error.stack));
  try {
    await page.addInitScript(keepPictures);
    await page.goto(server.url);
    if (drawsLater)
      await page.waitForFunction(() =>
        window.usedContext?.getParameter(window.usedContext.CURRENT_PROGRAM),
      );
    return { printed, ...(await page.evaluate(pictureDrawn)) };
  } finally {
    await page.close();
    server.close();
  }
}

const typedFiles = [];

/** React makes its canvas, and draws, some time after the script has run. */
function runTyped(file) {
  bundle(project, file, '--minify');
  return runInPage(readFileSync(`${project.folder}/app.js`, 'utf8'), file.endsWith('.tsx'));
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
  // The samples on saving levels import each other, and have a suite of their own.
  if (!path.endsWith('.md') || path.endsWith('saving-levels.md')) continue;
  const page = readFileSync(`${ROOT}${path}`, 'utf8');
  [...page.matchAll(/^```(\w*)\n(.*?)^```$/gms)].forEach(([, language, code], k) => {
    if (language === 'sh' || language === 'text') return;
    const file = `${path}.${k + 1}.${language}`;
    if (language.startsWith('ts')) {
      project.write(file, code);
      typedFiles.push(file);
    }
    const run = {
      js: () => runInPage(code),
      ts: () => runTyped(file),
      tsx: () => runTyped(file),
      c: () => runC(code, page),
    }[language];
    test(`${path}, sample ${k + 1}`, async () => {
      assert.ok(run, `no way to run "${language}"`);
      const expected = Array.from(
        code.matchAll(/(?:console\.log|printf)\(.*; \/\/ (.*)$/gm),
        ([, text]) => text,
      );
      const { printed, colors, across } = await run();
      assert.equal(printed, expected);
      assert.ok(colors === null ? expected.length > 0 : colors > 1, 'it shows nothing');
      if (path in ACROSS) assert.equal(across, ACROSS[path]);
    });
  });
}

test('the TypeScript samples compile strictly', () => {
  assert.is(typeErrors(project, FOR_BUNDLER, typedFiles), '');
});

test.run();
