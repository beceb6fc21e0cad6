/** The forest again, drawn by three.js with its stock materials and shadows. */
import { Color, Mesh, MeshLambertMaterial, PlaneGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { InstanceBufferMesh } from '../web/three.js';
import { addCountControl } from './shell/slider.js';
import { openStage } from './shell/stage.js';
import { ThreeView } from './shell/three-view.js';
import { Island } from './world/island.js';
import { pickTree } from './world/tree-picker.js';
import { createTreeShapes, LEVEL_DISTANCES } from './world/tree-shapes.js';
import { Woodcutter } from './world/woodcutter.js';

/** @import { Scene as StageScene, Stage } from './shell/stage.js' */

const RANGE = 480;

/**
 * The trees' colours are sRGB, and three.js lights in linear colour.
 * @param {import('../web/index.js').InstanceBuffer} trees
 */
function convertToLinear(trees) {
  const { stride, colorOffset } = trees.drawInfo();
  const floats = trees.edit();
  const color = new Color();
  for (let at = colorOffset / 4; at < floats.length; at += stride / 4) {
    color.fromArray(floats, at).convertSRGBToLinear().toArray(floats, at);
  }
}

/**
 * @param {Stage} stage
 * @returns {StageScene}
 */
function createThreeForest(stage) {
  const { camera, gui } = stage;
  const view = new ThreeView(stage, { range: RANGE, shadowRange: 170 });
  const { scene, sun } = view;
  const sea = new Mesh(
    new PlaneGeometry(1e4, 1e4, 8, 8).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ color: 0x3f9fd0 }),
  );
  const ground = new Mesh(undefined, new MeshLambertMaterial({ color: 0x8ba34e }));
  sea.receiveShadow = ground.receiveShadow = true;
  scene.add(sea, ground);

  const { trunk, crowns } = createTreeShapes();
  const near = mergeGeometries([crowns[0], trunk], true);
  for (const geometry of [near, ...crowns]) geometry.computeVertexNormals();
  const foliage = new MeshLambertMaterial({ flatShading: true });
  const bark = new MeshLambertMaterial({ color: 0xe08a90, flatShading: true });

  const count = addCountControl(gui, { label: 'Trees', usual: 5000, most: 1_000_000 });
  let forest = growForest();
  count.onFinishChange(() => {
    forest.dispose();
    forest = growForest(forest.island);
  });
  gui.add(sun, 'castShadow').name('Shadows');

  /** @param {Island} [before] */
  function growForest(before) {
    const island = new Island(count.getValue());
    const trees = island.plantTrees();
    convertToLinear(trees);
    const mesh = new InstanceBufferMesh(trees, near, [foliage, bark], {
      lod: LEVEL_DISTANCES.map((distance, k) => ({
        distance,
        geometry: crowns[k + 1],
        material: foliage,
      })),
      maxDistance: RANGE,
    });
    mesh.castShadow = mesh.receiveShadow = true;
    scene.add(mesh);
    ground.geometry = island.createGround();
    island.takeOff(camera, RANGE, before);
    const dispose = () =>
      [mesh.removeFromParent(), trees, ground.geometry].forEach((each) => each.dispose());
    return { island, trees, mesh, woodcutter: new Woodcutter(trees), dispose };
  }

  return {
    caption:
      'The same forest in three.js, with its own materials and shadows. Each camera and light gets just the trees that it sees. Click or tap one to fell it.',
    advance: (seconds) => forest.island.fly(camera, seconds),
    tap: (ray) => forest.woodcutter.fell(pickTree(forest, ray, RANGE)),
    draw(hover) {
      if (forest.woodcutter.update()) stage.redraw();
      forest.woodcutter.highlight(hover ? pickTree(forest, hover, RANGE) : undefined);
      return view.render(forest.trees.count);
    },
    dispose: () => [forest, view].forEach((each) => each.dispose()),
  };
}

openStage()?.show('three.js', createThreeForest);
