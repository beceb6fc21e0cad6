import * as THREE from 'three';
import { HAZE } from '../../shell/three-view.js';
import { noise } from '../noise.js';
import { groundAt } from './wood.js';

const [SAND, MOSS, MEADOW, ZENITH] = [0xb3a67c, 0x46602c, 0x7c8c42, 0x6fa3dc].map(
  (hex) => new THREE.Color(hex),
);

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {(vertex: THREE.Vector3, color: THREE.Color) => THREE.Color} colorAt
 */
function colorVertices(geometry, colorAt) {
  const { position } = geometry.attributes;
  const colors = new Float32Array(3 * position.count);
  const [vertex, color] = [new THREE.Vector3(), new THREE.Color()];
  for (let i = 0; i < position.count; i++)
    colorAt(vertex.fromBufferAttribute(position, i), color).toArray(colors, 3 * i);
  return geometry.setAttribute('color', new THREE.BufferAttribute(colors, 3));
}

/** In metres: the ground's finest squares, and how far the camera goes before they are laid anew. */
const [FINEST, STRIDE] = [4, 32];

/**
 * Lines across the ground, which lie further apart the further they are from the middle. Each is on a
 * multiple of its own gap, so that far hills keep their shape as the camera moves.
 * @type {(middle: number, range: number) => number[]}
 */
function linesAround(middle, range) {
  const [before, after] = [-1, 1].map((way) => {
    const lines = [];
    for (
      let at = middle, gap = FINEST;
      Math.abs(at - middle) < range;
      lines.push((at += way * gap))
    )
      if (Math.abs(at - middle) >= 14 * gap && at % (2 * gap) === 0) gap *= 2;
    return lines;
  });
  return [...before.reverse(), middle, ...after];
}

/** @type {(middle: THREE.Vector3, range: number) => THREE.BufferGeometry} relative to the middle */
function createGround(middle, range) {
  const [xs, zs] = [linesAround(middle.x, range), linesAround(middle.z, range)];
  const geometry = new THREE.PlaneGeometry(1, 1, xs.length - 1, zs.length - 1);
  const { position } = geometry.attributes;
  zs.forEach((z, row) =>
    xs.forEach((x, k) =>
      position.setXYZ(row * xs.length + k, x - middle.x, groundAt(x, z), z - middle.z),
    ),
  );
  geometry.computeVertexNormals();
  return colorVertices(geometry, ({ x, y, z }, color) =>
    color
      .lerpColors(MOSS, MEADOW, 0.45 + noise(x + middle.x, z + middle.z, 70))
      .lerp(SAND, 1 - THREE.MathUtils.smoothstep(y, 0, 2)),
  );
}

/** The ground, the water and the sky. */
export class Scenery extends THREE.Group {
  #range = 0;
  ground = new THREE.Mesh(undefined, new THREE.MeshLambertMaterial({ vertexColors: true }));
  #water = new THREE.Mesh(
    new THREE.PlaneGeometry(2, 2, 8, 8).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ color: 0x4b8cb0 }),
  );
  #sky = new THREE.Mesh(
    colorVertices(new THREE.SphereGeometry(1, 12, 32), ({ y }, color) =>
      color.lerpColors(HAZE, ZENITH, THREE.MathUtils.smoothstep(y, 0, 0.3)),
    ),
    new THREE.MeshBasicMaterial({ vertexColors: true, side: THREE.BackSide, fog: false }),
  );

  constructor() {
    super();
    this.ground.receiveShadow = this.#water.receiveShadow = true;
    this.add(this.ground, this.#water, this.#sky);
  }

  /** Frees the ground's buffers, which three.js makes again if it draws it. */
  releaseGround() {
    this.ground.geometry.dispose();
  }

  /**
   * Keeps them all around the camera, out to where it sees.
   * @param {THREE.PerspectiveCamera} lens
   */
  follow({ position, far }) {
    const middle = position.clone().setY(0).divideScalar(STRIDE).round().multiplyScalar(STRIDE);
    if (!middle.equals(this.ground.position) || far !== this.#range) {
      this.releaseGround();
      this.ground.geometry = createGround(this.ground.position.copy(middle), (this.#range = far));
    }
    this.#sky.position.copy(position);
    this.#water.position.copy(position).setY(0);
    for (const mesh of [this.#sky, this.#water]) mesh.scale.setScalar(0.98 * far);
  }
}
