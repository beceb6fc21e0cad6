/** Small geometries go many to one of the GPU's instances, and nothing else can tell. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

/** So many instances have many pixels on their edges, which may round the other way. */
const EDGES = 25;

test('any count of blended cubes keeps its order, its shadows and renderer.info, in few instances', async ({
  inPage,
}) => {
  const found = await inPage(
    ({ THREE, InstanceBufferMesh, bufferOf, spiralRows, instancedTwin, renderer, ...stage }) => {
      const look = [
        new THREE.BoxGeometry(),
        new THREE.MeshLambertMaterial({ transparent: true, opacity: 0.5, depthWrite: false }),
      ];
      const buffer = bufferOf([], { rotation: true });
      const mesh = Object.assign(new InstanceBufferMesh(buffer, ...look), { frustumCulled: false });
      const gpuInstances = stage.watchGpuInstances();
      renderer.info.autoReset = false;
      const trianglesOf = (object) => {
        renderer.info.reset();
        stage.show(object);
        return renderer.info.render.triangles;
      };
      return [1, 2, 3, 16, 17, 47, 203, 5].map((count) => {
        buffer.clear();
        buffer.addInstances(spiralRows(count));
        const twin = instancedTwin(buffer, ...look);
        const picture = stage.compare(mesh, twin);
        const theirs = trianglesOf(twin);
        gpuInstances.take();
        return {
          picture,
          count,
          triangles: [trianglesOf(mesh), theirs],
          most: Math.max(...gpuInstances.take()),
        };
      });
    },
  );
  assertAlike(
    found.slice(2).map(({ picture }) => picture),
    EDGES,
  );
  for (const { picture, count, triangles, most } of found) {
    assert.ok(picture.covered > 0 && picture.wrong <= EDGES);
    assert.is(...triangles);
    assert.is(most, Math.ceil(count / 16));
  }
});

test('groups, draw ranges, wireframes, quantised and unindexed vertices, and edits to them', async ({
  inPage,
}) => {
  const results = await inPage(
    ({
      THREE,
      InstanceBufferMesh,
      InstanceBufferModel,
      bufferOf,
      spiralRows,
      instancedTwin,
      lambert,
      compare,
    }) => {
      const buffer = bufferOf(spiralRows(37), { rotation: true });
      const plain = new THREE.Mesh(new THREE.BoxGeometry(), lambert('white'));
      const mesh = new InstanceBufferMesh(buffer, plain.geometry, plain.material);
      const model = new InstanceBufferModel(buffer, plain);
      const inBytes = ({ array }) =>
        new THREE.InterleavedBufferAttribute(
          new THREE.InterleavedBuffer(
            Int8Array.from(
              { length: (array.length * 4) / 3 },
              (_, k) => 127 * (array[k - (k >> 2)] ?? 0),
            ),
            4,
          ),
          3,
          0,
          true,
        );
      return [
        () => (plain.material = ['red', 'lime', 'blue', 'red', 'white', 'pink'].map(lambert)),
        () => plain.geometry.setDrawRange(9, 19),
        () => plain.geometry.scale(1, 2, 1).setDrawRange(0, Infinity),
        () => (plain.material = Object.assign(lambert('white'), { wireframe: true })),
        () => (
          (plain.material = lambert('white')),
          (plain.geometry = plain.geometry.toNonIndexed())
        ),
        () => {
          plain.geometry = new THREE.BoxGeometry();
          plain.geometry.setAttribute('normal', inBytes(plain.geometry.attributes.normal));
        },
        () => {
          const { geometry } = plain;
          geometry
            .setAttribute('uv1', geometry.attributes.uv)
            .deleteAttribute('uv')
            .scale(1, 0.8, 1);
        },
        () => plain.geometry.copy(new THREE.SphereGeometry(0.6, 12, 8)),
        () => plain.geometry.copy(new THREE.ConeGeometry(0.6, 1, 3)),
      ].flatMap((edit) => {
        edit();
        Object.assign(mesh, { geometry: plain.geometry, material: plain.material });
        const meshes = instancedTwin(buffer, plain.geometry.clone(), plain.material);
        return [mesh, model].map((each) => compare(each, meshes));
      });
    },
  );
  assertAlike(results, EDGES);
});

test('a shader counts vertices in its own geometry, and instances in the buffer', async ({
  inPage,
}) => {
  const results = await inPage(
    async ({
      THREE,
      InstanceBufferMesh,
      InstanceBufferModel,
      backend,
      bufferOf,
      spiralRows,
      ...stage
    }) => {
      const { MeshBasicNodeMaterial } = await import('three/webgpu');
      const { float, instanceIndex, varying, vec3, vertexIndex } = await import('three/tsl');
      const material =
        backend === 'webgl'
          ? new THREE.ShaderMaterial({
              vertexShader: `varying vec3 shade; void main() {
                shade = vec3(float(gl_VertexID) / 24.0, float(gl_InstanceID) / 50.0, 0.5);
                gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1);
              }`,
              fragmentShader: 'varying vec3 shade; void main() { gl_FragColor = vec4(shade, 1); }',
            })
          : new MeshBasicNodeMaterial({
              colorNode: varying(
                vec3(float(vertexIndex).div(24), float(instanceIndex).div(50), 0.5),
              ),
            });
      const [buffer, geometry] = [
        bufferOf(spiralRows(50), { rotation: true }),
        new THREE.BoxGeometry(),
      ];
      return [
        new InstanceBufferMesh(buffer, geometry, material),
        new InstanceBufferModel(buffer, new THREE.Mesh(geometry, material)),
      ].map((each) => stage.compare(each, stage.instancedTwin(buffer, geometry, material)));
    },
  );
  assertAlike(results, EDGES);
});

test('among many kinds, those with many instances are packed, within a bound, as they come to have them', async ({
  inPage,
}) => {
  const { results, vertices } = await inPage(
    async ({
      THREE,
      InstanceBufferModel,
      bufferOf,
      spiralRows,
      clonesOf,
      lambert,
      compare,
      setup,
    }) => {
      const { drawingOf } = await import('/web/three/objects/scene-object.js');
      const paint = lambert('white');
      const parts = Array.from(
        { length: 3000 },
        (_, k) => new THREE.Mesh(new THREE.ConeGeometry(0.5, 1, 3 + (k % 5), 1, true), paint),
      );
      const buffer = bufferOf([], { rotation: true });
      const model = new InstanceBufferModel(buffer, parts);
      const verticesInPool = () => {
        drawingOf(model).follow();
        return drawingOf(model).batches[0].pool.geometry.attributes.position.count;
      };
      const vertices = [verticesInPool()];
      buffer.addInstances(
        spiralRows(200).map((row, k) => ({ ...row, kind: k < 150 ? 7 * (k % 3) : k })),
      );
      setup.shadows = false;
      const clones = clonesOf(buffer, (index) => parts[buffer.getKind(index)]);
      const results = [compare(model, clones)];
      vertices.push(verticesInPool());
      const [kind, z] = [
        new Uint16Array(1e6).map((_, k) => k % 3000),
        new Float32Array(1e6).fill(500),
      ];
      buffer.addColumns({ kind, z });
      vertices.push(verticesInPool());
      return { results: [...results, compare(model, clones)], vertices };
    },
  );
  assertAlike(results, EDGES);
  assert.is(vertices[0], 36_000);
  assert.ok(vertices[1] > vertices[0] && vertices[1] < 1.3 * vertices[0], `${vertices}`);
  assert.ok(
    vertices[2] > 3 * vertices[0] && vertices[2] < 2 ** 18 + 2 * vertices[0],
    `${vertices}`,
  );
});

test('a hook may set the draw range', async ({ inPage }) => {
  const result = await inPage(
    ({ THREE, bufferOf, spiralRows, lambert, setup, compareWithInstanced }) => {
      setup.shadows = false;
      const geometry = new THREE.BoxGeometry();
      const hooks = {
        onBeforeRender: () => geometry.setDrawRange(12, 6),
        onAfterRender: () => geometry.setDrawRange(0, Infinity),
      };
      const buffer = bufferOf(spiralRows(20), { rotation: true });
      return compareWithInstanced(buffer, geometry, lambert('white'), (mesh) =>
        Object.assign(mesh, hooks),
      );
    },
  );
  assertAlike(result, EDGES);
});

test.run();
