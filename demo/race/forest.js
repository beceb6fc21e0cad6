/** A race over a forest of real trees. */
import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import * as THREE from 'three';
import { InstanceBuffer } from '../../web/index.js';
import { buildLevels } from '../../web/three-levels.js';
import { InstanceBufferModel } from '../../web/three.js';
import { disposeMeshes, meshesOf } from '../world/forest/meshes.js';
import { AREA_PER_TREE, growTrees } from '../world/forest/trees.js';
import { seededRandom } from '../world/random.js';
import { OURS } from './course.js';

/** @import { BuiltModel } from '../../web/three-levels.js' */
/** @import { Course } from './course.js' */

const FOV = 60;
/** In metres: the camera's height, and its distance from the forest's edge. */
const [HEIGHT, SETBACK] = [45, 25];

const sideOf = (/** @type {number} */ count) => Math.sqrt(AREA_PER_TREE * count);

/** @param {THREE.Object3D[]} objects */
function inDaylight(...objects) {
  const sun = new THREE.DirectionalLight(0xffdcae, 3.6);
  sun.position.set(-2, 3, 1);
  const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight(0xb4d2ff, 0x8a8560, 1.9));
  scene.background = new THREE.Color(0x9db36a);
  return scene.add(...objects);
}

/** @param {number} count */
function plant(count) {
  const random = seededRandom();
  const side = sideOf(count);
  const trees = new InstanceBuffer({ capacity: count, rotation: true });
  for (let index = 0; index < count; index++) {
    const [size, halfTurn] = [0.8 + 0.4 * random(), Math.PI * random()];
    trees.addInstance(side * (random() - 0.5), 0, -SETBACK - side * random(), size, size, size);
    trees.setRotation(index, 0, Math.sin(halfTurn), 0, Math.cos(halfTurn));
    trees.setKind(index, index % 2);
  }
  return trees;
}

/**
 * An InstancedMesh2 for each mesh of each model.
 * @param {InstanceBuffer} trees
 * @param {BuiltModel[]} models
 * @param {THREE.WebGLRenderer} renderer
 * @param {boolean} simplified whether it gets our levels, from where their errors are under a pixel
 */
function createPeer(trees, models, renderer, simplified) {
  const pixelsPerUnit = renderer.domElement.height / 2 / Math.tan((FOV * Math.PI) / 360);
  const matrix = new THREE.Matrix4();
  const meshes = models.flatMap(({ levels, errors }, kind) => {
    const indices = [...Array(trees.count).keys()].filter((index) => trees.getKind(index) === kind);
    const { radius } = new THREE.Box3()
      .setFromObject(levels[0])
      .getBoundingSphere(new THREE.Sphere());
    return meshesOf(levels[0]).map(({ geometry, material }, part) => {
      // It writes to the geometries that it is given.
      const mesh = new InstancedMesh2(geometry.clone(), material, {
        capacity: indices.length,
        renderer,
      });
      mesh.addInstances(indices.length);
      indices.forEach((index, id) => mesh.setMatrixAt(id, trees.getMatrix(index, matrix)));
      for (let k = 1; simplified && k < levels.length && levels[k].name !== 'impostor'; k++)
        mesh.addLOD(
          meshesOf(levels[k])[part].geometry.clone(),
          material,
          radius + errors[k] * pixelsPerUnit,
        );
      mesh.computeBVH();
      return mesh;
    });
  });
  const object = inDaylight(...meshes);
  return {
    object,
    dispose: () => [disposeMeshes(object), meshes.forEach((each) => each.dispose())],
  };
}

/** @type {Course} */
export const FOREST = {
  things: 'trees',
  counts: [100, 1000, 10_000],
  about:
    'Textured pines and oaks, of 14,000 to 20,000 triangles each, stretch away from the camera.',
  warning: (count) =>
    count > 3000
      ? 'At full detail a frame has over 100 million triangles, which can stall a slow GPU for a long time.'
      : 'Setting up builds the trees’ levels, which takes a few seconds.',
  createCamera: (count, aspect) =>
    new THREE.PerspectiveCamera(FOV, aspect, 1, 2 * sideOf(count) + 200)
      .translateY(HEIGHT)
      .rotateX(-0.35),

  async *enter(count, renderer, signal) {
    /** @type {BuiltModel[]} */
    const models = [];
    for (const tree of await growTrees())
      models.push(await buildLevels(tree, { renderer, signal }));
    const trees = plant(count);
    const ours = new InstanceBufferModel(trees, models);
    yield {
      name: OURS,
      does: 'Culls each tree, and draws it from buildLevels: simplified, or far away as an impostor, to within about a pixel.',
      object: inDaylight(ours),
      dispose() {
        for (const each of [ours, trees, ...models]) each.dispose();
        for (const { levels } of models) disposeMeshes(levels[0]);
      },
    };
    yield {
      name: 'InstancedMesh2 with our levels',
      does: 'Culls through its BVH, and is lent our simplified levels. It has no impostors.',
      ...createPeer(trees, models, renderer, true),
    };
    yield {
      name: 'InstancedMesh2',
      does: 'Culls through its BVH, and draws each tree in full, since it cannot make levels.',
      ...createPeer(trees, models, renderer, false),
    };
  },
};
