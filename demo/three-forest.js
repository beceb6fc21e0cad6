/** The forest again, drawn by three.js with its stock materials and shadows. */
import { Color, Mesh, MeshLambertMaterial, PlaneGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { InstanceBufferMesh } from '../web/three.js';
import { addCountControl } from './shell/count-control.js';
import { openStage } from './shell/stage.js';
import { ThreeView } from './shell/three-view.js';
import { Island } from './world/island.js';
import { createTreeShapes } from './world/tree-shapes.js';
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
    forest = growForest();
  });
  gui.add(sun, 'castShadow').name('Shadows');

  function growForest() {
    const island = new Island(count.getValue());
    const trees = island.plantTrees();
    convertToLinear(trees);
    const mesh = new InstanceBufferMesh(trees, near, [foliage, bark], {
      lod: [
        { distance: 130, geometry: crowns[1], material: foliage },
        { distance: 230, geometry: crowns[2], material: foliage },
      ],
      maxDistance: RANGE,
    });
    mesh.castShadow = mesh.receiveShadow = true;
    scene.add(mesh);
    ground.geometry = island.createGround();
    island.takeOff(camera, RANGE);
    const dispose = () =>
      [mesh.removeFromParent(), trees, ground.geometry].forEach((each) => each.dispose());
    return { island, trees, mesh, woodcutter: new Woodcutter(trees), dispose };
  }

  return {
    caption:
      'An InstanceBufferMesh in a three.js scene, with stock materials, shadows and levels of detail. Click or tap a tree to fell it.',
    advance: (seconds) => forest.island.fly(camera, seconds),
    tap: (ray) => forest.woodcutter.fell(view.pick(forest.mesh, ray)),
    draw(hover) {
      if (forest.woodcutter.update()) stage.redraw();
      forest.woodcutter.highlight(hover ? view.pick(forest.mesh, hover) : undefined);
      return view.render(forest.trees.count);
    },
    dispose: () => [forest, view].forEach((each) => each.dispose()),
  };
}

openStage()?.show(createThreeForest);
