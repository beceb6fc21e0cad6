/** A uvu suite whose tests run in a browser: Chromium, or Firefox if TEST_BROWSER says so. */
import { readFileSync } from 'node:fs';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { launchChromium, launchFirefox, ROOT, serve } from './browser.js';

const THREE = `/node_modules/${process.env.THREE_PACKAGE ?? 'three'}`;
const imports = {
  three: `${THREE}/build/three.module.js`,
  'three/addons/': `${THREE}/examples/jsm/`,
  'gl-matrix': '/node_modules/gl-matrix/esm/index.js',
};

/**
 * Each test gets `inPage(action, argument)`. It runs `action` in the page with all that `helpers`
 * exports, and fails if the page logs an error. The library loads as it stands, with no bundler.
 */
export function pageSuite(helpers) {
  const test = suite(helpers);
  const errors = [];
  let server, browser, page;
  test.before(async (context) => {
    const files = {
      '/': `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`,
    };
    if (process.env.CORE_MODULE)
      files['/web/generated/wasm.js'] = readFileSync(process.env.CORE_MODULE);
    server = await serve(ROOT, files);
    browser = await (process.env.TEST_BROWSER === 'firefox' ? launchFirefox() : launchChromium());
    page = await browser.newPage();
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => {
      if (message.type() === 'error' || /INVALID_/.test(message.text()))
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
