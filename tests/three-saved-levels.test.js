/** `serialize` and `loadLevels` without a renderer, and with bytes that are damaged, forged or for another model. */
import * as THREE from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { buildLevels, loadLevels } from '../web/three-levels.js';
import { makeInstancedTree, makeStatue, makeStoredModel } from './browser/level-models.js';
import { rejects } from './support/checks.js';
import { forged } from './support/forged.js';
import { seeded } from './support/random.js';

const savedOf = async (model) => (await buildLevels(model, { impostor: false })).serialize();

/** All that a level's meshes draw. */
const contentsOf = (level) =>
  level.getObjectsByProperty('isMesh', true).map(({ geometry: { attributes, index, groups } }) => ({
    groups,
    arrays: [index, ...Object.values(attributes)].map((each) => each?.array),
  }));

test('loaded levels are those that were built, share the new model’s materials, and save alike', async () => {
  for (const make of [() => makeStatue(4), makeStoredModel, makeInstancedTree]) {
    const built = await buildLevels(make(), { impostor: false });
    const bytes = await built.serialize();
    const source = make();
    // At an odd address, and overwritten as soon as the call returns.
    const unaligned = new Uint8Array([0, ...bytes]).subarray(1);
    const loading = loadLevels({ levels: [source], shadow: null, lod: [] }, unaligned);
    unaligned.fill(0);
    const loaded = await loading;
    assert.ok(built.levels.length > 1);
    assert.equal(Object.keys(loaded).sort(), [
      'dispose',
      'errors',
      'levels',
      'serialize',
      'shadow',
    ]);
    assert.equal(loaded.errors, built.errors);
    assert.equal(loaded.levels.map(contentsOf), built.levels.map(contentsOf));
    assert.is(loaded.levels[1].children[0].material, source.children[0].material);
    assert.equal(await loaded.serialize(), bytes);
  }
});

test('a model with no levels saves and loads too', async () => {
  const cube = new THREE.Mesh(new THREE.BoxGeometry());
  assert.equal((await loadLevels(cube, (await savedOf(cube)).buffer)).levels, [cube]);
});

test('another model is refused, with what differs; rounding in the last bits is not', async () => {
  const bytes = await savedOf(makeStatue(3));
  const changed = (change) => {
    const statue = makeStatue(3);
    change(statue.children[1]);
    return loadLevels(statue, bytes);
  };
  const refused = (promise, what) =>
    rejects(promise, RangeError, new RegExp(`another model, whose ${what}.* differ`));
  await refused(loadLevels(makeStatue(2), bytes), 'meshes');
  await refused(
    changed((head) => head.removeFromParent()),
    'meshes',
  );
  await refused(
    changed((head) => head.translateX(0.01)),
    'meshes',
  );
  await refused(
    changed(({ geometry }) => geometry.scale(2, 2, 2)),
    'meshes',
  );
  await refused(
    changed(({ geometry }) => geometry.attributes.uv.setX(40, 0.9)),
    'meshes',
  );
  await refused(
    changed(({ material }) => (material.map = new THREE.Texture())),
    'materials',
  );
  await refused(loadLevels({ levels: [makeStatue(3)], tint: ['head'] }, bytes), 'clips, tint');
  await refused(
    changed(({ material }) => (material.bumpMap = new THREE.Texture())),
    'materials',
  );
  await refused(
    changed((head) => head.add(new THREE.Line())),
    'meshes',
  );
  const quantised = (turn) => {
    const mesh = new THREE.Mesh(new THREE.CapsuleGeometry(8000, 8000, 8, 16)).rotateX(turn);
    mesh.scale.setScalar(1 / 16383);
    return mesh;
  };
  await refused(loadLevels(quantised(1), await savedOf(quantised(0))), 'meshes');
  const growing = (most) => ({
    levels: [makeStatue(3)],
    clips: [
      new THREE.AnimationClip('grow', 1, [
        new THREE.VectorKeyframeTrack('.scale', [0, 1], [1, 1, 1, most, most, most]),
      ]),
    ],
  });
  await refused(loadLevels(growing(100), await savedOf(growing(2))), 'clips');
  // Simplified levels share the materials, so a colour is no part of them.
  assert.ok((await changed(({ material }) => material.color.set('blue'))).levels.length > 2);
  const nudged = await changed(({ geometry }) => geometry.translate(1e-12, 0, 1e-12));
  assert.ok(nudged.levels.length > 2);
});

test('bytes that are cut, altered, foreign or newer are refused, and say which', async () => {
  const statue = makeStatue(3);
  const bytes = await savedOf(statue);
  const refused = (given, pattern) => rejects(loadLevels(statue, given), RangeError, pattern);
  for (const length of [0, 3, 47, 48, bytes.length - 16, bytes.length - 1])
    await refused(bytes.subarray(0, length), /cut short/);
  const random = seeded(3);
  for (let round = 0; round < 60; round++) {
    const altered = bytes.slice();
    altered[12 + (round < 36 ? round : Math.floor(random.next() * (bytes.length - 12)))] ^=
      1 << (round % 8);
    await refused(altered, /altered/);
  }
  await refused(new Uint8Array([...bytes, 0]), /altered/);
  await refused(
    new TextEncoder().encode('<!doctype html>'),
    /not from serialize\(\) of built levels/,
  );
  await refused(bytes.with(4, 2), /newer format/);
  await rejects(loadLevels(statue, 'levels.bin'), TypeError, /bytes must be an ArrayBuffer/);
  await rejects(loadLevels({ scene: statue }, bytes), TypeError, /model must be an Object3D/);
});

/** Bytes with another table of contents or other arrays, and a right header. */
async function rewritten(bytes, change) {
  const through = async (part, stream) =>
    new Uint8Array(await new Response(new Blob([part]).stream().pipeThrough(stream)).arrayBuffer());
  const [textLength, packedLength] = new Uint32Array(bytes.buffer, 28, 2);
  const parts = {
    contents: JSON.parse(new TextDecoder().decode(bytes.subarray(48, 48 + textLength))),
    arrays: await through(
      bytes.subarray(48 + textLength).subarray(0, packedLength),
      new DecompressionStream('deflate'),
    ),
  };
  change(parts);
  const text = new TextEncoder().encode(JSON.stringify(parts.contents));
  const packed = await through(parts.arrays, new CompressionStream('deflate'));
  return forged(new Uint8Array(16 * Math.ceil((48 + text.length + packed.length) / 16)), (copy) => {
    copy.set(bytes.subarray(0, 48));
    copy.set(text, 48);
    copy.set(packed, 48 + text.length);
    for (const [at, value] of [
      [8, copy.length],
      [28, text.length],
      [32, packed.length],
    ])
      copy.writeUInt32LE(value, at);
  });
}

test('forged bytes cannot ask for more than the model has, or reach outside it', async () => {
  const statue = makeStatue(3);
  const bytes = await savedOf(statue);
  assert.ok((await loadLevels(statue, await rewritten(bytes, () => {}))).levels.length > 2);
  for (const change of [
    (parts) => (parts.contents = null),
    ({ contents }) => (contents.shapes[0].vertices = 1e9),
    ({ contents }) => (contents.shapes[0].groups[0][0] = 3e8),
    ({ contents }) => (contents.shapes[0].groups[0][1] = 7),
    ({ contents }) => contents.shapes.push({ vertices: 1e9, groups: [] }),
    ({ contents }) => (contents.levels[0].shapes[0] = 99),
    ({ contents }) => (contents.levels[1].error = 0),
    ({ contents }) => contents.levels.splice(1, 0, { error: 1e-2, impostor: { textures: 1e6 } }),
    ({ arrays }) => arrays.fill(255, 0, 4),
    ({ arrays, contents }) =>
      arrays.fill(255, 4 * contents.shapes[0].vertices, 4 * contents.shapes[0].vertices + 4),
    (parts) => (parts.arrays = parts.arrays.subarray(4)),
    (parts) => (parts.arrays = new Uint8Array(2e7)),
  ])
    await rejects(loadLevels(statue, await rewritten(bytes, change)), RangeError, /altered/);
});

test.run();
