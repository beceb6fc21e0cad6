/** What a bundler makes of the three.js entries. */
import { buildSync } from 'esbuild';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ROOT } from './support/browser.js';
import { warningsOf } from './support/checks.js';

const bundle = (contents, options) =>
  buildSync({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    bundle: true,
    format: 'esm',
    write: false,
    metafile: true,
    ...options,
  });

/** The files that only one class needs. */
const OWN_FILES = {
  InstanceBufferMesh: /objects\/mesh\.js|from-instanced-mesh/,
  InstanceBufferModel:
    /objects\/model\.js|three\/(models|animation)\/|shading\/(pose|playback)|webgl\/impostor/,
  CellGridMesh: /three\/cells\/|web\/grid\/(grouper|grouping|cell-grid)/,
};

for (const entry of ['three', 'three-webgpu']) {
  test(`a bundle of ${entry}.js holds only the class that it imports`, () => {
    for (const name in OWN_FILES) {
      const { metafile } = bundle(`export { ${name} } from './web/${entry}.js';`, {
        external: ['three'],
      });
      const files = Object.entries(Object.values(metafile.outputs)[0].inputs)
        .filter(([, { bytesInOutput }]) => bytesInOutput)
        .map(([path]) => path);
      const held = Object.keys(OWN_FILES).filter((each) =>
        files.some((path) => OWN_FILES[each].test(path)),
      );
      assert.equal(held, [name], files.join(' '));
      assert.not.match(files.join(), /web\/gl\/(renderer|program|gpu-buffer)/);
    }
  });
}

test('a bundle holds only the parts of the wasm that its classes call', () => {
  for (const [name, entry, parts] of [
    ['InstanceBuffer', 'index', 'core'],
    ['Scatter', 'index', 'core scatter'],
    ['CellGrid', 'index', 'core grid'],
    ['InstanceBufferMesh', 'three', 'core'],
    ['InstanceBufferModel', 'three', 'core model'],
  ]) {
    const [{ text }] = bundle(`export { ${name} } from './web/${entry}.js';`, {
      external: ['three'],
    }).outputFiles;
    const held = Array.from(text.matchAll(/^var (\w+)Wasm = /gm), ([, part]) => part);
    assert.is(held.sort().join(' '), parts, name);
  }
});

test('a bundle with loadLevels alone has no meshoptimizer, and nothing that bakes or judges', () => {
  for (const entry of ['three-levels', 'three-webgpu-levels']) {
    const filesWith = (name) => {
      const { metafile } = bundle(`export { ${name} } from './web/${entry}.js';`, {
        external: ['three'],
      });
      const { inputs } = Object.values(metafile.outputs)[0];
      return Object.keys(inputs)
        .filter((path) => inputs[path].bytesInOutput)
        .join();
    };
    const forBuilding = /meshopt|judge|impostor-bake|-backend/;
    assert.match(filesWith('buildLevels'), forBuilding);
    assert.not.match(filesWith('loadLevels'), forBuilding);
  }
});

test('a newer three.js than was tested is warned of once, and a tested one is not', async () => {
  const warnings = [];
  for (const revision of ['188', '189dev']) {
    const [{ text }] = bundle(
      `import { InstanceBuffer } from './web/index.js';
      import { InstanceBufferMesh } from './web/three.js';
      export const make = () => new InstanceBufferMesh(new InstanceBuffer());`,
      { external: ['three'] },
    ).outputFiles;
    const moduleOf = (code) =>
      `data:text/javascript;base64,${Buffer.from(code).toString('base64')}`;
    const three = moduleOf(
      `export * from '${import.meta.resolve('three')}'; export const REVISION = '${revision}';`,
    );
    const { make } = await import(moduleOf(text.replaceAll('from "three"', `from "${three}"`)));
    warnings.push(warningsOf(() => [make(), make()]));
  }
  assert.equal([warnings[0], warnings[1].length], [[], 1]);
  assert.match(warnings[1][0], 'three.js 0.189 is newer than 0.188');
});

test.run();
