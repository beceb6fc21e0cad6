/** Runs in the page, or in Node: models to build levels of. */
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const paint = (name, color, more) => new THREE.MeshLambertMaterial({ name, color, ...more });

/** A solid that looks different from every side, standing on the origin. */
export function makeStatue(detail = 1) {
  const body = new THREE.CapsuleGeometry(0.6, 1, 4 * detail, 12 * detail).translate(0, 1.1, 0);
  const head = new THREE.Mesh(
    new THREE.SphereGeometry(1, 12 * detail, 8 * detail),
    paint('head', 'orangered'),
  );
  head.position.set(0.5, 2.1, 0.2);
  head.scale.setScalar(0.55);
  const foot = new THREE.Mesh(new THREE.BoxGeometry(1.2, 0.5, 0.6), paint('foot', 'royalblue'));
  foot.position.set(-0.5, 0.25, 0.4);
  return new THREE.Group().add(new THREE.Mesh(body, paint('body', 'white')), head, foot);
}

/** A third of it is opaque, so that its coarse mipmaps fail an alpha test. */
function leafTexture() {
  const side = 256;
  const bytes = new Uint8Array(4 * side * side).fill(255);
  for (let k = 0; k < side * side; k++) bytes[4 * k + 3] = (k % side) % 48 < 16 ? 255 : 0;
  return Object.assign(new THREE.DataTexture(bytes, side, side), {
    generateMipmaps: true,
    minFilter: THREE.LinearMipmapLinearFilter,
    needsUpdate: true,
  });
}

/** A ball of cut-out cards. */
export function makeBush(cards = 500, side = 0.3) {
  const parts = Array.from({ length: cards }, (_, k) => {
    const place = new THREE.Vector3().setFromSphericalCoords(
      1.2 * Math.cbrt((k * 0.57) % 1),
      Math.acos(2 * ((k * 0.755) % 1) - 1),
      k,
    );
    return new THREE.PlaneGeometry(side, side)
      .toNonIndexed()
      .rotateX(k)
      .rotateY(k * k)
      .translate(place.x, place.y + 1.3, place.z);
  });
  const geometry = new THREE.BufferGeometry();
  for (const [name, { itemSize }] of Object.entries(parts[0].attributes)) {
    const values = parts.flatMap((part) => [...part.attributes[name].array]);
    geometry.setAttribute(name, new THREE.Float32BufferAttribute(values, itemSize));
  }
  return new THREE.Mesh(
    geometry,
    paint('leaves', 'limegreen', { map: leafTexture(), alphaTest: 0.5, side: THREE.DoubleSide }),
  );
}

/** A round leaf, whose coarse mipmaps still pass an alpha test. */
function roundLeaf() {
  const side = 64;
  const bytes = new Uint8Array(4 * side * side).fill(255);
  for (let k = 0; k < side * side; k++)
    bytes[4 * k + 3] = Math.hypot((k % side) - 31.5, Math.floor(k / side) - 31.5) < 28 ? 255 : 0;
  return Object.assign(leafTexture(), { image: { data: bytes, width: side, height: side } });
}

/** A bush of small leaves on a thin trunk. `change` is given their mesh. */
export function makeTree(change = () => {}) {
  const leaves = makeBush(900, 0.13).translateY(1.6);
  const trunk = new THREE.CylinderGeometry(0.06, 0.1, 2.6, 8).translate(0, 1.3, 0);
  leaves.material.setValues({ color: 'forestgreen', map: roundLeaf() });
  change(leaves);
  return new THREE.Group().add(new THREE.Mesh(trunk, paint('bark', 'saddlebrown')), leaves);
}

const treeWith = (values) => () => makeTree(({ material }) => material.setValues(values));

/** Trees whose leaves are drawn in other ways than by an alpha test, or are lit as one ball. */
export const AWKWARD_TREES = {
  blended: treeWith({ alphaTest: 0, transparent: true }),
  covering: treeWith({ alphaToCoverage: true }),
  faint: treeWith({ alphaTest: 0.2, opacity: 0.6, transparent: true }),
  rounded: () =>
    makeTree(({ geometry: { attributes } }) => {
      const out = new THREE.Vector3();
      for (let k = 0; k < attributes.position.count; k++) {
        out.fromBufferAttribute(attributes.position, k).y -= 1.3;
        attributes.normal.setXYZ(k, ...out.normalize());
      }
    }),
};

/** A tree whose leaves are one InstancedMesh, in two colours. */
export function makeInstancedTree(count = 300) {
  const material = paint('leaves', 'white', { side: THREE.DoubleSide });
  const leaves = new THREE.InstancedMesh(new THREE.PlaneGeometry(0.2, 0.2), material, count);
  const leaf = new THREE.Object3D();
  for (let k = 0; k < count; k++) {
    leaf.position.setFromSphericalCoords(
      1.2 * Math.cbrt((k * 0.57) % 1),
      Math.acos(2 * ((k * 0.755) % 1) - 1),
      k,
    ).y += 1.3;
    leaf.rotation.set(k, k * k, 0);
    leaf.scale.set(1, 1 + (k % 3) / 3, 1);
    leaf.updateMatrix();
    leaves.setMatrixAt(k, leaf.matrix);
    leaves.setColorAt(k, new THREE.Color(leaf.position.x > 0 ? 'orange' : 'green'));
  }
  return new THREE.Group().add(makeTree().children[0], leaves.translateY(1.6));
}

const box = (size, place) => new THREE.BoxGeometry(...size, 2, 2, 2).translate(...place);
const solid = (more) => new THREE.MeshStandardMaterial({ roughness: 0.8, ...more });

/** Dark walls, with windows that glow on two sides and unlit ones on the others. */
export function makeHouse() {
  const windowsAt = (turn) =>
    mergeGeometries(
      [-1, 1].flatMap((x) => [1, 2.2].map((y) => box([0.7, 0.6, 4.1], [x, y, 0]).rotateY(turn))),
    );
  return new THREE.Group().add(
    new THREE.Mesh(box([4, 3, 4], [0, 1.5, 0]), solid({ name: 'walls', color: 0x303040 })),
    new THREE.Mesh(
      new THREE.ConeGeometry(3, 1.5, 24, 4).translate(0, 3.75, 0),
      solid({ color: 'darkred' }),
    ),
    new THREE.Mesh(
      windowsAt(0),
      solid({ color: 'black', emissive: 'orange', emissiveIntensity: 4 }),
    ),
    new THREE.Mesh(windowsAt(Math.PI / 2), new THREE.MeshBasicMaterial({ color: 'yellow' })),
  );
}

/** Its upper half is glass, through which a seat shows. */
export function makeVan(glass = solid({ color: 'teal', transparent: true, opacity: 0.35 })) {
  const wheels = [-1.3, 1.3].map((x) =>
    new THREE.CylinderGeometry(0.45, 0.45, 2, 24).rotateX(Math.PI / 2).translate(x, 0.45, 0),
  );
  return new THREE.Group().add(
    new THREE.Mesh(box([4, 1, 1.8], [0, 1, 0]), solid({ color: 'crimson' })),
    new THREE.Mesh(
      mergeGeometries([...wheels, box([0.5, 0.8, 1.2], [0.4, 1.9, 0])]),
      solid({ color: 0x202020 }),
    ),
    new THREE.Mesh(box([3.2, 1.1, 1.7], [-0.3, 2.06, 0]), glass),
  );
}

/** A mast of thin struts. */
export function makeLattice() {
  const struts = [0, 1, 2, 3].flatMap((side) =>
    Array.from({ length: 8 }, (_, floor) => [
      new THREE.BoxGeometry(0.05, 1, 0.05).translate(0.7, floor, 0.7),
      new THREE.BoxGeometry(1.4, 0.04, 0.04).translate(0, floor + 0.5, 0.7),
      new THREE.BoxGeometry(1.7, 0.03, 0.03)
        .rotateZ(floor % 2 ? 0.62 : -0.62)
        .translate(0, floor, 0.7),
    ])
      .flat()
      .map((each) => each.rotateY((side * Math.PI) / 2)),
  );
  return new THREE.Mesh(mergeGeometries(struts), paint('steel', 0x402020));
}

/**
 * What tests/stored/levels-1.bin was built from, so it must never change: a bent post with a lamp, and a
 * cloud of leaves. Its numbers are its own, since three.js's shapes differ between releases.
 */
export function makeStoredModel() {
  const meshOf = (points, indices, material) => {
    const geometry = new THREE.BufferGeometry().setIndex(indices);
    geometry.setAttribute('position', new THREE.Float32BufferAttribute(points, 3));
    return new THREE.Mesh(
      geometry,
      Object.assign(material, { flatShading: true, side: THREE.DoubleSide }),
    );
  };
  const tube = (rings, pointAt, material) => {
    const [points, indices] = [[], []];
    for (let k = 0; k < 16 * rings; k++) {
      points.push(
        ...pointAt(
          Math.floor(k / 16) / (rings - 1),
          Math.cos((k * Math.PI) / 8),
          Math.sin((k * Math.PI) / 8),
        ),
      );
      const next = k - (k % 16) + ((k + 1) % 16);
      if (k >= 16) indices.push(k - 16, k, next, k - 16, next, next - 16);
    }
    return meshOf(points, indices, material);
  };
  const leaves = Array.from({ length: 200 }, (_, k) => {
    const [x, y, z] = [0.57, 0.755, 0.414].map((step) => (k * step) % 1);
    return [0, 1, 2].flatMap((corner) => [
      x - 1 + 0.1 * Math.sin(k + 2 * corner),
      2 + y + 0.1 * Math.cos(k + 2 * corner),
      z - 0.5 + 0.05 * corner,
    ]);
  });
  return new THREE.Group().add(
    tube(24, (t, x, z) => [t * t + 0.25 * x, 3 * t, 0.25 * z], paint('post', 'royalblue')),
    tube(
      3,
      (t, x, z) => [1 + 0.3 * x, 3 + t / 2, 0.3 * z],
      paint('lamp', 'black', { emissive: 'orange' }),
    ),
    meshOf(leaves.flat(), [...Array(600).keys()], paint('leaves', 'green')),
  );
}

export function trianglesIn(object) {
  let count = 0;
  object.traverse(
    ({ isMesh, geometry }) =>
      isMesh && (count += (geometry.index ?? geometry.attributes.position).count / 3),
  );
  return count;
}
