/**
 * Runs in the page: the yardstick for how levels look. Eight turned copies of a model are drawn in two frames,
 * a third of a pixel and half a degree apart. The truth is the plain model at 4 × 4 times the size, averaged
 * down. The floor is the plain model at the same size as ours.
 */
import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { InstanceBuffer } from '../../web/index.js';

const [COLUMNS, ROWS] = [4, 2];
const TRUTH = 4;
/**
 * Mipmaps strip some trees of their leaves even in the truth, and a bare tree is nothing to match. If the truth
 * has under this share of the weight that it has at this many pixels across, the larger picture serves.
 */
const [BARE, LEAFY_SIZE] = [0.85, 240];
/** In sizes of the model: the side of each copy's tile, and the camera's distance. */
const [TILE, DISTANCE] = [1.4, 30];
const FRAMES = [0, 1];

const toLinear = Float32Array.from(
  { length: 256 },
  (_, k) => new THREE.Color().setScalar(k / 255).convertSRGBToLinear().r,
);

/** RGB from 0 to 255. WebGPURenderer averages a pixel's samples before it encodes them, and so must its truth. */
function readPicture(renderer, samples) {
  const { width, height } = renderer.domElement;
  const copy = new OffscreenCanvas(width, height).getContext('2d');
  copy.drawImage(renderer.domElement, 0, 0);
  const { data } = copy.getImageData(0, 0, width, height);
  const inLinear = renderer.isWebGPURenderer;
  const sums = new Float32Array((3 * width * height) / samples ** 2);
  for (let y = 0, from = 0; y < height; y++) {
    for (let x = 0; x < width; x++, from += 4) {
      const to = 3 * (Math.floor(y / samples) * (width / samples) + Math.floor(x / samples));
      for (let k = 0; k < 3; k++)
        sums[to + k] += (inLinear ? toLinear[data[from + k]] : data[from + k]) / samples ** 2;
    }
  }
  const color = new THREE.Color();
  return inLinear ? sums.map((each) => 255 * color.setScalar(each).convertLinearToSRGB().r) : sums;
}

/** Its canvas is opaque, so that what alpha-to-coverage leaves in the alpha does not count. */
export function webglRendererFor(antialias) {
  const canvas = document.createElement('canvas');
  return new THREE.WebGLRenderer({
    canvas,
    context: canvas.getContext('webgl2', { antialias, alpha: false }),
  });
}

const minus = (one, other) => one.map((each, k) => each - other[k]);
const lengthOf = (values) => Math.sqrt(values.reduce((sum, each) => sum + each * each, 0));
const totalOf = (values) => values.reduce((sum, each) => sum + Math.abs(each), 0);

/** In the space of a camera that looks down by `elevation`. Further layers stand behind, a little aside. */
function placesOf(box, { elevation, depth }, frame) {
  const extent = Math.max(...box.getSize(new THREE.Vector3()));
  const toMiddle = new THREE.Matrix4().setPosition(box.getCenter(new THREE.Vector3()).negate());
  return Array.from({ length: COLUMNS * ROWS * depth }, (_, k) => {
    const layer = Math.floor(k / (COLUMNS * ROWS));
    const x = TILE * ((k % COLUMNS) - (COLUMNS - 1) / 2) + 0.15 * Math.sin(2.4 * layer);
    const y = TILE * ((Math.floor(k / COLUMNS) % ROWS) - (ROWS - 1) / 2);
    return new THREE.Matrix4()
      .makeRotationX(elevation)
      .multiply(new THREE.Matrix4().makeRotationY(0.3 + 0.83 * k + (frame * Math.PI) / 360))
      .setPosition(x * extent, y * extent, -0.3 * layer * extent)
      .multiply(toMiddle);
  });
}

/**
 * Draws the truth and the floor, and returns a function that measures levels against them. `error` and
 * `flicker` are over the floor's, and `weight` is the summed contrast with the sky over the truth's.
 * @param {{renderer: any, InstanceBufferModel: any}} host
 * @param {THREE.Object3D} plain
 * @param {{size: number, elevation?: number, depth?: number}} view `size` is in pixels across, and `depth` is
 *   how many copies stand behind each other
 */
export function yardstick(
  { renderer, InstanceBufferModel },
  plain,
  { size, elevation = 0.2, depth = 1 },
) {
  const box = new THREE.Box3().setFromObject(plain, true);
  const extent = Math.max(...box.getSize(new THREE.Vector3()));
  const tile = Math.round(TILE * size);
  const fov = THREE.MathUtils.radToDeg(2 * Math.atan((ROWS * tile) / size / 2 / DISTANCE));
  const camera = new THREE.PerspectiveCamera(fov, COLUMNS / ROWS, 20 * extent, 40 * extent);
  const tilt = new THREE.Euler(elevation);
  const lights = [
    new THREE.DirectionalLight('white', 2.5),
    new THREE.HemisphereLight('white', 'dimgray', 1.2),
  ];
  lights[0].position.set(2, 3, 1).applyEuler(tilt);
  lights[1].position.applyEuler(tilt);
  const scene = new THREE.Scene().add(...lights);
  scene.background = new THREE.Color('lightsteelblue');

  const draw = (object, frame, samples = 1) => {
    renderer.setSize(COLUMNS * tile * samples, ROWS * tile * samples, false);
    camera.position.set((frame * extent) / size / 3, 0, DISTANCE * extent);
    renderer.info.reset();
    renderer.render(scene.add(object), camera);
    scene.remove(object);
    return readPicture(renderer, samples);
  };
  const places = FRAMES.map((frame) => placesOf(box, { elevation, depth }, frame));
  const clones = new THREE.Group().add(...places[0].map(() => new THREE.Group().add(clone(plain))));
  const plainFrames = (samples) =>
    FRAMES.map((frame) => {
      clones.children.forEach((each, k) =>
        places[frame][k].decompose(each.position, each.quaternion, each.scale),
      );
      return draw(clones, frame, samples);
    });
  const sky = draw(new THREE.Group(), 0);
  const contrastOf = ([first]) => totalOf(minus(first, sky));
  const [floor, usual] = [1, TRUTH].map(plainFrames);
  let hasLeaves = false;
  plain.traverse(({ material }) => (hasLeaves ||= material?.alphaTest > 0));
  const leafy =
    hasLeaves && TRUTH * size < LEAFY_SIZE ? plainFrames(Math.ceil(LEAFY_SIZE / size)) : usual;
  const truth = contrastOf(usual) < BARE * contrastOf(leafy) ? leafy : usual;
  const errorOf = (frames) =>
    Math.hypot(...FRAMES.map((k) => lengthOf(minus(frames[k], truth[k]))));
  const flickerOf = (frames) => lengthOf(minus(minus(...frames), minus(...truth)));
  const weightOf = (frames) => contrastOf(frames) / contrastOf(truth);

  return (built, options) => {
    const buffer = new InstanceBuffer({ rotation: true });
    const model = new InstanceBufferModel(buffer, built, options);
    const ours = FRAMES.map((frame) => {
      buffer.clear();
      buffer.addColumns({ matrix: places[frame].flatMap(({ elements }) => elements) });
      return draw(model, frame);
    });
    const triangles = Math.floor(renderer.info.render.triangles / buffer.count);
    model.dispose();
    buffer.dispose();
    return {
      error: errorOf(ours) / errorOf(floor),
      flicker: flickerOf(ours) / flickerOf(floor),
      weight: weightOf(ours),
      plainWeight: weightOf(floor),
      triangles,
      wasBare: truth !== usual,
      pictures: { width: COLUMNS * tile, height: ROWS * tile, truth, floor, ours },
    };
  };
}
