/** A walking crowd among props: five kinds of model in one buffer and one InstanceBufferModel. */
import * as THREE from 'three';
import { InstanceBuffer } from '../web/index.js';
import { InstanceBufferModel } from '../web/three.js';
import { addCountControl } from './shell/slider.js';
import { Lasso } from './shell/lasso.js';
import { openStage } from './shell/stage.js';
import { ThreeView } from './shell/three-view.js';
import { createProps } from './world/props.js';
import { createWalker } from './world/walker.js';

/** @import { Scene, Stage } from './shell/stage.js' */

const [WALK, CHEER] = [0, 1];
const [WALKERS, PROPS] = [1, 2];
/** In metres: how far one cycle of the walk goes, and the ground for each walker, squared. */
const [STRIDE, ROOM] = [1.5, 14];

/** Walkers come first in the buffer. Each goes round a circle of its own. */
class Park {
  instances = new InstanceBuffer({ rotation: true, attributes: { animation: 3 } });
  /** @type {Set<number>} */
  selected = new Set();
  #paths;

  /**
   * @param {number} count of walkers
   * @param {number[]} shares of each kind of prop
   */
  constructor(count, shares) {
    THREE.MathUtils.seededRandom(5);
    const random = () => THREE.MathUtils.seededRandom();
    const { instances } = this;
    const anywhere = () => (random() - 0.5) * Math.sqrt(count * ROOM);
    this.#paths = Array.from({ length: count }, () => ({
      x: anywhere(),
      z: anywhere(),
      radius: (2 + 5 * random()) * (random() < 0.5 ? -1 : 1),
      angle: 7 * random(),
      pace: 0.8 + 0.4 * random(),
      color: new THREE.Color().setHSL(random(), 0.45, 0.75),
    }));
    instances.resize(count);
    instances.setColumn('layers', new Uint8Array(count).fill(WALKERS));
    this.#paths.forEach((_, index) => this.#dress(index));
    shares.forEach((share, k) => {
      for (let left = (count * share) / 5; left > 0; left--) {
        const half = Math.PI * random();
        const index = instances.addInstances([
          {
            x: anywhere(),
            z: anywhere(),
            qy: Math.sin(half),
            qw: Math.cos(half),
            animation: [0, half, 1],
          },
        ]);
        instances.setKind(index, k + 1);
        instances.setLayers(index, PROPS);
      }
    });
    this.walk(0);
  }

  /** @param {number} index */
  #dress(index) {
    const { color, pace } = this.#paths[index];
    const cheers = this.selected.has(index);
    const { r, g, b } = cheers ? new THREE.Color(2.2, 1.3, 0.1) : color;
    this.instances.setColor(index, r, g, b);
    this.instances.setAttribute(index, 'animation', cheers ? CHEER : WALK, index / 7, pace);
  }

  /** @param {Iterable<number>} indices */
  select(indices) {
    const before = this.selected;
    this.selected = new Set(indices);
    for (const index of [...before, ...this.selected]) this.#dress(index);
  }

  /** @param {number} seconds */
  walk(seconds) {
    this.#paths.forEach((path, index) => {
      if (this.selected.has(index)) return;
      const { x, z, radius, pace } = path;
      const angle = (path.angle += (seconds * pace * STRIDE) / radius);
      this.instances.setTransform(
        index,
        x - radius * Math.cos(angle),
        0,
        z + radius * Math.sin(angle),
      );
      this.instances.setRotation(index, 0, Math.sin(angle / 2), 0, Math.cos(angle / 2));
    });
  }
}

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
function createCrowd(stage) {
  const { camera, gui } = stage;
  const view = new ThreeView(stage, { range: 160, shadowRange: 45 });
  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(4000, 4000, 16, 16).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ color: 0x9db36a }),
  );
  ground.receiveShadow = true;
  view.scene.add(ground);

  const { model, clips } = createWalker();
  const props = createProps();
  const models = [{ levels: [model], clips }, ...props.map((prop) => prop.model)];

  const count = addCountControl(gui, { label: 'Walkers', usual: 1000, most: 100_000 });
  let { park, crowd } = fillPark();
  const disposePark = () =>
    [crowd.removeFromParent(), park.instances].forEach((each) => each.dispose());
  count.onFinishChange(() => {
    disposePark();
    ({ park, crowd } = fillPark());
  });

  function fillPark() {
    const filled = new Park(
      count.getValue(),
      props.map(({ share }) => share),
    );
    const object = new InstanceBufferModel(filled.instances, models, {
      lodSizes: [0.12],
      minSize: 0.006,
      hysteresis: 0.1,
      maxDistance: 160,
    });
    object.castShadow = object.receiveShadow = true;
    view.scene.add(object);
    return { park: filled, crowd: object };
  }

  const walkerBox = new THREE.Box3().setFromObject(model);
  const box = new Lasso(
    stage,
    (polygon) => {
      const options = { polygon, meshBounds: walkerBox, layerMask: WALKERS };
      park.select(park.instances.queryFrustum(camera.viewProjection, options));
      stage.redraw();
    },
    { rectangle: true },
  );
  gui.add(box, 'enabled').name('Select');
  camera.place({
    eye: [16, 11, 22],
    target: [0, 1, 0],
    far: 2000,
    maxDistance: 120,
    panRadius: 60,
  });

  return {
    caption:
      'Five kinds of model share one buffer, and the GPU animates them. With Shift or Select on, drag a box around walkers, or click one, to make them cheer.',
    advance(seconds) {
      crowd.time += seconds;
      park.walk(seconds);
    },
    tap(ray) {
      const index = view.pick(crowd, ray)?.instanceId;
      park.select(index !== undefined && !park.instances.getKind(index) ? [index] : []);
    },
    draw: () => view.render(park.instances.count, { Selected: park.selected.size }),
    dispose: () => [disposePark(), box.dispose(), view.dispose()],
  };
}

openStage()?.show('crowd', createCrowd);
