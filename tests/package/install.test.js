import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ROOT } from '../support/browser.js';
import { makeProject, projectWithPackage, tool } from '../support/installed.js';

const USE = `import { InstanceBuffer } from 'instancing-wasm';
const buffer = new InstanceBuffer();
buffer.addInstance(1, 2, 3);
console.log(buffer.pack().join());`;
const PRINTED = '1,2,3,1,1,1,1,1,1,1\n';

const packed = projectWithPackage();
const evaluate = (project, code) => project.run('node', '--input-type=module', '--eval', code);

test('the packed package works in Node, and brings only meshoptimizer', () => {
  assert.is(evaluate(packed, USE), PRINTED);
  const installed = readdirSync(`${packed.folder}/node_modules`).filter((name) => name[0] !== '.');
  assert.equal(installed, ['instancing-wasm', 'meshoptimizer']);
});

test('its inner files cannot be imported', () => {
  assert.throws(
    () => evaluate(packed, `import 'instancing-wasm/web/core/core.js'`),
    /ERR_PACKAGE_PATH_NOT_EXPORTED/,
  );
});

test('the demo’s About page installs it so that its samples run, on the project’s own three.js', () => {
  const [mesh, wholeScene, levels, commands, imports] = readFileSync(
    `${ROOT}demo/index.html`,
    'utf8',
  ).match(/(?<=<pre[^>]*>)[^<]+/g);
  assert.match(readFileSync(`${ROOT}docs/getting-started.md`, 'utf8'), commands.split(':')[1]);

  // A copy, so that it is not the one that the checkout has.
  const project = makeProject();
  for (const path of ['package.json', 'build', 'examples/jsm']) {
    cpSync(`${ROOT}node_modules/three/${path}`, `${project.folder}/three/${path}`, {
      recursive: true,
    });
  }
  project.run('npm', 'pkg', 'delete', 'devDependencies', '--prefix', 'three');
  project.install('./three');
  const script = commands.replace('path/to/instancing-wasm', '"$0"');
  project.run('env', 'npm_config_offline=true', 'sh', '-ec', script, ROOT);

  const printed = evaluate(
    project,
    `import { BoxGeometry, InstancedMesh, Mesh, Object3D, Scene } from 'three';
    import { InstanceBuffer } from 'instancing-wasm';
    ${imports}
    const [scene, instancedMesh] = [new Scene(), new InstancedMesh(new BoxGeometry(), undefined, 7)];
    const [gltf, instances] = [{ scene: new Mesh(new BoxGeometry()) }, new InstanceBuffer()];
    // A box needs no impostor, so nothing is drawn.
    const renderer = { isWebGLRenderer: true };
    ${mesh} ${wholeScene} ${levels}
    console.log(scene.children.map((each) => each.count).join(), scene.children[0] instanceof Object3D);`,
  );
  assert.is(printed, '7,1,0 true\n');
});

test('esbuild can bundle it as CommonJS', () => {
  packed.write('use.js', USE);
  packed.run(
    tool('esbuild'),
    'use.js',
    '--bundle',
    '--minify',
    '--format=cjs',
    '--outfile=use.cjs',
  );
  assert.is(packed.run('node', 'use.cjs'), PRINTED);
});

test('no three.js entry brings the other renderer into a bundle', () => {
  const project = projectWithPackage();
  project.link('three');
  const renderers = (entry) => {
    project.write('use.js', `export * from 'instancing-wasm/${entry}';`);
    project.run(tool('esbuild'), 'use.js', '--bundle', '--format=esm', '--outfile=app.js');
    const bundle = readFileSync(`${project.folder}/app.js`, 'utf8');
    return ['WebGLRenderer', 'WebGPURenderer'].filter((name) =>
      bundle.includes(`this.is${name} = true`),
    );
  };
  for (const levels of ['', '/levels']) {
    assert.not(renderers(`three${levels}`).includes('WebGPURenderer'));
    assert.not(renderers(`three/webgpu${levels}`).includes('WebGLRenderer'));
  }
  assert.equal(
    renderers(`three'; export * from 'three'; export { WebGPURenderer } from 'three/webgpu`).length,
    2,
  );
});

test.run();
