import { Mesh } from '../../web/index.js';

/** @param {import('three').BufferGeometry} geometry */
export function meshFromGeometry({ attributes: { position, normal }, index }) {
  return new Mesh({ positions: position.array, normals: normal?.array, indices: index?.array });
}
