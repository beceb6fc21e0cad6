/** A model of many kinds under WebGLRenderer: what a frame costs, and post-processing. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('2,000 kinds with one in view, or one outlined, cost the work of a few', async ({
  inPage,
}) => {
  const { inView, outlined, result } = await inPage(
    async ({ THREE, InstanceBufferModel, SIDE, makeDistinctParts, lambert, spyOn, ...stage }) => {
      const { renderer, scene, camera, gl, setup, show } = stage;
      const load = async (each) => (await import(`three/addons/postprocessing/${each}.js`))[each];
      const [EffectComposer, RenderPass, OutlinePass, OutputPass] = await Promise.all(
        ['EffectComposer', 'RenderPass', 'OutlinePass', 'OutputPass'].map(load),
      );
      setup.shadows = false;
      const parts = makeDistinctParts(2000, [lambert('red')]);
      const wall = parts.children[1000];
      for (const part of parts.children) part.position.y = 300;
      wall.position.set(0, 1, 0);
      wall.scale.setScalar(20);
      const pass = new OutlinePass(new THREE.Vector2(SIDE, SIDE), scene, camera);
      const composer = new EffectComposer(renderer);
      for (const each of [new RenderPass(scene, camera), pass, new OutputPass()])
        composer.addPass(each);

      show(new THREE.Group());
      const made = [spyOn(gl, 'createVertexArray'), spyOn(gl, 'createBuffer')];
      const take = () => made.map((calls) => calls.splice(0).length);
      const model = InstanceBufferModel.from(parts, { layerMask: 1 });
      let hooks = 0;
      model.onBeforeRender = () => hooks++;
      show(model);
      const inView = [...take(), hooks];

      const outline = Object.assign(model.clone(), { layerMask: 2 });
      model.instances.setLayers(model.indexOfSource(wall), 2);
      setup.render = () => composer.render();
      pass.selectedObjects = [wall, outline];
      const both = new THREE.Group().add(model, outline);
      show(both);
      return { inView, outlined: take(), result: stage.compare(both, parts) };
    },
  );
  const [vertexArrays, buffers, hooks] = inView;
  assert.ok(vertexArrays === 1 && buffers <= 6 && hooks === 1, `${inView}`);
  // The composer's own passes make about ten of the vertex arrays.
  assert.ok(outlined[0] <= 20 && outlined[1] <= 5, `${outlined}`);
  assertAlike(result, 12);
});

test('GTAOPass passes over the lines and points of a model, as it does plain ones', async ({
  inPage,
}) => {
  const result = await inPage(
    async ({ THREE, InstanceBufferModel, SIDE, makeWires, makeTruck, at, bufferOf, ...stage }) => {
      const { renderer, scene, camera, setup } = stage;
      const load = async (each) => (await import(`three/addons/postprocessing/${each}.js`))[each];
      const [EffectComposer, RenderPass, OutputPass] = await Promise.all(
        ['EffectComposer', 'RenderPass', 'OutputPass'].map(load),
      );
      // Newer releases no longer ship it, but programs keep their copies.
      const { GTAOPass } =
        await import('/node_modules/three-oldest/examples/jsm/postprocessing/GTAOPass.js');
      const composer = new EffectComposer(renderer);
      composer.addPass(new RenderPass(scene, camera));
      composer.addPass(new GTAOPass(scene, camera, SIDE, SIDE));
      composer.addPass(new OutputPass());
      Object.assign(setup, { shadows: false, render: () => composer.render() });
      const parts = new THREE.Group().add(makeWires(), at(0, 0.5, 3.5, makeTruck()));
      return stage.compare(new InstanceBufferModel(bufferOf([{}]), parts), parts);
    },
  );
  assertAlike(result, 20);
});

test.run();
