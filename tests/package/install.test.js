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

test('the packed package works in Node, and brings no dependency', () => {
  assert.is(evaluate(packed, USE), PRINTED);
  const installed = readdirSync(`${packed.folder}/node_modules`).filter((name) => name[0] !== '.');
  assert.equal(installed, ['instancing-wasm']);
});

test('its inner files cannot be imported', () => {
  assert.throws(
    () => evaluate(packed, `import 'instancing-wasm/web/core/core.js'`),
    /ERR_PACKAGE_PATH_NOT_EXPORTED/,
  );
});

test('it installs from a git URL, with no build', () => {
  const [repository, project] = [makeProject(), makeProject()];
  for (const path of ['package.json', '.gitignore', 'Makefile', 'web', 'src']) {
    cpSync(`${ROOT}${path}`, `${repository.folder}/${path}`, { recursive: true });
  }
  repository.run('git', 'init', '--quiet');
  repository.run('git', 'add', '.');
  repository.run(
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--no-gpg-sign',
    '-m',
    'test',
  );
  project.install(`git+file://${repository.folder}`);
  assert.is(evaluate(project, USE), PRINTED);
});

test('the demo’s About page installs it so that its sample runs, on the project’s own three.js', () => {
  const [commands, sample] = readFileSync(`${ROOT}demo/index.html`, 'utf8').match(
    /(?<=<pre.*>)[^<]+/g,
  );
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
    `import { BoxGeometry, InstancedMesh, Object3D, Scene } from 'three';
    const [scene, instancedMesh] = [new Scene(), new InstancedMesh(new BoxGeometry(), undefined, 7)];
    ${sample}
    console.log(scene.children[0].count, scene.children[0] instanceof Object3D);`,
  );
  assert.is(printed, '7 true\n');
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

test('neither three.js entry brings the other’s renderer into a bundle', () => {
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
  assert.equal(
    renderers('three').filter((name) => name !== 'WebGLRenderer'),
    [],
  );
  assert.equal(
    renderers('three/webgpu').filter((name) => name !== 'WebGPURenderer'),
    [],
  );
  assert.equal(
    renderers(`three'; export * from 'three'; export { WebGPURenderer } from 'three/webgpu`).length,
    2,
  );
});

test('a strict TypeScript project accepts good calls, and refuses bad ones', () => {
  for (const name of ['three', '@types/three']) packed.link(name);
  packed.write(
    'use.ts',
    `import * as lib from 'instancing-wasm';
    import { CellGridMesh, InstanceBufferMesh, InstanceBufferModel } from 'instancing-wasm/three';
    import * as forWebgpu from 'instancing-wasm/three/webgpu';
    import * as THREE from 'three';
    declare const gl: WebGL2RenderingContext;
    using buffer = new lib.InstanceBuffer({ capacity: 4, rotation: true, attributes: { wind: 2 } });
    buffer.addInstances([{ x: 1, wind: [1, 2] }]);
    const x: number = buffer.getInstance(0).x + buffer.edit(0, 1)[0] + lib.memoryUsage().usedBytes;
    gl.bufferSubData(gl.ARRAY_BUFFER, x, buffer.pack());
    const [cube, renderer, material] = [lib.Mesh.cube(), new lib.Renderer(gl), new lib.Material()];
    const list = new lib.DrawList(buffer, cube.bounds, { lod: [5], sort: 'back-to-front' });
    list.update(new Float32Array(16));
    renderer.drawMeshInstanced(cube, list.level(0), material);
    const indices = new lib.DrawList(buffer, cube.bounds, { output: 'indices', sort: 'any', lod: [5] });
    indices.lod = new Float32Array([indices.lod[0] * 2]);
    indices.update(lib.fromZeroToOne(new Float32Array(16), { reversed: true }), [0, 0, 0]);
    const texture = new lib.GpuTexture(gl, indices.instances);
    gl.bindTexture(gl.TEXTURE_2D, texture.texture);
    const first: number = indices.level(1).indices()[0] + texture.glsl.length + texture.upload();
    // @ts-expect-error
    indices.output = 'records';
    const tagged = new lib.InstanceBuffer({ attributes: { tag: { size: 1, type: 'uint32' } } });
    tagged.addColumns({ x: [1], tag: new Uint32Array(1) }, { origin: new THREE.Vector3() });
    tagged.setMatrix(tagged.queryBox(new THREE.Box3())[0], new THREE.Matrix4());
    tagged.getMatrix(0, new THREE.Matrix4()).invert();
    tagged.setAttribute(0, 'tag', ...[tagged.getMatrix(0)[12]]);
    tagged.raycastAll(new THREE.Vector3(), [0, 0, 1], cube.bounds)[0].distance.toFixed();
    lib.InstanceBuffer.deserialize(tagged.serialize()).queryFrustum(new THREE.Matrix4(), { polygon: [] });
    [new lib.CellGrid().serialize()].map(lib.CellGrid.deserialize)[0].clear();
    lib.CellGrid.deserialize(new Uint8Array(), { maxBytes: 1e6 }).clear();
    const array = new lib.DynamicFloatArray(4);
    array.freeElement(array.allocElement());
    new lib.GpuBuffer(gl, array).upload();
    new lib.InstancedRenderContext({
      getMeshesAndMaterial: (cell) => (cell > 1 ? [[cube, material]] : []),
      getTransform(position, cell, matrix) { matrix[13] = position[1] + cell; },
    }).renderInstanced(new lib.CellGrid(), renderer);
    const mesh = new InstanceBufferMesh(buffer, new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
    const cells = new CellGridMesh(new lib.CellGrid(), { getMeshesAndMaterial: () => [[mesh.geometry, mesh.material]] });
    cells.invalidate(cells.boundingBox);
    const model = new InstanceBufferModel(buffer, [mesh], { occluders: new lib.Occluders() });
    model.time = forWebgpu.InstanceBufferMesh.from(mesh.toInstancedMesh()).instances.count;
    new THREE.Scene().add(mesh, cells, model);
    mesh.update(new THREE.PerspectiveCamera(), [new THREE.DirectionalLight()]);
    // @ts-expect-error
    buffer.setTransform('0', 1, 2, 3);
    // @ts-expect-error
    new lib.DrawList(buffer, cube.bounds, { sort: 'sideways' });
    // @ts-expect-error
    buffer.raycast([0, 0, 0], [1, 0, 0], cube.bounds).index;
    // @ts-expect-error
    material.lit = false;
    // @ts-expect-error
    array.allocElement().offset = 0;`,
  );
  const flags = '--strict --noEmit --target es2022 --module nodenext --types three'.split(' ');
  assert.is(packed.run(tool('tsc'), ...flags, 'use.ts'), '');
});

test.run();
