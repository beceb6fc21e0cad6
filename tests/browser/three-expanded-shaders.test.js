/** Materials that WebGLRenderer gets in an unusual form. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('includes that are expanded already, as troika’s are: skinned, morphed, and turned in a stretch', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferModel, bufferOf, makeCreature, makeTruck, clonesOf, compare }) => {
      const expand = (code) =>
        code.replace(/#include <(\w+)>/g, (_, name) => expand(THREE.ShaderChunk[name]));
      const expanding = (shader) => {
        shader.vertexShader = expand(shader.vertexShader);
        shader.fragmentShader = expand(shader.fragmentShader);
      };
      const { model, clips } = makeCreature();
      return [
        [model, [0, 0.5, 0]],
        [model, [1, 1.5, 0]],
        [makeTruck(), [-1, 0, 0]],
      ].map(([level, animation]) => {
        const rows = [-2, 2].map((z) => ({ y: 1, z, sx: 2.5, g: 0.7, animation }));
        const buffer = bufferOf(rows, { attributes: { animation: 3 } });
        const own = level === model ? clips : [];
        const clones = clonesOf(buffer, () => level, own);
        level.traverse(({ material }) => material && (material.onBeforeCompile = expanding));
        return compare(new InstanceBufferModel(buffer, { levels: [level], clips: own }), clones);
      });
    },
  );
  assertAlike(results);
});

test('a node material is refused with a message that holds with setNodesHandler too', async ({
  inPage,
}) => {
  const message = await inPage(async ({ THREE, InstanceBufferMesh, bufferOf, errorOf, show }) => {
    const { MeshBasicNodeMaterial } = await import('three/webgpu');
    const look = [new THREE.BoxGeometry(), new MeshBasicNodeMaterial()];
    return errorOf(() => show(new InstanceBufferMesh(bufferOf([{}]), ...look)));
  });
  assert.match(message, /^TypeError: InstanceBufferMesh: .*with or without setNodesHandler/);
});

test.run();
