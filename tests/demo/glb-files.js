/** Makes the .glb files that a visitor might drop in, good and bad. */
import { IcosahedronGeometry } from 'three';

/** @param {(json: object) => void} [change] edits the file's JSON */
export function magentaBall(change) {
  const { array, count } = new IcosahedronGeometry(500, 3).attributes.position;
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, translation: [9000, 0, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 1, 1], metallicFactor: 0 } }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        count,
        type: 'VEC3',
        min: [-500, -500, -500],
        max: [500, 500, 500],
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: array.byteLength }],
    buffers: [{ byteLength: array.byteLength }],
  };
  change?.(json);
  const text = JSON.stringify(json);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const chunk = (type, bytes) => Buffer.concat([words(bytes.length), Buffer.from(type), bytes]);
  const body = Buffer.concat([
    chunk('JSON', Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)))),
    chunk('BIN\0', Buffer.from(array.buffer)),
  ]);
  return Buffer.concat([Buffer.from('glTF'), words(2, 12 + body.length), body]);
}

/** Each with what the page must say of it. */
export const BAD_FILES = [
  [Buffer.from('a shopping list'), 'not a glTF file'],
  [Buffer.alloc(0), 'not a glTF file'],
  [magentaBall().subarray(0, 900), /damaged or incomplete\. Export or download it again\.$/],
  [magentaBall((json) => delete json.nodes[0].mesh), 'no triangles'],
  [magentaBall((json) => delete json.scenes), 'no triangles'],
  [magentaBall((json) => (json.buffers[0].uri = 'ball.bin')), 'needs another file, “ball.bin”'],
];
