/** buildLevels without a renderer, and the keys and options that choose levels. */
import * as THREE from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBufferMesh, InstanceBufferModel } from '../web/three.js';
import * as levelsEntry from '../web/three-levels.js';
import * as webgpuEntry from '../web/three-webgpu-levels.js';
import { makeBush, makeStatue, trianglesIn } from './browser/level-models.js';
import { rejects, throwsError } from './support/checks.js';
import { bufferOf } from './support/scenes.js';

const simplify = (model, more) => levelsEntry.buildLevels(model, { impostor: false, ...more });
const paint = new THREE.MeshLambertMaterial();

/** How far the furthest of some points is from a geometry. */
function furthestFrom(geometry, points) {
  const tree = new MeshBVH(geometry.clone());
  return Math.max(...points.map((point) => tree.closestPointToPoint(point).distance));
}
const pointsOf = (mesh) =>
  Array.from({ length: mesh.geometry.attributes.position.count }, (_, k) =>
    mesh.getVertexPosition(k, new THREE.Vector3()),
  );
const posedGeometryOf = (mesh) =>
  new THREE.BufferGeometry().setFromPoints(pointsOf(mesh)).setIndex(mesh.geometry.index);

test('each entry exports buildLevels and loadLevels alone', () => {
  for (const entry of [levelsEntry, webgpuEntry])
    assert.equal(Object.keys(entry), ['buildLevels', 'loadLevels']);
});

test('levels have ever fewer triangles, stay near their errors, and leave the source as it is', async () => {
  const source = makeStatue(5);
  const before = JSON.stringify(source.toJSON());
  const { levels, errors } = await simplify(source);
  assert.is(JSON.stringify(source.toJSON()), before);
  assert.ok(
    levels[0] === source && errors[0] === 0 && levels.length > 3 && errors.length === levels.length,
  );
  assert.ok(trianglesIn(levels.at(-1)) < trianglesIn(source) / 30);
  levels.slice(1).forEach((level, k) => {
    assert.ok(trianglesIn(level) < 0.66 * trianglesIn(levels[k]) && errors[k + 1] > errors[k]);
    const [original, head] = [source, level].map((each) => each.children[1]);
    assert.is(head.material, original.material);
    const off = furthestFrom(head.geometry, pointsOf(original)) * head.scale.x;
    assert.ok(off <= errors[k + 1], `level ${k + 1} is ${off} off, and says ${errors[k + 1]}`);
  });
});

test('unindexed, interleaved, quantised and grouped geometries keep their layouts and materials', async () => {
  const plain = new THREE.SphereGeometry(1, 40, 30).toNonIndexed();
  const { position, normal } = plain.attributes;
  const data = new THREE.InterleavedBuffer(new Float32Array(4 * position.count), 4);
  const geometry = new THREE.BufferGeometry()
    .setAttribute('position', new THREE.InterleavedBufferAttribute(data, 3, 1))
    .setAttribute(
      'normal',
      new THREE.BufferAttribute(
        Int8Array.from(normal.array, (each) => Math.round(127 * each)),
        3,
        true,
      ),
    );
  for (let k = 0; k < position.count; k++)
    geometry.attributes.position.setXYZ(k, position.getX(k), position.getY(k), position.getZ(k));
  geometry.addGroup(0, position.count / 2, 1);
  geometry.addGroup(position.count / 2, Infinity, 0);
  const { levels } = await simplify(new THREE.Mesh(geometry, [paint, paint.clone()]));
  const { attributes, groups, index } = levels[2].geometry;
  assert.ok(
    index.count < position.count / 3 &&
      attributes.normal.normalized &&
      attributes.normal.array instanceof Int8Array,
  );
  for (const { start, count, materialIndex } of groups)
    for (const vertex of index.array.subarray(start, start + count)) {
      const point = new THREE.Vector3().fromBufferAttribute(attributes.position, vertex);
      assert.ok(point.y * (materialIndex ? 1 : -1) > -1e-6);
      assert.ok(
        point.distanceTo(new THREE.Vector3().fromBufferAttribute(attributes.normal, vertex)) < 0.02,
      );
    }
  assert.equal(
    groups.map(({ materialIndex }) => materialIndex),
    [1, 0],
  );
});

test('no triangle reaches across a seam of the texture', async () => {
  const textured = new THREE.MeshLambertMaterial({ map: new THREE.Texture() });
  const { levels } = await simplify(
    new THREE.Mesh(new THREE.CylinderGeometry(1, 1, 2, 96, 20, true), textured),
  );
  assert.ok(levels.length > 2);
  for (const { geometry } of levels)
    for (let k = 0; k < geometry.index.count; k += 3) {
      const across = [0, 1, 2].map((corner) =>
        geometry.attributes.uv.getX(geometry.index.getX(k + corner)),
      );
      assert.ok(Math.max(...across) - Math.min(...across) < 0.5);
    }
});

test('a straight limb keeps the vertices that a bone or a morph target will bend it at', async () => {
  const tube = () => new THREE.CylinderGeometry(0.3, 0.3, 4, 24, 40, true);
  const heights = pointsOf(new THREE.Mesh(tube())).map(({ y }) => y);
  const bulging = tube();
  bulging.morphTargetsRelative = true;
  bulging.morphAttributes.position = [
    new THREE.Float32BufferAttribute(
      heights.flatMap((y) => [Math.exp(-y * y), 0, 0]),
      3,
    ),
  ];
  const shares = heights.map((y) => THREE.MathUtils.smoothstep(y, -0.5, 0.5));
  const limb = new THREE.SkinnedMesh(tube(), paint).add(new THREE.Bone().add(new THREE.Bone()));
  limb.geometry.setAttribute(
    'skinIndex',
    new THREE.Uint8BufferAttribute(
      heights.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  );
  limb.geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      shares.flatMap((share) => [1 - share, share, 0, 0]),
      4,
    ),
  );
  limb.bind(new THREE.Skeleton([limb.children[0], limb.children[0].children[0]]));

  for (const source of [limb, new THREE.Mesh(bulging, paint)]) {
    const { levels, errors } = await simplify(source);
    assert.ok(trianglesIn(levels.at(-1)) < 400);
    for (const level of levels) {
      level.skeleton?.bones[1].rotateZ(1);
      level.morphTargetInfluences?.fill(1);
      level.updateMatrixWorld(true);
    }
    levels.slice(1).forEach((level, k) => {
      const off = furthestFrom(posedGeometryOf(level), pointsOf(source));
      assert.ok(
        off < 2 * errors[k + 1] + 0.02,
        `${source.type} ${k + 1} is ${off} off, and says ${errors[k + 1]}`,
      );
    });
  }
});

test('foliage loses cards, but keeps its area and its middle', async () => {
  const { levels } = await simplify(makeBush(2000));
  const measures = levels.map((level) => {
    const [points, { index }] = [pointsOf(level), level.geometry];
    const triangles = Array.from(
      { length: trianglesIn(level) },
      (_, k) =>
        new THREE.Triangle(
          ...[0, 1, 2].map((corner) => points[index?.getX(3 * k + corner) ?? 3 * k + corner]),
        ),
    );
    return [
      triangles.reduce((sum, each) => sum + each.getArea(), 0),
      triangles.reduce((sum, each) => sum + each.a.y, 0) / triangles.length,
    ];
  });
  assert.ok(trianglesIn(levels.at(-1)) < 400);
  for (const [area, height] of measures)
    assert.ok(
      Math.abs(area / measures[0][0] - 1) < 0.1 && Math.abs(height - 1.3) < 0.2,
      `${measures}`,
    );
});

test('a cube, lines and an empty group come back usable, and clips and tints are kept', async () => {
  const cube = new THREE.Mesh(new THREE.BoxGeometry(), paint);
  for (const source of [
    cube,
    new THREE.LineSegments(new THREE.EdgesGeometry(cube.geometry)),
    new THREE.Group(),
  ]) {
    const built = await simplify(source);
    assert.equal([built.levels, built.errors], [[source], [0]]);
    new InstanceBufferModel(bufferOf([{}]), built).dispose();
  }
  const source = makeStatue(3);
  const clips = [
    new THREE.AnimationClip('nod', 1, [
      new THREE.NumberKeyframeTrack(`${source.children[1].uuid}.position[x]`, [0, 1], [0.5, 9]),
    ]),
  ];
  // With clips there is no impostor, and so no need of a renderer.
  const built = await levelsEntry.buildLevels({
    levels: [source, null],
    lod: [5],
    clips,
    tint: ['head'],
  });
  assert.equal(Object.keys(built).sort(), [
    'clips',
    'dispose',
    'errors',
    'levels',
    'serialize',
    'tint',
  ]);
  const model = new InstanceBufferModel(bufferOf([{}], { attributes: { animation: 3 } }), {
    ...built,
    levels: built.levels.slice(-1),
    errors: [0],
  });
  assert.ok(model.boundingBox.max.x > 9);
});

test('it lets other work run, can be aborted, and dispose() frees only what it made', async () => {
  const source = makeStatue(14);
  const controller = new AbortController();
  setTimeout(() => controller.abort(new RangeError('no longer wanted')));
  await rejects(simplify(source, { signal: controller.signal }), RangeError, /no longer wanted/);

  const { levels, dispose } = await simplify(makeStatue(3));
  const freed = levels.map(() => 0);
  levels.forEach((level, k) =>
    level.children[0].geometry.addEventListener('dispose', () => freed[k]++),
  );
  dispose();
  assert.equal(
    freed,
    levels.map((_, k) => Math.min(k, 1)),
  );
});

test('bad input is refused by name', async () => {
  const { buildLevels } = levelsEntry;
  const statue = makeStatue();
  await rejects(
    buildLevels({ scene: statue }),
    TypeError,
    /model must be an Object3D, such as gltf.scene/,
  );
  await rejects(buildLevels(statue), TypeError, /renderer must be given.*impostor: false/);
  await rejects(
    buildLevels(statue, { renderer: { isWebGPURenderer: true } }),
    TypeError,
    /three\/webgpu\/levels/,
  );
  await rejects(
    webgpuEntry.buildLevels(statue, { renderer: { isWebGLRenderer: true } }),
    TypeError,
    /three\/levels/,
  );
  await rejects(buildLevels(statue, { impostor: 'cube' }), RangeError, /impostor must be/);
  await rejects(simplify(statue, { signal: 1 }), TypeError, /an AbortSignal/);
  await rejects(simplify({ levels: [null] }), RangeError, /not all null/);
  await rejects(simplify({ levels: [statue], tint: ['hat'] }), RangeError, /body, head, foot/);
  await rejects(simplify(new THREE.Group().add(new THREE.Sprite())), RangeError, /a Sprite/);
  Object.assign(statue.children[1], { name: 'skull' }).geometry.attributes.position.setX(0, NaN);
  await rejects(simplify(statue), RangeError, /"skull" are not all finite/);
});

const SOLID = new THREE.Mesh(new THREE.BoxGeometry(), paint);

/** The distances, of instances on the camera's axis, at which a model draws anything. */
function drawnAt(model) {
  const indices = model.select(new THREE.PerspectiveCamera(90, 1, 0.1, 1e4), [-1, -1, 1, 1]);
  return Array.from(indices, (index) => -model.instances.getInstance(index).z);
}

test('a kind goes by its own lod or lodSizes, else by its errors, and else by the option', () => {
  const kinds = [{ errors: [0, 0.1] }, { errors: [0, 0.1], lod: [20] }, { lodSizes: [0.02] }, {}];
  const buffer = bufferOf([19, 21, 43, 44, 54, 56, 109, 110].map((z) => ({ z: -z })));
  const model = new InstanceBufferModel(
    buffer,
    kinds.map((own) => ({ levels: [SOLID, null], ...own })),
    { lod: [100] },
  );
  const furthestOf = (kind) => (
    buffer.setColumn('kind', Array(8).fill(kind)),
    drawnAt(model).at(-1)
  );
  // Before any render, a viewport is taken to be 1080 high.
  assert.equal([0, 1, 2, 3].map(furthestOf), [54, 19, 43, 56]);
  model.pixelError = 2;
  assert.is(furthestOf(0), 21);
  model.setModel(0, { levels: [null, null, null, SOLID], lod: [1, 2, 109.5] });
  assert.equal([drawnAt(model), drawnAt(model.clone())], [[110], [110]]);
});

test('fade is 0.15 for built levels and otherwise 0, until it is set; bad values are refused', async () => {
  const buffer = bufferOf([{}]);
  const model = new InstanceBufferModel(buffer, [{ levels: [SOLID], errors: [0] }]);
  assert.equal([model.fade, new InstanceBufferMesh(buffer).fade, model.pixelError], [0, 0, 1]);
  assert.is(model.setModel(1, await simplify(makeStatue(3))).fade, 0.15);
  const clone = Object.assign(model, { fade: 0, pixelError: 3 }).clone();
  assert.equal([clone.fade, clone.pixelError], [0, 3]);

  throwsError(() => (model.fade = 1), RangeError, /fade must be below 1/);
  throwsError(() => (model.pixelError = -1), RangeError, /pixelError/);
  throwsError(
    () => new InstanceBufferMesh(buffer, undefined, undefined, { fade: '1' }),
    TypeError,
    /fade/,
  );
  const refused = (own, pattern) =>
    throwsError(() => model.setModel(0, { levels: [SOLID, SOLID], ...own }), RangeError, pattern);
  refused({ errors: [0] }, /model.errors/);
  refused({ errors: [1, 0.5] }, /errors\[1\] must be at least 1/);
  refused({ lod: [1], lodSizes: [1] }, /not by both/);
  refused({ lod: [] }, /levels.length/);
});

test('a seam whose sides differ by rounding does not hold a shape back', async () => {
  const coarsest = async (geometry) => {
    const { levels } = await simplify(new THREE.Mesh(geometry, paint));
    return levels.at(-1).geometry.index.count / 3;
  };
  const capsule = new THREE.CapsuleGeometry(0.2, 1, 8, 24);
  const { array } = capsule.attributes.position;
  const exact = capsule.clone();
  exact.attributes.position.array.set(array.map((each) => Math.round(each * 4096) / 4096 + 0));
  const [loose, closed] = [await coarsest(capsule), await coarsest(exact)];
  assert.ok(loose <= 1.25 * closed, `${loose} triangles against ${closed}`);
});

test.run();
