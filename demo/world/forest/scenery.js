import * as THREE from 'three';
import { HAZE } from '../../shell/three-view.js';
import { noise } from '../noise.js';

/** @import { Island } from '../island.js' */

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

/** All that is not a tree: the ground, the water and the sky. */
export class Scenery extends THREE.Group {
  #ground = new THREE.Mesh(undefined, new THREE.MeshLambertMaterial({ vertexColors: true }));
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
    this.#ground.receiveShadow = this.#water.receiveShadow = true;
    this.add(this.#ground, this.#water, this.#sky);
  }

  /** Frees the ground's buffers, which three.js makes again if it draws it. */
  releaseGround() {
    this.#ground.geometry.dispose();
  }

  /** @param {Island} island */
  setIsland(island) {
    this.releaseGround();
    this.#ground.geometry = colorVertices(island.createGround(), ({ x, y, z }, color) =>
      color
        .lerpColors(MOSS, MEADOW, 0.45 + noise(x, z, 70))
        .lerp(SAND, 1 - THREE.MathUtils.smoothstep(y, 0, 4)),
    );
  }

  /**
   * Keeps the sky and the water around the camera, out to where it sees.
   * @param {THREE.PerspectiveCamera} lens
   */
  follow({ position, far }) {
    this.#sky.position.copy(position);
    this.#water.position.copy(position).setY(0);
    for (const mesh of [this.#sky, this.#water]) mesh.scale.setScalar(0.98 * far);
  }
}
