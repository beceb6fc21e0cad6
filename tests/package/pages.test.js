import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launchChromium, serve } from '../support/browser.js';
import {
  IMPORT_MAP,
  projectWithGitPackage,
  projectWithPackage,
  tool,
} from '../support/installed.js';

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

/** Uses every entry, and reports the pixel of `inDocument` and then that of a simplified ball under each renderer. */
const EVERY_ENTRY = `
  import * as THREE from 'three';
  import { WebGPURenderer } from 'three/webgpu';
  import * as webgl from 'instancing-wasm/three';
  import * as webglLevels from 'instancing-wasm/three/levels';
  import * as webgpu from 'instancing-wasm/three/webgpu';
  import * as webgpuLevels from 'instancing-wasm/three/webgpu/levels';
  const pixels = [];
  ${drawing('instancing-wasm', `document.createElement('canvas')`, 'pixels.push')}
  const ball = new THREE.Mesh(new THREE.SphereGeometry(), new THREE.MeshBasicMaterial({ color: 'red' }));
  const instances = new InstanceBuffer();
  instances.addInstance(0, 0, -5);
  for (const [adapter, levels, renderer] of [
    [webgl, webglLevels, new THREE.WebGLRenderer()],
    [webgpu, webgpuLevels, await new WebGPURenderer({ forceWebGL: true }).init()],
  ]) {
    const built = await levels.buildLevels(ball, { impostor: false });
    const model = new adapter.InstanceBufferModel(instances, built.levels[1]);
    renderer.render(new THREE.Scene().add(model), new THREE.PerspectiveCamera());
    const copy = new OffscreenCanvas(300, 150).getContext('2d');
    copy.drawImage(renderer.domElement, 0, 0);
    pixels.push(copy.getImageData(150, 75, 1, 1).data.join());
  }
  console.info(pixels.join(' '));`;

for (const [from, installed] of Object.entries({
  'a tarball': project,
  'a git URL': projectWithGitPackage(),
})) {
  test(`every entry works when installed from ${from}, through Vite and through an import map`, async () => {
    installed.link('three');
    installed.write('main.js', EVERY_ENTRY);
    installed.write('index.html', pageOf('/main.js'));
    installed.run(tool('vite'), 'build');
    const mapped = `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORT_MAP })}</script>${pageOf('/main.js')}`;
    assert.is(await served(`${installed.folder}/dist`), `${RED} ${RED} ${RED}`);
    assert.is(await served(installed.folder, { '/': mapped }), `${RED} ${RED} ${RED}`);
  });
}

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
  assert.match(await under(`'self'`), /'wasm-unsafe-eval' in the script-src/);
});

test.run();
