/** Our objects among other code that walks a scene, and materials whose hooks keep their GLSL anywhere. */
import * as THREE from 'three';
import { OBJExporter } from 'three/addons/exporters/OBJExporter.js';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CellGrid } from '../web/index.js';
import { CellGridMesh, InstanceBufferMesh, InstanceBufferModel } from '../web/three.js';
import { ownCodeOf } from '../web/three/drawing/shader-hooks.js';
import { obstacleIn } from '../web/three/levels/materials.js';
import { throwsError } from './support/checks.js';
import { line } from './support/scenes.js';

function sceneOfEachClass() {
  const look = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
  const grid = new CellGrid();
  grid.set(0, 0, 0, 1);
  const objects = [
    new InstanceBufferMesh(line(3), ...look),
    new InstanceBufferModel(line(3), new THREE.Mesh(...look)),
    new CellGridMesh(grid, { getMeshesAndMaterial: () => [look] }),
  ];
  for (const object of objects) object.castShadow = true;
  return new THREE.Scene().add(...objects);
}

test('a traverse that asks what a renderer would ask meets only the objects themselves', () => {
  const scene = sceneOfEachClass();
  const camera = new THREE.PerspectiveCamera().translateZ(5);
  camera.updateMatrixWorld();
  const frustum = new THREE.Frustum().setFromProjectionMatrix(
    camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
  );
  const questions = [
    (each) =>
      each.layers.test(camera.layers) &&
      each.castShadow &&
      (!each.frustumCulled || each.intersectsFrustum(frustum)),
    (each) => !each.isBatchedMesh && !each.morphTexture,
  ];
  for (const walk of ['traverse', 'traverseVisible']) {
    for (const question of questions) {
      const met = [];
      scene[walk](
        (each) => each.isMesh && met.push([each.id, question(each), each.children.length]),
      );
      assert.equal(
        met,
        scene.children.map(({ id }) => [id, true, 0]),
        `${walk}: ${question}`,
      );
    }
  }
});

test('after a ray, the flags read as they were set', () => {
  for (const object of sceneOfEachClass().children) {
    object.frustumCulled = false;
    new THREE.Raycaster().intersectObject(object, false);
    assert.equal([object.castShadow, object.frustumCulled], [true, false]);
  }
});

test('a traverse may count vertices, but an exporter is told what to use', () => {
  const scene = sceneOfEachClass();
  const counts = [];
  scene.traverse((each) => each.isMesh && counts.push(each.geometry.attributes.position.count));
  assert.equal(counts, [24, 3, 3]);
  for (const object of scene.children.slice(1))
    throwsError(() => new OBJExporter().parse(object), TypeError, /use toInstancedMesh\(\)/);
});

const BY_OBJECT = 'transformed += modelMatrix[3].xyz;';
const NUMBERED = 'transformed.x += float(gl_VertexID);';
const PAINTED = 'diffuseColor.r = 0.0;';
const BEGIN = '#include <begin_vertex>';

/** The same edit, with its GLSL in the hook's own text, in a constant, behind a helper and in a chunk. */
function hooksThatAdd(stage, glsl) {
  const place = stage === 'vertexShader' ? BEGIN : '#include <color_fragment>';
  const add = (shader, code) => (shader[stage] = shader[stage].replace(place, `$&\n${code}`));
  THREE.ShaderChunk.callers_own = glsl;
  return [
    new Function('shader', `shader.${stage} = shader.${stage}.replace('${place}', '$&\\n${glsl}')`),
    (shader) => (shader[stage] = shader[stage].replace(place, `$&\n${glsl}`)),
    (shader) => add(shader, glsl),
    (shader) => add(shader, '#include <callers_own>'),
  ].map((onBeforeCompile) => Object.assign(new THREE.MeshLambertMaterial(), { onBeforeCompile }));
}

test('from, pooling and impostors decide by what a hook makes, wherever its GLSL is kept', () => {
  const isInstanced = (material) => {
    const meshes = [0, 1].map(() => new THREE.Mesh(new THREE.BoxGeometry(), material));
    return InstanceBufferModel.from(new THREE.Group().add(...meshes)).count === 2;
  };
  const decisions = (material) =>
    [
      isInstanced(material),
      ownCodeOf(material).vertex.includes('gl_VertexID'),
      !obstacleIn(material),
    ].join();
  for (const [stage, glsl, expected] of [
    ['vertexShader', 'transformed.x += 1.0;', 'true,false,true'],
    ['vertexShader', `// ${BY_OBJECT} ${NUMBERED}`, 'true,false,true'],
    ['vertexShader', BY_OBJECT, 'false,false,true'],
    ['vertexShader', NUMBERED, 'true,true,true'],
    ['fragmentShader', PAINTED, 'true,false,false'],
  ])
    assert.equal(hooksThatAdd(stage, glsl).map(decisions), Array(4).fill(expected), glsl);
});

test.run();
