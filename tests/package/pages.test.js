import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launchChromium, serve } from '../support/browser.js';
import { projectWithPackage, tool } from '../support/installed.js';

const RED = '255,0,0,255';
const project = projectWithPackage();
const PACKAGE = '/node_modules/instancing-wasm/web/index.js';

/** Draws a red cube, and hands the middle pixel, or the error, to `report`. */
const drawing = (from, canvas, report) => `
  import { InstanceBuffer, Material, Mesh, Renderer } from '${from}';
  try {
    const gl = ${canvas}.getContext('webgl2');
    const buffer = new InstanceBuffer();
    buffer.addInstance(0, 0, 0, 1, 1, 1, 1, 0, 0);
    new Renderer(gl).drawMeshInstanced(Mesh.cube(), buffer, new Material({ lit: false }));
    const pixel = new Uint8Array(4);
    gl.readPixels(150, 75, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    ${report}(pixel.join());
  } catch (error) {
    ${report}(error.message);
  }`;
const inDocument = (from) => drawing(from, `document.createElement('canvas')`, 'console.info');
const pageOf = (script, type = 'module') =>
  `<!doctype html><script type="${type}" src="${script}"></script>`;

let browser;
test.before(async () => (browser = await launchChromium()));
test.after(() => browser.close());

async function reportOf(url) {
  const page = await browser.newPage();
  const [message] = await Promise.all([
    page.waitForEvent('console', (each) => each.type() === 'info'),
    page.goto(url),
  ]);
  return message.text();
}

async function served(folder, files, headers) {
  const server = await serve(folder, files, headers);
  return reportOf(server.url).finally(server.close);
}

test('through Vite', async () => {
  project.write('main.js', inDocument('instancing-wasm'));
  project.write('index.html', pageOf('/main.js'));
  project.run(tool('vite'), 'build');
  assert.is(await served(`${project.folder}/dist`), RED);
});

test('through esbuild, as a classic script opened from disk', async () => {
  project.write('main.js', inDocument('instancing-wasm'));
  project.write('disk.html', pageOf('bundle.js', 'text/javascript'));
  project.run(
    tool('esbuild'),
    'main.js',
    '--bundle',
    '--minify',
    '--format=iife',
    '--outfile=bundle.js',
  );
  assert.is(await reportOf(`file://${project.folder}/disk.html`), RED);
});

test('in a worker, with an OffscreenCanvas', async () => {
  const files = {
    '/': pageOf('/start.js'),
    '/start.js': `new Worker('/worker.js', { type: 'module' }).onmessage = ({ data }) => console.info(data);`,
    '/worker.js': drawing(PACKAGE, 'new OffscreenCanvas(300, 150)', 'postMessage'),
  };
  assert.is(await served(project.folder, files), RED);
});

test('under a Content Security Policy it works with wasm-unsafe-eval, and asks for it otherwise', async () => {
  const files = { '/': pageOf('/start.js'), '/start.js': inDocument(PACKAGE) };
  const under = (sources) =>
    served(project.folder, files, {
      'content-security-policy': `default-src 'none'; script-src ${sources}`,
    });
  assert.is(await under(`'self' 'wasm-unsafe-eval'`), RED);
  assert.match(await under(`'self'`), /Content Security Policy, add 'wasm-unsafe-eval'/);
});

test.run();
