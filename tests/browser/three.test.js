import * as assert from 'uvu/assert';
import { pageSuite } from '../support/page.js';
import { assertAlike } from '../support/pictures.js';

const test = pageSuite('three-stage.js');

test('it looks as an InstancedMesh does, with vertex colours and the caller’s own shader patch', async ({
  inPage,
}) => {
  const result = await inPage(({ THREE, bufferOf, variedRows, compareWithInstanced }) => {
    const geometry = new THREE.SphereGeometry(0.8, 8, 6);
    geometry.setAttribute('color', geometry.attributes.normal.clone());
    const material = new THREE.MeshLambertMaterial({ vertexColors: true });
    material.onBeforeCompile = (shader) => {
      shader.vertexShader = shader.vertexShader.replace(
        '#include <begin_vertex>',
        '$&\ntransformed.y += instanceMatrix[3].x / 4.0;',
      );
    };
    return compareWithInstanced(bufferOf(variedRows()), geometry, material);
  });
  assertAlike(result);
});

test('growth of the buffer or the heap, clear() and a lost context all just work', async ({
  inPage,
}) => {
  const results = await inPage(async (stage) => {
    const {
      gl,
      THREE,
      InstanceBuffer,
      InstanceBufferMesh,
      bufferOf,
      variedRows,
      plainMeshes,
      memoryUsage,
      show,
      compare,
    } = stage;
    const look = [new THREE.BoxGeometry(), new THREE.MeshLambertMaterial()];
    const buffer = bufferOf([{ y: 1, sx: 2 }]);
    const mesh = new InstanceBufferMesh(buffer, ...look);
    const check = (beforeRender) => compare(mesh, plainMeshes(buffer, ...look), beforeRender);
    const all = [check()];
    buffer.addInstances(stage.rowsFor(buffer, variedRows()));
    all.push(check());
    buffer.setColor(3, 1, 0, 0);
    all.push(check(() => new InstanceBuffer({ capacity: memoryUsage().heapBytes >> 5 }).dispose()));
    buffer.clear();
    all.push({ covered: Infinity, wrong: stage.differences(show(mesh), show(new THREE.Group())) });
    buffer.addInstances(stage.rowsFor(buffer, variedRows(true)));
    mesh.clear();
    all.push(check());
    const context = stage.contextSwitch(gl);
    await context.lose();
    buffer.setScale(0, 2, 2, 2);
    await context.restore();
    gl.getError();
    return [...all, check()];
  });
  assertAlike(results);
});

test('two renderers both see every change', async ({ inPage }) => {
  const results = await inPage((one) =>
    one.withStage((other) => {
      const look = [new one.THREE.BoxGeometry(), new one.THREE.MeshBasicMaterial()];
      const buffer = one.bufferOf(
        Array.from({ length: 300 }, (_, i) => ({ x: i / 50 - 3, y: 1, sx: 0.02 })),
      );
      const mesh = new one.InstanceBufferMesh(buffer, ...look);
      for (const stage of [one, other]) stage.show(mesh);
      return [
        [one, 0],
        [other, 299],
        [one, 150],
      ].map(([stage, index]) => {
        buffer.setScale(index, 1, 3, 1);
        return stage.compare(mesh, one.plainMeshes(buffer, ...look));
      });
    }),
  );
  assertAlike(results);
});

test('custom shaders get the user’s attributes, instanceMatrix and the colour', async ({
  inPage,
}) => {
  const seen = await inPage(({ gl, THREE, InstanceBufferMesh, SIDE, bufferOf, show, picture }) => {
    const buffer = bufferOf([{ y: 0.1, sx: 2, sz: 2, g: 0.4, a: 0.6, glow: 0.2 }], {
      attributes: { glow: 1 },
    });
    const vertexShader = `attribute float glow; varying vec3 paint;
      void main() {
        paint = vec3(glow, instanceColor.g, instanceAlpha);
        gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1);
      }`;
    const fragmentShader =
      'precision highp float; varying vec3 paint; void main() { gl_FragColor = vec4(paint, 1); }';
    const declared =
      'attribute vec3 position; attribute mat4 instanceMatrix; uniform mat4 projectionMatrix, modelViewMatrix;';
    const materials = [
      new THREE.ShaderMaterial({ vertexShader, fragmentShader }),
      new THREE.RawShaderMaterial({ vertexShader: declared + vertexShader, fragmentShader }),
    ];
    return [2, -2].flatMap((sx) =>
      materials.map((material) => {
        buffer.setScale(0, sx, 1, 2);
        show(new InstanceBufferMesh(buffer, new THREE.BoxGeometry(), material));
        return [...picture(gl, SIDE / 2, SIDE / 2, 1, 1)];
      }),
    );
  });
  assert.equal(seen, Array(4).fill([51, 102, 153, 255]));
});

test('a still frame uploads nothing; dispose() frees all of ours and leaves the caller’s as it was', async ({
  inPage,
}) => {
  const result = await inPage(
    ({
      gl,
      THREE,
      InstanceBufferMesh,
      bufferOf,
      variedRows,
      memoryUsage,
      renderer,
      scene,
      show,
      spyOn,
      rowsFor,
    }) => {
      const [geometry, material] = [
        new THREE.BoxGeometry(),
        new THREE.MeshStandardMaterial({ side: THREE.DoubleSide, transparent: true }),
      ];
      const state = () =>
        JSON.stringify(
          [
            geometry,
            { ...material, _listeners: material._listeners?.dispose.length ?? 0 },
            THREE.ShaderChunk,
          ].map((each) => Object.entries(each)),
        );
      const [before, buffer] = [state(), bufferOf(variedRows(true))];
      const lamp = Object.assign(new THREE.PointLight(), { castShadow: true });
      scene.add(lamp);
      show(new THREE.Group());
      const [made, deleted] = [spyOn(gl, 'createBuffer'), spyOn(gl, 'deleteBuffer')];
      const held = () => [made.length - deleted.length, renderer.info.programs.length];
      const idle = held();

      const mesh = new InstanceBufferMesh(buffer, geometry, material);
      show(mesh);
      buffer.addInstances(rowsFor(buffer, variedRows()));
      show(mesh);
      const uploads = [
        spyOn(gl, 'bufferSubData'),
        spyOn(gl, 'bufferData'),
        spyOn(gl, 'texSubImage2D'),
      ];
      show(mesh);
      const [uploaded, used] = [uploads.flat().length, memoryUsage().usedBytes];
      mesh.dispose();
      const freed = memoryUsage().usedBytes < used;
      return [
        uploaded,
        freed,
        String(held()) === String(idle) || [idle, held()],
        state() === before,
      ];
    },
  );
  assert.equal(result, [0, true, true, true]);
});

test.run();
