/** GLSL that was written for an InstancedMesh's own numbering, or for a plain mesh. */
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('gl_InstanceID is the index in the buffer, whatever is culled or sorted', async ({
  inPage,
}) => {
  const result = await inPage(({ THREE, InstanceBufferMesh, compare }) => {
    const material = new THREE.ShaderMaterial({
      vertexShader: `varying float shade;
        void main() {
          shade = float(gl_InstanceID) / 8.0;
          gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1);
        }`,
      fragmentShader:
        'varying float shade; void main() { gl_FragColor = vec4(shade, 1.0 - shade, 0, 1); }',
    });
    const plain = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, 8);
    for (let i = 0; i < 8; i++)
      plain.setMatrixAt(i, new THREE.Matrix4().makeTranslation(i % 2 ? i - 4 : 99, 1, i / 2));
    return compare(InstanceBufferMesh.from(plain, { margin: 0, sort: 'front-to-back' }), plain);
  });
  assertAlike(result);
});

test('in a model, a shader that knows nothing of instancing looks as it would on clones', async ({
  inPage,
}) => {
  const results = await inPage(
    ({ THREE, InstanceBufferModel, bufferOf, variedRows, lambert, compare, setup }) => {
      setup.shadows = false;
      const patched = (chunk, glsl) =>
        Object.assign(lambert('red'), {
          onBeforeCompile: (shader) =>
            (shader.vertexShader = shader.vertexShader.replace(`#include <${chunk}>`, glsl)),
          customProgramCacheKey: () => glsl,
        });
      const own = {
        vertexShader: `varying vec3 turned, local;
        void main() {
          turned = normalize(normalMatrix * normal);
          local = position;
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1);
        }`,
        fragmentShader: `varying vec3 turned, local; uniform mat4 modelMatrix;
        void main() { gl_FragColor = vec4(turned.xy * 0.5 + 0.5, 0.5 + 0.1 * (modelMatrix * vec4(local, 1)).x, 1); }`,
      };
      const declared =
        'attribute vec3 position, normal; uniform mat3 normalMatrix; uniform mat4 projectionMatrix; uniform mat4 modelViewMatrix;\n';
      const buffer = bufferOf(
        variedRows().map((row) => ({ ...row, r: 1, g: 1, b: 1 })),
        { rotation: true },
      );
      return [
        patched(
          'project_vertex',
          'vec4 mvPosition = modelViewMatrix * vec4(transformed, 1);\ngl_Position = projectionMatrix * mvPosition;',
        ),
        patched('begin_vertex', '$&\ntransformed.y *= 1.0 + 0.2 * modelMatrix[3].x;'),
        new THREE.ShaderMaterial(own),
        new THREE.RawShaderMaterial({
          vertexShader: declared + own.vertexShader,
          fragmentShader: `precision highp float;\n${own.fragmentShader}`,
        }),
      ].map((material) => {
        const model = new THREE.Group().add(
          new THREE.Mesh(new THREE.BoxGeometry(), material).translateY(0.3),
        );
        const clones = Array.from({ length: buffer.count }, (_, index) => {
          const clone = model.clone();
          clone.applyMatrix4(buffer.getMatrix(index, new THREE.Matrix4()));
          return clone;
        });
        return compare(
          new InstanceBufferModel(buffer, model, { margin: 1 }),
          new THREE.Group().add(...clones),
        );
      });
    },
  );
  assertAlike(results);
});

test('a wireframe pool that grows past 65,535 vertices is still drawn', async ({ inPage }) => {
  const result = await inPage(({ THREE, InstanceBufferModel, at, show, compare, setup }) => {
    setup.shadows = false;
    const wire = new THREE.MeshBasicMaterial({ wireframe: true });
    const sheet = (x, segments) =>
      at(x, 1, 0, new THREE.Mesh(new THREE.PlaneGeometry(1, 1, segments, segments), wire));
    const [first, second] = [new THREE.Group().add(sheet(-2, 233), sheet(0, 1)), sheet(2, 2)];
    const model = InstanceBufferModel.from(first);
    show(model);
    return compare(model.addScene(second), new THREE.Group().add(first, second));
  });
  assertAlike(result);
});

test.run();
