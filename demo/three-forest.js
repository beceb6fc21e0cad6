/** The forest again, drawn by three.js with its stock materials and shadows. */
import {
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  Raycaster,
  Scene,
  WebGLRenderer,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { InstanceBufferMesh } from '../web/three.js';
import { addCountControl } from './shell/count-control.js';
import { formatTimeSince } from './shell/panels.js';
import { openStage } from './shell/stage.js';
import { Island } from './world/island.js';
import { createTreeShapes } from './world/tree-shapes.js';
import { Woodcutter } from './world/woodcutter.js';

/** @import { Ray } from './shell/orbit-camera.js' */
/** @import { Scene as StageScene, Stage } from './shell/stage.js' */

const RANGE = 480;
const HAZE = new Color(0xf3dfc1);

function createSun() {
  const sun = new DirectionalLight(0xffdcae, 3.6);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(2048);
  sun.shadow.bias = -0.001;
  Object.assign(sun.shadow.camera, { left: -170, right: 170, top: 110, bottom: -110, far: 600 });
  return sun;
}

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
  const { canvas, camera, gui } = stage;
  const renderer = new WebGLRenderer({ canvas, context: stage.gl });
  renderer.shadowMap.enabled = true;
  const sun = createSun();
  const sea = new Mesh(
    new PlaneGeometry(1e4, 1e4, 8, 8).rotateX(-Math.PI / 2),
    new MeshLambertMaterial({ color: 0x3f9fd0 }),
  );
  const ground = new Mesh(undefined, new MeshLambertMaterial({ color: 0x8ba34e }));
  sea.receiveShadow = ground.receiveShadow = true;
  const scene = new Scene().add(
    sun,
    sun.target,
    new HemisphereLight(0xb4d2ff, 0x8a8560, 1.9),
    sea,
    ground,
  );
  scene.background = HAZE;
  scene.fog = new Fog(HAZE, 130, RANGE - 40);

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

  const raycaster = new Raycaster(undefined, undefined, 0, RANGE);
  /** @param {Ray} ray */
  function treeOn({ origin, direction }) {
    raycaster.ray.origin.fromArray(origin);
    raycaster.ray.direction.fromArray(direction);
    return raycaster.intersectObject(forest.mesh)[0]?.instanceId;
  }

  return {
    caption:
      'An InstanceBufferMesh in a three.js scene, with stock materials, shadows and levels of detail. Click or tap a tree to fell it.',
    advance: (seconds) => forest.island.fly(camera, seconds),
    tap: (ray) => forest.woodcutter.fell(treeOn(ray)),
    draw(hover) {
      if (forest.woodcutter.update()) stage.redraw();
      forest.woodcutter.highlight(hover ? treeOn(hover) : undefined);
      sun.target.position.copy(camera.controls.target);
      sun.position.set(-220, 150, 80).add(sun.target.position);

      const start = performance.now();
      forest.mesh.update(camera.lens, [sun]);
      const Culling = formatTimeSince(start);
      renderer.setViewport(0, 0, canvas.width, canvas.height);
      renderer.render(scene, camera.lens);
      const { calls, triangles } = renderer.info.render;
      return {
        instances: forest.trees.count,
        drawCalls: calls,
        more: { Culling, Triangles: triangles },
      };
    },
    dispose: () => [forest, renderer].forEach((each) => each.dispose()),
  };
}

openStage()?.show(createThreeForest);
