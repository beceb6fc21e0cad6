/** What web/three/internals/ relies on, under WebGLRenderer. Each test names the file to look at if it fails. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';

const test = pageSuite('three-stage.js');

test('render-walk.js: compile() asks four questions of each object, in order', async ({
  inPage,
}) => {
  const reads = await inPage(({ THREE, renderer, scene, camera, noteReads }) => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry());
    const reads = noteReads(mesh, [
      'traverse',
      'isBatchedMesh',
      'morphTexture',
      'isPoints',
      'isSkinnedMesh',
    ]);
    mesh.isInstancedMesh = true;
    renderer.compile(mesh, camera, scene);
    return reads.join(' ');
  });
  assert.match(reads, /traverse .*isBatchedMesh morphTexture isPoints isSkinnedMesh/);
});

test('draw-call.js: count is read just before each draw call, and a shadow pass asks for its material', async ({
  inPage,
}) => {
  const events = await inPage(async ({ THREE, gl, show }) => {
    const { HookedMesh } = await import('/web/three/internals/draw-call.js');
    const events = [];
    const mesh = Object.assign(new HookedMesh(new THREE.BoxGeometry()), {
      isInstancedMesh: true,
      instanceMatrix: new THREE.InstancedBufferAttribute(new Float32Array(48), 16),
      instanceColor: null,
      morphTexture: null,
      frustumCulled: false,
      beforeDrawCall: () => (events.push('count'), 3),
      shadowMaterial: (kind) => void events.push(kind),
    });
    for (const name of [
      'useProgram',
      'bindVertexArray',
      'uniformMatrix4fv',
      'drawElementsInstanced',
    ]) {
      const call = gl[name].bind(gl);
      gl[name] = (...values) => (events.push(name), call(...values));
    }
    show(mesh);
    return events.join(' ');
  });
  assert.is(events.match(/count drawElementsInstanced/g).length, 2, events);
  assert.is(events.match(/count/g).length, 2, events);
  assert.match(events, /^(?!.*count.*depth).*depth/);
});

test('programs.js: the renderer’s properties hold the program, and a fraction of a version chooses it again', async ({
  inPage,
}) => {
  const result = await inPage(async ({ THREE, gl, renderer, ground, show, setup }) => {
    const programs = await import('/web/three/internals/programs.js');
    setup.shadows = ground.visible = false;
    let [state, choices] = [0, 0];
    const material = Object.defineProperties(
      Object.assign(new THREE.MeshBasicMaterial(), {
        customProgramCacheKey: () => (choices++, ''),
      }),
      programs.programMembers({ version: 0 }, () => state),
    );
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(), material);
    const frames = [0, 0, 1].map((next) => {
      [state, choices] = [next, 0];
      show(mesh);
      return choices > 0;
    });
    const isCurrent =
      programs.programOf(renderer, material).program === gl.getParameter(gl.CURRENT_PROGRAM);
    return [frames, isCurrent, 'diffuse' in programs.uniformsOf(renderer, material)];
  });
  assert.equal(result, [[true, false, true], true, true]);
});

test('gl-state.js: the renderer’s state caches texture bindings, and is new after a restore', async ({
  inPage,
}) => {
  const result = await inPage(async ({ gl, renderer, spyOn, contextSwitch }) => {
    const { ThreeGlDevice } = await import('/web/three/internals/gl-state.js');
    const device = ThreeGlDevice.of(renderer);
    const [texture, bound] = [gl.createTexture(), spyOn(gl, 'bindTexture')];
    for (let round = 0; round < 2; round++) device.bindTexture(0, texture);
    const before = [bound.length, ThreeGlDevice.of(renderer) === device];
    const context = contextSwitch(gl);
    await context.lose();
    await context.restore();
    gl.getError();
    return [...before, ThreeGlDevice.of(renderer) === device];
  });
  assert.equal(result, [1, true, false]);
});

test('context-loss.js: a geometry that is freed at the loss deletes nothing old after the restore', async ({
  inPage,
}) => {
  const deleted = await inPage(async ({ THREE, gl, renderer, show, spyOn, contextSwitch }) => {
    const { freeOnContextLoss } = await import('/web/three/internals/context-loss.js');
    const mesh = new THREE.Mesh(new THREE.BoxGeometry());
    show(mesh);
    freeOnContextLoss(renderer, mesh);
    const [context, calls] = [contextSwitch(gl), spyOn(gl, 'deleteBuffer')];
    await context.lose();
    const atLoss = calls.splice(0).length;
    await context.restore();
    gl.getError();
    mesh.geometry.dispose();
    return [atLoss, calls.length];
  });
  assert.equal(deleted, [4, 0]);
});

test('shader-extensions.js: the line comes to the top of a material’s shader, where the context has it', async ({
  inPage,
}) => {
  const [isThere, isOn, second] = await inPage(async ({ THREE, gl, renderer, setup, show }) => {
    const extensions = await import('/web/three/internals/shader-extensions.js');
    const isOn = extensions.enableConservativeDepth(gl);
    const material = new THREE.MeshBasicMaterial();
    material.onBeforeCompile = (shader) =>
      (shader.fragmentShader += isOn ? `\n${extensions.CONSERVATIVE_DEPTH}\n` : '');
    setup.shadows = false;
    show(new THREE.Mesh(new THREE.BoxGeometry(), material));
    const source = gl.getShaderSource(
      renderer.properties.get(material).currentProgram.fragmentShader,
    );
    return [
      gl.getSupportedExtensions().includes('EXT_conservative_depth'),
      isOn,
      source.split('\n')[1],
    ];
  });
  assert.is(isOn, isThere);
  assert.is(second.includes('conservative_depth'), isThere);
});

test.run();
