/** Eight copies of a model, each turned another way, in front of a camera. */
import {
  Box3,
  Color,
  DirectionalLight,
  HemisphereLight,
  Matrix4,
  PerspectiveCamera,
  Scene,
  Vector3,
} from 'three';
import { isFreeName } from '../../for-adapters.js';
import { InstanceBuffer } from '../../index.js';
import { ROW_PIXELS } from './offscreen.js';
import { SKY } from './pictures.js';
import { boxAround, radiusOf } from './pieces.js';
import { isSeen } from './subject.js';

/** @import { Piece } from './pieces.js' */
/** @import { Subject } from './subject.js' */

const [COLUMNS, ROWS] = [4, 2];
/** In radians, for all but the last copy. Far things are mostly seen from low down. */
const ELEVATIONS = [0, 0.1, 0.2, 0.3, 0.45, 0.7, 1.1];
const [LEVEL, FROM_BELOW] = [0.05, -0.6];
/** In sizes of the model: the side of each copy's tile, and the camera's distance. */
const [TILE, DISTANCE] = [1.2, 20];
/** In radians. The camera looks along no axis, so that a wind which blows along one still shows. */
const [PITCH, YAW] = [-0.3, 0.7];

/**
 * A buffer with all that the model reads of its instances.
 * @param {Subject} subject
 * @param {number[]} matrix sixteen for each instance
 * @param {[name: string, size: number][]} read the attributes that the caller's shaders read
 */
function instancesFor({ drawn, clips, optional }, matrix, read) {
  // The caller's own buffer does not exist yet, so its attributes get values from a half to 1.
  const missing = read.filter(
    ([name]) => isFreeName(name) && !drawn.some(({ node }) => node.geometry.hasAttribute(name)),
  );
  const attributes = {
    ...Object.fromEntries(missing),
    ...(clips.length && { animation: 3 }),
    ...(optional.length && { parts: { size: 1, type: /** @type {const} */ ('uint32') } }),
  };
  /** @type {InstanceBuffer} */
  const instances = new InstanceBuffer({ rotation: true, attributes });
  instances.addColumns({ matrix });
  const { count } = instances;
  for (const [name, size] of missing)
    if (Reflect.get(attributes, name) === size)
      instances.setColumn(
        name,
        new Float32Array(size * count).map((_, k) => 1 - ((k * 0.618) % 1) / 2),
      );
  if (optional.length) instances.setColumn('parts', new Uint32Array(count).fill(~0));
  return instances;
}

export class Lineup {
  scene = new Scene();
  camera = new PerspectiveCamera();

  /**
   * @param {Subject} subject
   * @param {{pieces: Piece[], isSphere: boolean}} found
   * @param {[name: string, size: number][]} attributes those that the caller's shaders read
   */
  constructor(subject, { pieces, isSphere }, attributes) {
    const { scene, camera } = this;
    if (!pieces.some(isSeen)) camera.layers.enableAll();
    const seen = pieces.filter(({ node }) => node.layers.test(camera.layers));
    const box = seen.length ? boxAround(seen) : new Box3();
    const sides = box.getSize(new Vector3());
    /** The longest side of the model's box, once its clips have grown it. */
    this.extent = (Math.max(...sides) * 2 * radiusOf(seen)) / sides.length();

    const toWorld = new Matrix4().makeRotationFromEuler(camera.rotation.set(PITCH, YAW, 0, 'YXZ'));
    camera.translateZ(DISTANCE * this.extent);
    const toMiddle = new Matrix4().setPosition(box.getCenter(new Vector3()).negate());
    const matrix = [...ELEVATIONS, isSphere ? FROM_BELOW : LEVEL].flatMap((elevation, k) => {
      const [x, y] = [(k % COLUMNS) - (COLUMNS - 1) / 2, Math.floor(k / COLUMNS) - (ROWS - 1) / 2];
      const turn = new Matrix4()
        .makeRotationX(elevation)
        .multiply(new Matrix4().makeRotationY(0.5 + 2.4 * k));
      turn.setPosition(new Vector3(x, y, 0).multiplyScalar(TILE * this.extent));
      return turn.multiply(toMiddle).premultiply(toWorld).elements;
    });
    this.instances = instancesFor(subject, matrix, attributes);

    const sun = new DirectionalLight('white', 2.5);
    sun.position.set(-2, 3, 2).applyMatrix4(toWorld);
    for (const light of [sun, new HemisphereLight('white', 'dimgray', 1.2)]) {
      light.layers.enableAll();
      scene.add(light);
    }
    scene.background = new Color(SKY);
  }

  /**
   * Zooms so that each copy is `size` pixels across, and returns the size of the whole picture.
   * @param {number} size
   */
  zoomTo(size) {
    const width = ROW_PIXELS * Math.ceil((COLUMNS * TILE * size) / ROW_PIXELS);
    const height = Math.ceil(ROWS * TILE * size);
    const distance = DISTANCE * this.extent;
    const fov = (360 / Math.PI) * Math.atan(height / size / DISTANCE / 2);
    Object.assign(this.camera, {
      fov,
      aspect: width / height,
      near: distance / 2,
      far: 2 * distance,
    });
    this.camera.updateProjectionMatrix();
    return { width, height };
  }
}
