/** A forest in front of a camera, as we draw it and as InstancedMesh2 does. */
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import * as THREE from 'three';
import { InstanceBuffer } from '../../web/index.js';
import { InstanceBufferModel } from '../../web/three.js';
import { seeded } from '../support/random.js';
import { drawNothing, makeContext } from './context.js';
import { readPicture } from './picture-error.js';

export const AREA_OF_EACH = 200;

/** A square that starts 25 in front of the camera. */
export function scatter(count, kinds) {
  const random = seeded(23);
  const side = Math.sqrt(AREA_OF_EACH * count);
  const [matrices, matrix] = [new Float32Array(16 * count), new THREE.Matrix4()];
  for (let i = 0; i < count; i++) {
    matrix
      .makeRotationY(random.between(0, 7))
      .scale(new THREE.Vector3().setScalar(random.between(0.8, 1.2)))
      .setPosition(side * random.between(-0.5, 0.5), 0, -25 - side * random.next())
      .toArray(matrices, 16 * i);
  }
  return { matrix: matrices, kind: Uint16Array.from({ length: count }, (_, i) => i % kinds) };
}

export function ourObjects(models, columns, options) {
  const buffer = new InstanceBuffer({ rotation: true, capacity: columns.kind.length });
  buffer.addColumns(columns);
  return [new InstanceBufferModel(buffer, models, options)];
}

/** One for each mesh of each model. With `built`, they have our simplified levels at the same distances, and `quads` for our impostors. */
export function theirObjects(sources, { matrix, kind }, renderer, built, quads) {
  return sources.flatMap((source, k) =>
    source.children.map(({ geometry, material }, part) => {
      const own = [...kind.keys()].filter((i) => kind[i] === k);
      const mesh = new InstancedMesh2(geometry.clone(), material, {
        capacity: own.length,
        renderer,
      });
      mesh.addInstances(own.length);
      own.forEach((i, id) => mesh.setMatrixAt(id, new THREE.Matrix4().fromArray(matrix, 16 * i)));
      const { radius } = new THREE.Box3()
        .setFromObject(source)
        .getBoundingSphere(new THREE.Sphere());
      built?.[k].levels.slice(1).forEach((level, step) => {
        const distance = radius + (built[k].errors[step + 1] * 90) / Math.tan(Math.PI / 6);
        // A level may have lost a mesh altogether.
        const simpler = level.children[part]?.geometry ?? drawNothing(geometry.clone());
        if (level.isMesh && !part) mesh.addLOD(quads[k].geometry, quads[k].material, distance);
        else mesh.addLOD(simpler, material, distance);
      });
      mesh.computeBVH();
      return mesh;
    }),
  );
}

export function forestStage(options) {
  const { renderer, gl, drain } = makeContext(options);
  renderer.setSize(320, 180);
  const sun = new THREE.DirectionalLight('white', 2.5);
  sun.position.set(2, 3, 1);
  const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight('white', 'dimgray', 1.2));
  scene.background = new THREE.Color('lightsteelblue');
  const camera = new THREE.PerspectiveCamera(60, 16 / 9, 1, 20_000);
  camera.position.set(0, 45, 0);
  camera.rotation.x = -0.35;
  const frame = () => renderer.render(scene, camera);
  const withObjects = (objects, action) => {
    scene.add(...objects);
    const result = action();
    scene.remove(...objects);
    return result;
  };
  const drawn = () => {
    const { triangles, calls } = renderer.info.render;
    return `${triangles.toLocaleString('en')} triangles in ${calls} draws`;
  };
  const wholeFrameOf = (objects) => {
    const run = () => withObjects(objects, () => (frame(), readPicture(renderer)));
    return { run, samples: 1, warmups: 0, drawn };
  };
  return { renderer, gl, drain, camera, frame, withObjects, wholeFrameOf };
}
