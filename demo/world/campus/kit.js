/** The materials and shapes that the campus is made of. Lengths are in metres. */
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** @type {(color: number, more?: THREE.MeshLambertMaterialParameters) => THREE.Material} */
const matte = (color, more) => new THREE.MeshLambertMaterial({ color, ...more });

export const MATERIALS = {
  stone: matte(0xeee8dc),
  brick: matte(0xb9644a),
  timber: matte(0xcf9a5c),
  slate: matte(0x4d5866),
  teal: matte(0x4fa79a),
  leaves: matte(0x62a04a, { flatShading: true }),
  glass: matte(0x5fa8d8, { transparent: true, opacity: 0.55, emissive: 0x10304a }),
};

export const random = () => THREE.MathUtils.seededRandom();

/** @type {(least: number, most: number) => number} */
export const between = (least, most) => least + (most - least) * random();

/** @type {(width: number, height: number, depth: number) => THREE.BufferGeometry} standing on its origin */
export const box = (width, height, depth) =>
  new THREE.BoxGeometry(width, height, depth).translate(0, height / 2, 0);

/** @type {(radius: number, height: number, sides?: number) => THREE.BufferGeometry} likewise standing */
export const cylinder = (radius, height, sides = 8) =>
  new THREE.CylinderGeometry(radius, radius, height, sides).translate(0, height / 2, 0);

/** @param {number[][]} corners */
export const shapeOf = (corners) =>
  new THREE.Shape(corners.map(([x, y]) => new THREE.Vector2(x, y)));

/** @type {(shape: THREE.Shape, depth: number) => THREE.BufferGeometry} half to each side of the shape */
export const extruded = (shape, depth) =>
  new THREE.ExtrudeGeometry(shape, { depth, bevelEnabled: false }).translate(0, 0, -depth / 2);

/** @type {(plan: number[][], thickness: number) => THREE.BufferGeometry} from the x and z of its corners */
export const slab = (plan, thickness) =>
  extruded(shapeOf(plan), thickness)
    .rotateX(Math.PI / 2)
    .translate(0, thickness / 2, 0);

/** @type {(width: number, depth: number) => THREE.BufferGeometry} */
export const table = (width, depth) =>
  mergeGeometries([
    box(width, 0.08, depth).translate(0, 0.7, 0),
    ...[-0.45, 0.45].map((side) => box(0.08, 0.7, 0.9 * depth).translate(side * width, 0, 0)),
  ]);

/** @param {number} width */
export const seat = (width) =>
  mergeGeometries([box(width, 0.45, 0.5), box(width, 0.95, 0.1).translate(0, 0, 0.3)]);

/** A group whose meshes are numbered by what they are: "window 12". */
export class Parts extends THREE.Group {
  /** @type {Map<string, number>} */
  #counts = new Map();

  /**
   * @param {string} what
   * @param {keyof typeof MATERIALS} material
   * @param {THREE.BufferGeometry} geometry
   * @param {number[]} [place] x, y, z, and its turn about the vertical
   */
  put(what, material, geometry, [x = 0, y = 0, z = 0, turn = 0] = []) {
    const number = (this.#counts.get(what) ?? 0) + 1;
    this.#counts.set(what, number);
    const mesh = new THREE.Mesh(geometry, MATERIALS[material]);
    mesh.name = `${what} ${number}`;
    mesh.castShadow = material !== 'glass';
    mesh.receiveShadow = true;
    mesh.position.set(x, y, z);
    mesh.rotation.y = turn;
    this.add(mesh);
    return mesh;
  }
}
