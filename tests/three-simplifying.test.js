/** Simplified levels of models whose materials, clips or neighbours need more than their surface kept. */
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { MeshBVH } from 'three-mesh-bvh';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { buildLevels } from '../web/three-levels.js';
import { makeInstancedTree, trianglesIn } from './browser/level-models.js';
import { seeded } from './support/random.js';

const simplify = (model) => buildLevels(model, { impostor: false });
const lambert = (more) => Object.assign(new THREE.MeshLambertMaterial(), more);

/** A flat wall of 2 by 2 that faces +z, with a further attribute made from each corner and its triangle's middle. */
function wallWith(name, valuesAt, material) {
  const geometry = new THREE.PlaneGeometry(2, 2, 24, 12).toNonIndexed();
  const { position } = geometry.attributes;
  const values = Array.from({ length: position.count }, (_, k) => {
    const first = k - (k % 3);
    const triangle = new THREE.Triangle().setFromAttributeAndIndices(
      position,
      first,
      first + 1,
      first + 2,
    );
    return valuesAt(
      new THREE.Vector3().fromBufferAttribute(position, k),
      triangle.getMidpoint(new THREE.Vector3()),
    );
  });
  geometry.setAttribute(name, new THREE.Float32BufferAttribute(values.flat(), values[0].length));
  return new THREE.Mesh(geometry, material);
}

/** An attribute's values at some places on a wall. */
function sampled(mesh, name) {
  const random = seeded(5);
  const { attributes } = mesh.geometry;
  const { itemSize } = attributes[name];
  return Array.from({ length: 200 }, () => {
    const from = new THREE.Vector3(random.between(-0.9, 0.9), random.between(-0.9, 0.9), 1);
    const [{ face, barycoord }] = new THREE.Raycaster(
      from,
      new THREE.Vector3(0, 0, -1),
    ).intersectObject(mesh);
    const at = (k) =>
      new THREE.Vector3(
        ...['a', 'b', 'c'].map((corner) => attributes[name].getComponent(face[corner], k)),
      );
    return Array.from({ length: itemSize }, (_, k) => at(k).dot(barycoord));
  });
}

/** Four charts, each mirrored from its neighbours and with a gutter around it. */
const charts = ({ x, y }, middle) =>
  [x, y].map((each, k) => (middle.getComponent(k) > 0 ? 0.95 : 0.45) - 0.4 * Math.abs(each));
const ripple = ({ x, y }) => 0.5 + 0.5 * Math.sin(6 * x) * Math.cos(5 * y);
const onChannel = (channel) => Object.assign(new THREE.Texture(), { channel });
const readsHeat = (shader) => (shader.fragmentShader += '\n// paints by heat');

test('a flat wall keeps whatever its material reads of its vertices', async () => {
  for (const [name, valuesAt, material, range] of [
    ['uv1', charts, lambert({ lightMap: onChannel(1) }), 1],
    ['uv3', charts, lambert({ aoMap: onChannel(3) }), 1],
    ['uv', (at) => [ripple(at), 0], lambert({ onBeforeCompile: readsHeat }), 1],
    ['color', (at) => [1, 1, 1, ripple(at)], lambert({ vertexColors: true }), 1],
    ['heat', (at) => [ripple(at) / 1000], lambert({ onBeforeCompile: readsHeat }), 1e-3],
  ]) {
    const { levels, errors } = await simplify(wallWith(name, valuesAt, material));
    assert.ok(levels.length > 1, name);
    const expected = sampled(levels[0], name);
    // Up to this error, a level may show on a wall that is 40 pixels across or more.
    for (const level of levels.filter((_, k) => errors[k] < 2 / 40)) {
      const wrong = sampled(level, name).filter((values, k) =>
        values.some((value, part) => Math.abs(value - expected[k][part]) > 0.15 * range),
      );
      assert.ok(
        wrong.length <= 4,
        `${name}: ${wrong.length} of 200 with ${trianglesIn(level)} triangles`,
      );
    }
  }
});

test('attributes that no material reads hold nothing back', async () => {
  for (const name of ['uv1', 'heat']) {
    const { levels } = await simplify(
      wallWith(name, (at) => [ripple(at), 0], lambert({ map: onChannel(0) })),
    );
    assert.ok(trianglesIn(levels[1]) < 10, name);
  }
});

test('without a renderer, a mesh whose material moves its vertices is left as it is', async () => {
  const waves = (shader) =>
    (shader.vertexShader = shader.vertexShader.replace(
      '#include <begin_vertex>',
      '$&\ntransformed.z += sin(9.0 * position.x);',
    ));
  for (const material of [
    lambert({ displacementMap: new THREE.Texture() }),
    lambert({ onBeforeCompile: waves }),
    lambert({ positionNode: { isNode: true } }),
    new THREE.ShaderMaterial(),
  ]) {
    const flag = new THREE.Mesh(new THREE.PlaneGeometry(2, 1, 20, 10), material);
    const pole = new THREE.Mesh(new THREE.CylinderGeometry(0.2, 0.2, 3, 64, 40), lambert());
    const { levels } = await simplify(new THREE.Group().add(flag, pole));
    assert.ok(levels.length > 1);
    for (const level of levels) assert.is(trianglesIn(level.children[0]), 400);
  }
});

test('errors hold at the largest scale that a clip gives a mesh', async () => {
  const knot = Object.assign(new THREE.Mesh(new THREE.TorusKnotGeometry(1, 0.3, 100, 12)), {
    name: 'knot',
  });
  const seed = Object.assign(new THREE.Group().add(knot), { name: 'seed' });
  seed.scale.setScalar(0.01);
  const grow = new THREE.VectorKeyframeTrack('seed.scale', [0, 1], [0.01, 0.01, 0.01, 1, 1, 1]);
  const { levels, errors } = await simplify({
    levels: [new THREE.Group().add(seed)],
    clips: [new THREE.AnimationClip('grow', 1, [grow])],
  });
  assert.ok(levels.length > 2);
  const { position } = knot.geometry.attributes;
  levels.forEach((level, k) => {
    const tree = new MeshBVH(level.getObjectByName('knot').geometry.clone());
    for (let vertex = 0; vertex < position.count; vertex++) {
      const { distance } = tree.closestPointToPoint(
        new THREE.Vector3().fromBufferAttribute(position, vertex),
      );
      assert.ok(distance <= 1.5 * errors[k] + 1e-6, `level ${k}: ${distance} for ${errors[k]}`);
    }
  });
});

/** The edges, in the world, that only one triangle of a whole model has. */
function openEdgesOf(model) {
  const open = new Map();
  model.updateMatrixWorld(true);
  model.traverse(({ geometry, matrixWorld }) => {
    const corner = (k) =>
      new THREE.Vector3()
        .fromBufferAttribute(geometry.attributes.position, geometry.index.getX(k))
        .applyMatrix4(matrixWorld);
    for (let k = 0; k < geometry?.index.count; k++) {
      const ends = [corner(k), corner(k % 3 === 2 ? k - 2 : k + 1)];
      const name = ends
        .map((end) =>
          end
            .toArray()
            .map((each) => Math.round(each * 997) + 0)
            .join(),
        )
        .sort()
        .join(' ');
      if (!open.delete(name)) open.set(name, ends);
    }
  });
  return [...open.values()];
}

test('meshes and groups that meet stay joined', async () => {
  const halves = [-1, 1].map((side) => {
    const geometry = new THREE.PlaneGeometry(2, 4, 24, 48);
    const { position } = geometry.attributes;
    for (let k = 0; k < position.count; k++) {
      const [x, y] = [position.getX(k) + side, position.getY(k)];
      position.setZ(k, 0.2 * Math.sin(2 * x + 3 * y) + 0.1 * Math.cos(5 * y - x));
    }
    return new THREE.Mesh(geometry).translateX(side);
  });
  const terrain = await simplify(new THREE.Group().add(...halves));
  assert.ok(trianglesIn(terrain.levels.at(-1)) < 400);
  const isOnJoin = (ends) => ends.every(({ x, y }) => Math.abs(x) < 1e-3 && Math.abs(y) < 2.001);
  for (const level of terrain.levels) assert.is(openEdgesOf(level).filter(isOnJoin).length, 0);

  const sphere = new THREE.SphereGeometry(1, 64, 32);
  const split = 3 * 1001;
  sphere.addGroup(0, split, 0);
  sphere.addGroup(split, sphere.index.count - split, 1);
  const ball = await simplify(new THREE.Mesh(sphere, [lambert(), lambert()]));
  assert.ok(trianglesIn(ball.levels.at(-1)) < 400);
  for (const level of ball.levels) assert.is(openEdgesOf(level).length, 0);
});

test('a mesh that is simplified in chunks stays closed, and ends as simple as any', async () => {
  for (const geometry of [
    new THREE.SphereGeometry(1, 200, 100),
    new THREE.ConeGeometry(1, 2, 3000),
  ]) {
    const { levels } = await simplify(new THREE.Mesh(geometry, lambert()));
    assert.ok(
      trianglesIn(levels[1]) < trianglesIn(levels[0]) / 2 && trianglesIn(levels.at(-1)) < 100,
    );
    for (const level of levels.slice(1)) assert.is(openEdgesOf(level).length, 0);
  }
});

test('open meshes are simplified along their borders, however many triangles they have', async () => {
  const ribbons = Array.from({ length: 100 }, (_, k) =>
    new THREE.PlaneGeometry(0.5, 8, 1, 70).translate(k % 10, 0, k / 10),
  );
  const { levels } = await simplify(new THREE.Mesh(mergeGeometries(ribbons), lambert()));
  assert.ok(trianglesIn(levels[1]) < 1000);
});

test('InstancedMeshes that share a material still do, and hidden ones are left alone', async () => {
  const [one, other] = [makeInstancedTree(70), makeInstancedTree(70)].map(
    ({ children }) => children[1],
  );
  other.material = [one.material, null];
  other.geometry.addGroup(0, 6, 0);
  const { children } = (await simplify(new THREE.Group().add(one, other))).levels[0];
  assert.ok(
    children[1].material[0] === children[0].material && children[0].material.clone().vertexColors,
  );
  const tree = makeInstancedTree();
  tree.children[1].visible = false;
  assert.is((await simplify(tree)).levels[0], tree);
});

test('an InstancedMesh becomes one mesh with its places, colours and attributes, and follows its material', async () => {
  const tree = makeInstancedTree(100);
  const [, leaves] = tree.children;
  leaves.geometry.setAttribute(
    'age',
    new THREE.InstancedBufferAttribute(Float32Array.from(Array(50).keys()), 1, false, 2),
  );
  const before = JSON.stringify(tree.toJSON());
  const { geometry, material } = (await simplify(tree)).levels[0].children[1];
  assert.is(JSON.stringify(tree.toJSON()), before);
  const [matrix, color] = [new THREE.Matrix4(), new THREE.Color()];
  for (let k = 0; k < 600; k++) {
    const [instance, vertex] = [Math.floor(k / 6), geometry.index.getX(k)];
    leaves.getMatrixAt(instance, matrix);
    leaves.getColorAt(instance, color);
    const point = new THREE.Vector3().fromBufferAttribute(
      leaves.geometry.attributes.position,
      leaves.geometry.index.getX(k % 6),
    );
    const { position, color: colors, age } = geometry.attributes;
    assert.ok(
      point
        .applyMatrix4(matrix)
        .distanceTo(new THREE.Vector3().fromBufferAttribute(position, vertex)) < 1e-5,
    );
    assert.equal([colors.getY(vertex), age.getX(vertex)], [color.g, instance >> 1]);
  }
  leaves.material.opacity = 0.5;
  assert.equal([material.vertexColors, material.opacity], [true, 0.5]);
});

test.run();
