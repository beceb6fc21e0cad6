/** What only WebGPURenderer has: node materials, and its own ways with mirrors, shadows and passes. */
import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('the caller’s nodes apply, in shadows too, and read the buffer’s and the geometry’s attributes', async ({
  inPage,
}) => {
  const results = await inPage(
    async ({ THREE, InstanceBufferMesh, bufferOf, variedRows, instancedTwin, compare }) => {
      const { MeshLambertNodeMaterial } = await import('three/webgpu');
      const { attribute, float, positionLocal, vec3, vec4 } = await import('three/tsl');
      const rows = [{ z: 70 }, ...variedRows()].map((row, i) => ({
        ...row,
        lift: i / 4,
        tag: 2 ** 31 + (i % 2),
      }));
      const buffer = bufferOf(rows, {
        rotation: true,
        attributes: { lift: 1, tag: { size: 1, type: 'uint32' } },
      });
      const perInstance = (values, size) => new THREE.InstancedBufferAttribute(values, size);
      const geometry = new THREE.BoxGeometry().setAttribute(
        'tint',
        perInstance(
          Float32Array.from({ length: 14 }, (_, k) => (k % 5) / 4),
          2,
        ),
      );
      geometry.setAttribute(
        'step',
        perInstance(
          Int32Array.from({ length: 7 }, (_, k) => k - 4),
          1,
        ),
      );
      const twinGeometry = geometry.clone();
      for (const name of ['lift', 'tag'])
        twinGeometry.setAttribute(name, perInstance(buffer.getColumn(name), 1));

      const material = new MeshLambertNodeMaterial({ alphaTest: 0.3 });
      const ours = new InstanceBufferMesh(buffer, geometry, material, {
        margin: 2,
        sort: 'front-to-back',
      });
      const twin = instancedTwin(buffer, twinGeometry, material);
      return [
        {
          positionNode: positionLocal.add(
            vec3(float(attribute('step', 'int')).mul(0.2), attribute('lift'), 0),
          ),
        },
        {
          colorNode: vec4(
            attribute('tint'),
            float(attribute('tag', 'uint').bitAnd(1)),
            attribute('lift'),
          ),
        },
        { castShadowPositionNode: positionLocal.mul(vec3(1, 1, 0.5)) },
      ].map((nodes) => {
        Object.assign(material, nodes, { needsUpdate: true });
        return compare(ours, twin);
      });
    },
  );
  assertAlike(results);
});

test('nodes that go by the index or the object, that come late, or that a subclass sets as it is built', async ({
  inPage,
}) => {
  const results = await inPage(
    async ({ THREE, InstanceBufferMesh, bufferOf, variedRows, instancedTwin, compare }) => {
      const { MeshBasicNodeMaterial } = await import('three/webgpu');
      const { color, hash, instanceIndex, positionLocal, reference, uniform, userData, vec3 } =
        await import('three/tsl');
      class Lifted extends MeshBasicNodeMaterial {
        setup(builder) {
          this.positionNode = positionLocal.add(vec3(0, 1, 0));
          super.setup(builder);
        }
      }
      const x = uniform(0).onObjectUpdate(({ object }) => object.position.x);
      return [
        [
          new MeshBasicNodeMaterial({
            colorNode: vec3(hash(instanceIndex)),
            positionNode: positionLocal.add(hash(instanceIndex)),
          }),
        ],
        [
          new MeshBasicNodeMaterial({
            colorNode: vec3(userData('red', 'float'), reference('green', 'float'), x),
          }),
        ],
        [new THREE.MeshLambertMaterial(), { emissiveNode: color('blue'), needsUpdate: true }],
        [new Lifted(), { needsUpdate: true }],
      ].map(([material, later]) => {
        const look = [bufferOf([{ z: 70 }, ...variedRows()]), new THREE.BoxGeometry(), material];
        const both = [new InstanceBufferMesh(...look, { margin: 2 }), instancedTwin(...look)];
        for (const each of both)
          Object.assign(each, { userData: { red: 0.9 }, green: 0.6 }).translateX(0.5);
        compare(...both);
        Object.assign(material, later);
        return compare(...both);
      });
    },
  );
  assertAlike(results);
});

test('a subclass of a node material may have private fields, and is left as it was', async ({
  inPage,
}) => {
  const [result, untouched] = await inPage(
    async ({ THREE, bufferOf, variedRows, compareWithInstanced }) => {
      const { MeshBasicNodeMaterial } = await import('three/webgpu');
      const { vec4 } = await import('three/tsl');
      class Tinted extends MeshBasicNodeMaterial {
        #tint = vec4(1, 0.2, 0.2, 1);
        setupOutput(builder, output) {
          return super.setupOutput(builder, output.mul(this.#tint));
        }
      }
      const material = new Tinted();
      const compared = compareWithInstanced(
        bufferOf(variedRows()),
        new THREE.BoxGeometry(),
        material,
      );
      return [compared, [material.positionNode, material.opacityNode, material.version]];
    },
  );
  assertAlike(result);
  assert.equal(untouched, [null, null, 0]);
});

test('a mirror that renders in the middle of a frame shows what is behind the camera', async ({
  inPage,
}) => {
  const result = await inPage(
    async ({ THREE, bufferOf, scene, camera, ground, compareWithInstanced }) => {
      const { MeshBasicNodeMaterial } = await import('three/webgpu');
      const { reflector } = await import('three/tsl');
      camera.position.set(0, 2, 4);
      camera.lookAt(0, 2, 0);
      ground.visible = false;
      const colorNode = reflector();
      scene.add(
        new THREE.Mesh(
          new THREE.PlaneGeometry(20, 20),
          new MeshBasicNodeMaterial({ colorNode }),
        ).add(colorNode.target),
      );
      const buffer = bufferOf([
        { x: 2, y: 2, z: 7, sx: 4, sy: 4 },
        { x: -1, y: 2, z: 1, g: 0 },
      ]);
      return compareWithInstanced(buffer, new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
    },
  );
  assertAlike(result);
});

test('point lights, cascades and VSM; mirrored instances under an override', async ({ inPage }) => {
  const results = await inPage(
    async ({ THREE, withNodeRenderer, stageFor, bufferOf, variedRows }) => {
      const { CSMShadowNode } = await import('three/addons/csm/CSMShadowNode.js');
      const pictures = [];
      for (const change of [
        ({ scene }) =>
          scene.add(
            Object.assign(new THREE.PointLight('white', 30), { castShadow: true }).translateY(3),
          ),
        ({ sun }) => (sun.shadow.shadowNode = new CSMShadowNode(sun, { cascades: 2, maxFar: 30 })),
        ({ renderer }) => (renderer.shadowMap.type = THREE.VSMShadowMap),
        ({ scene }) => (scene.overrideMaterial = new THREE.MeshNormalMaterial()),
      ]) {
        await withNodeRenderer((host) => {
          const stage = stageFor(host);
          change(stage);
          // Cascades are placed from the second frame on.
          stage.show(new THREE.Group());
          const buffer = bufferOf([...variedRows(true), { x: 4, y: 8, z: 3 }], { rotation: true });
          pictures.push(
            stage.compareWithPlain(
              buffer,
              new THREE.ConeGeometry(0.8, 1.6, 5),
              new THREE.MeshLambertMaterial(),
            ),
          );
        });
      }
      return pictures;
    },
  );
  assertAlike(results);
});

test('a pass with several outputs, after compileAsync', async ({ inPage }) => {
  const result = await inPage(
    async ({
      THREE,
      InstanceBufferMesh,
      bufferOf,
      variedRows,
      plainMeshes,
      renderer,
      scene,
      camera,
      setup,
      compare,
    }) => {
      const { RenderPipeline } = await import('three/webgpu');
      const { mrt, normalView, output, pass, vec4, velocity } = await import('three/tsl');
      const look = [
        bufferOf(variedRows(true), { rotation: true }),
        new THREE.BoxGeometry(),
        new THREE.MeshStandardMaterial(),
      ];
      const ours = new InstanceBufferMesh(...look);
      await renderer.compileAsync(ours, camera, scene);
      const drawn = pass(scene, camera).setMRT(mrt({ output, normal: normalView, velocity }));
      const [color, normal, motion] = ['output', 'normal', 'velocity'].map(
        (name) => drawn.getTextureNode(name).rgb,
      );
      const pipeline = new RenderPipeline(
        renderer,
        vec4(color.add(normal.abs()).mul(0.4).add(motion.abs().mul(9)), 1),
      );
      setup.render = () =>
        [0, 1, 2].forEach(() => (renderer._nodes.nodeFrame.update(), pipeline.render()));
      return compare(ours, plainMeshes(...look));
    },
  );
  assertAlike(result);
});

test('a material that reads vertexIndex leaves its pool once it has been built', async ({
  inPage,
}) => {
  const result = await inPage(async ({ THREE, InstanceBufferModel, show, compare }) => {
    const { MeshBasicNodeMaterial } = await import('three/webgpu');
    const { float, Fn, varying, vec3, vertexIndex } = await import('three/tsl');
    const colorNode = Fn(() => varying(vec3(float(vertexIndex).div(200), 0.2, 0.5)))();
    const material = new MeshBasicNodeMaterial({ colorNode });
    const balls = new THREE.Group();
    for (const x of [-2, 2])
      balls.add(new THREE.Mesh(new THREE.SphereGeometry(1.5, 16, 10), material).translateX(x));
    const model = InstanceBufferModel.from(balls);
    show(model);
    return compare(model, balls);
  });
  assertAlike(result);
});

test('a small geometry may have its values in a node, or in single bytes', async ({ inPage }) => {
  const results = await inPage(
    async ({ THREE, InstanceBufferMesh, InstanceBufferModel, bufferOf, spiralRows, ...stage }) => {
      const { MeshBasicNodeMaterial } = await import('three/webgpu');
      const { attribute, bufferAttribute, float, varying, vec3 } = await import('three/tsl');
      const buffer = bufferOf(spiralRows(20), { rotation: true });
      const shades = new THREE.BufferAttribute(
        Float32Array.from({ length: 72 }, (_, k) => (k % 7) / 6),
        3,
      );
      const ids = () =>
        new THREE.BufferAttribute(
          Uint8Array.from({ length: 24 }, (_, k) => k),
          1,
        );
      const box = () => new THREE.BoxGeometry().setAttribute('id', ids());
      return [
        bufferAttribute(shades),
        varying(vec3(float(attribute('id', 'uint')).div(24))),
      ].flatMap((colorNode) => {
        const material = new MeshBasicNodeMaterial({ colorNode });
        return [
          new InstanceBufferMesh(buffer, box(), material),
          new InstanceBufferModel(buffer, new THREE.Mesh(box(), material)),
        ].map((each) => stage.compare(each, stage.instancedTwin(buffer, box(), material)));
      });
    },
  );
  assertAlike(results);
});

test('growth, edits and clear() show; an edit uploads little, and dispose() frees what it took', async ({
  inPage,
}) => {
  const { pictures, sent, memory } = await inPage(async (stage) => {
    const {
      THREE,
      InstanceBuffer,
      InstanceBufferMesh,
      bufferOf,
      variedRows,
      plainMeshes,
      renderer,
      compare,
      show,
    } = stage;
    const [buffer, ...look] = [
      bufferOf(variedRows().slice(0, 2)),
      new THREE.BoxGeometry(),
      new THREE.MeshLambertMaterial(),
    ];
    const ours = new InstanceBufferMesh(buffer, ...look);
    const pictures = [
      () => {},
      () => buffer.addInstances(stage.rowsFor(buffer, variedRows().slice(2))),
      () => [
        new InstanceBuffer({ capacity: 1e6 }),
        buffer.setColor(3, 0, 0, 1),
        buffer.swapRemove(0),
      ],
      () => [buffer.clear(), show(ours), buffer.addInstance(0, 1, 0, 3, 3, 3)],
    ].map((change) => (change(), compare(ours, plainMeshes(buffer, ...look))));

    buffer.addColumns({ z: new Float32Array(50_000).fill(500) });
    show(ours);
    const uploads = stage.watchRecordUploads();
    show(ours, () => buffer.setColor(0, 1, 0, 0));
    const sent = uploads.take().map((call) => (call[3][0] ?? call[4]) * 16);
    ours.dispose();
    const memory = [];
    for (let round = 0; round < 2; round++) {
      const another = new InstanceBufferMesh(buffer, ...look);
      show(another);
      another.dispose();
      await new Promise((resolve) => setTimeout(resolve));
      const { attributes, textures, programs, geometries } = renderer.info.memory;
      memory.push([attributes, textures, programs, geometries]);
    }
    return { pictures, sent, memory };
  });
  assertAlike(pictures);
  assert.equal([sent, memory[1]], [[32 * 40], memory[0]]);
});

test('it draws the same under MeshletDrawingPipeline', async ({ inPage }) => {
  const result = await inPage(
    async ({ THREE, bufferOf, variedRows, renderer, compareWithPlain }) => {
      const { MeshletDrawingPipeline } =
        await import('three/addons/pipelines/MeshletDrawingPipeline.js');
      renderer.drawingPipeline = new MeshletDrawingPipeline();
      return compareWithPlain(
        bufferOf(variedRows(), { rotation: true }),
        new THREE.BoxGeometry(),
        new THREE.MeshLambertMaterial(),
      );
    },
  );
  assertAlike(result);
});

test('the wrong entry for a renderer names the right one, and a BundleGroup is refused', async ({
  inPage,
}) => {
  const errors = await inPage(
    async ({
      THREE,
      InstanceBufferMesh,
      bufferOf,
      errorOf,
      makeContext,
      withNodeRenderer,
      stageFor,
    }) => {
      const { BundleGroup, MeshBasicNodeMaterial } = await import('three/webgpu');
      const { instancedBufferAttribute } = await import('three/tsl');
      const forWebgl = await import('/web/three.js');
      const make = (Class, material = new THREE.MeshBasicMaterial()) =>
        new Class(bufferOf([{ z: -3 }]), new THREE.BoxGeometry(), material);
      const underWebgl = (object) =>
        errorOf(() =>
          new THREE.WebGLRenderer({ context: makeContext() }).render(
            object,
            new THREE.PerspectiveCamera(),
          ),
        );
      const underNodes = (object) =>
        withNodeRenderer((host) => errorOf(() => stageFor(host).show(object)));
      return [
        await underNodes(make(forWebgl.InstanceBufferMesh)),
        underWebgl(make(forWebgl.InstanceBufferMesh, new MeshBasicNodeMaterial())),
        underWebgl(make(InstanceBufferMesh)),
        await underNodes(
          make(
            InstanceBufferMesh,
            new MeshBasicNodeMaterial({
              colorNode: instancedBufferAttribute(
                new THREE.InstancedBufferAttribute(new Float32Array(3), 3),
              ),
            }),
          ),
        ),
        await underNodes(new BundleGroup().add(make(InstanceBufferMesh))),
      ];
    },
  );
  [
    /three\/webgpu'/,
    /three\/webgpu'/,
    /instancing-wasm\/three'/,
    /cannot follow culling/,
    /BundleGroup/,
  ].forEach((pattern, k) => assert.match(errors[k], pattern));
});

// Last, since three.js then keeps its one camera for full-screen passes reversed, for all renderers.
test('reversed depth, in perspective and orthographic views, with sorting and a far plane', async ({
  inPage,
}) => {
  const results = await inPage(({ THREE, withNodeRenderer, stageFor, bufferOf, variedRows }) =>
    withNodeRenderer(
      (host) => {
        const { renderer, scene, camera, setup, compareWithPlain, watchDraws } = stageFor(host);
        const flat = new THREE.OrthographicCamera(-5, 5, 5, -5, 1, 100).translateY(2).translateZ(9);
        const buffer = bufferOf([...variedRows(false, 0.6), { y: 1, z: -300 }]);
        const draws = watchDraws();
        setup.shadows = false;
        return [camera, flat].map((each) => {
          setup.render = () => renderer.render(scene, each);
          const material = new THREE.MeshBasicMaterial({ transparent: true });
          return {
            ...compareWithPlain(buffer, new THREE.BoxGeometry(), material, {
              sort: 'back-to-front',
            }),
            drawn: draws.take()[0].instances,
          };
        });
      },
      { reversedDepthBuffer: true },
    ),
  );
  assertAlike(results);
  assert.equal(
    results.map(({ drawn }) => drawn),
    [6, 6],
  );
});

test.run();
