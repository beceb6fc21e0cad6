/** Follows the manual's recipes for saving levels, whose samples are files that import each other. */
import { readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { launchChromium, ROOT, serve } from '../support/browser.js';
import { projectWithPackage, tool } from '../support/installed.js';
import { bundle } from '../support/typescript.js';

const project = projectWithPackage();
for (const name of ['three', 'react', 'react-dom', '@react-three/fiber']) project.link(name);
const page = readFileSync(`${ROOT}docs/saving-levels.md`, 'utf8');
const files = [...page.matchAll(/^```jsx?\n\/\/ (\S+)\n(.*?)^```$/gms)];
for (const [, name, code] of files) project.write(name, code);
const scripts = files.map(([, name]) => name).filter((name) => name.endsWith('.js'));
project.run(tool('esbuild'), ...scripts, '--bundle', '--format=esm', '--outdir=site');
bundle(project, 'App.jsx', '--outfile=site/app.js');

/** Counts what is drawn on the page's own thread, to the canvas and elsewhere. */
function countDraws() {
  const gl = WebGL2RenderingContext.prototype;
  window.drawn = { canvas: 0, offscreen: 0 };
  const counting = (draw, contextOf) =>
    function (...values) {
      window.drawn[contextOf(this).getParameter(gl.FRAMEBUFFER_BINDING) ? 'offscreen' : 'canvas']++;
      return draw.apply(this, values);
    };
  for (const name of ['drawElements', 'drawElementsInstanced'])
    gl[name] = counting(gl[name], (context) => context);
  const { getExtension } = gl;
  gl.getExtension = function (name) {
    const [extension, method] = [getExtension.call(this, name), 'multiDrawElementsInstancedWEBGL'];
    if (extension?.[method])
      extension[method] = counting(Object.getPrototypeOf(extension)[method], () => this);
    return extension;
  };
}

let browser, server, tab;
const errors = [];
test.before(async () => {
  const pages = [...scripts, 'app.js'].map((name) => [
    `/${name}.html`,
    `<!doctype html><canvas></canvas><script type="module" src="${name}"></script>`,
  ]);
  server = await serve(`${project.folder}/site`, Object.fromEntries(pages));
  browser = await launchChromium();
  tab = await browser.newPage();
  tab.setDefaultTimeout(120_000);
  tab.on('pageerror', (error) => errors.push(error.message));
  await tab.addInitScript(countDraws);
});
test.after(async () => (await browser.close(), server.close()));

/** Waits for the model to show, and returns whether the page drew anything to build it. */
async function builds(script) {
  await tab.goto(`${server.url}/${script}.html`);
  await tab.waitForFunction(() => window.drawn.canvas);
  assert.equal(errors, []);
  return tab.evaluate(() => window.drawn.offscreen > 0);
}

test('a file that is made ahead loads in a plain page, and under Suspense', async () => {
  const download = tab.waitForEvent('download');
  await tab.goto(`${server.url}/make-file.js.html`);
  await (await download).saveAs(`${project.folder}/site/knot.levels`);
  assert.equal([await builds('from-file.js'), await builds('app.js')], [false, false]);
});

test('the Cache API spares the second visit a build, and damaged bytes are built again', async () => {
  const visits = [await builds('from-cache.js'), await builds('from-cache.js')];
  await tab.evaluate(async () => (await caches.open('levels')).put('knot-1', new Response('IWLV')));
  visits.push(await builds('from-cache.js'), await builds('from-cache.js'));
  assert.equal(visits, [true, false, true, false]);
});

test('a worker builds in the page’s place', async () => {
  assert.is(await builds('from-worker.js'), false);
});

test.run();
