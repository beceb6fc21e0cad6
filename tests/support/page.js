/** A uvu suite whose tests run in a browser: Chromium, or the one that TEST_BROWSER names. */
import { readFileSync } from 'node:fs';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { launchChromium, launchFirefox, ROOT, serve, WITH_WEBGPU } from './browser.js';
import { launchWebkit } from './webkit.js';

const LAUNCHERS = { chromium: launchChromium, firefox: launchFirefox, webkit: launchWebkit };

const THREE = `/node_modules/${process.env.THREE_PACKAGE ?? 'three'}`;
const imports = {
  three: `${THREE}/build/three.module.js`,
  'three/webgpu': `${THREE}/build/three.webgpu.js`,
  'three/tsl': `${THREE}/build/three.tsl.js`,
  'three/addons/': `${THREE}/examples/jsm/`,
  'meshoptimizer/simplifier': '/node_modules/meshoptimizer/meshopt_simplifier.js',
  'gl-matrix': '/node_modules/gl-matrix/esm/index.js',
};

/**
 * Each test gets `inPage(action, argument)`. It runs `action` in the page with all that `helpers`
 * exports, and fails if the page logs an error. The library loads as it stands, with no bundler.
 * `backend` is `webgl` for WebGLRenderer, or `webgpu` or `fallback` for those of WebGPURenderer.
 */
export function pageSuite(helpers, backend = process.env.THREE_BACKEND ?? 'webgl') {
  const test = suite(`${helpers} on ${backend}`);
  const errors = [];
  let server, browser, page;
  test.before(async (context) => {
    const files = {
      '/': `<!doctype html><html data-backend="${backend}"><script type="importmap">${JSON.stringify({ imports })}</script>`,
    };
    if (process.env.CORE_MODULE)
      files['/web/generated/wasm.js'] = readFileSync(process.env.CORE_MODULE);
    server = await serve(ROOT, files);
    browser = await LAUNCHERS[process.env.TEST_BROWSER ?? 'chromium'](
      backend === 'webgpu' ? WITH_WEBGPU : [],
    );
    page = await browser.newPage();
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      if (
        message.type() === 'error' ||
        /INVALID_|TSL:|AttributeNode|\[Invalid /.test(message.text())
      )
        errors.push(message.text());
    });
    await page.goto(server.url);
    context.inPage = async (action, argument) => {
      const result = await page.evaluate(
        `import('/tests/browser/${helpers}').then((helpers) => helpers.withStage(
          (stage) => (${action})({ ...helpers, ...stage }, ${JSON.stringify(argument)})))`,
      );
      assert.equal(errors.splice(0), []);
      return result;
    };
  });
  test.after(async () => {
    await browser?.close();
    server?.close();
  });
  return test;
}
