import { InstanceBufferMesh } from 'instancing-wasm/three';
import { differences, makeContext, picture } from 'pixels';
import * as post from 'postprocessing';
import * as THREE from 'three';

const gl = makeContext();
const renderer = new THREE.WebGLRenderer({ canvas: gl.canvas, context: gl });
const camera = new THREE.PerspectiveCamera(50, 1, 1, 12).translateZ(6);

const theirs = new THREE.InstancedMesh(
  new THREE.TorusGeometry(0.7, 0.3),
  new THREE.MeshBasicMaterial({ color: 'teal' }),
  3,
);
for (let i = 0; i < 3; i++)
  theirs.setMatrixAt(i, new THREE.Matrix4().makeRotationY(i).setPosition(2 * i - 2, 0, -i));

const selecting = (effect, object) => (
  effect.selection.add(object),
  new post.EffectPass(camera, effect)
);
const PASSES = [
  (scene) => new post.NormalPass(scene, camera),
  () => new post.EffectPass(camera, new post.DepthEffect()),
  (scene, object) => selecting(new post.OutlineEffect(scene, camera, { edgeStrength: 5 }), object),
  (scene, object) =>
    selecting(
      new post.SelectiveBloomEffect(scene, camera, { luminanceThreshold: 0, intensity: 4 }),
      object,
    ),
];

function show(makePass, object) {
  const scene = new THREE.Scene().add(object);
  const composer = new post.EffectComposer(renderer);
  composer.addPass(new post.RenderPass(scene, camera));
  composer.addPass(makePass(scene, object));
  for (let frame = 0; frame < 2; frame++) composer.render(0);
  return picture(gl);
}

window.results = PASSES.map((makePass) => {
  const [ours, expected, empty] = [
    InstanceBufferMesh.from(theirs),
    theirs.clone(),
    new THREE.Group(),
  ].map((object) => show(makePass, object));
  return { covered: differences(expected, empty), wrong: differences(ours, expected) };
});
