/** Runs in the page, or in Node: models to build levels of. */
import * as THREE from 'three';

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
export function makeBush(cards = 500) {
  const parts = Array.from({ length: cards }, (_, k) => {
    const place = new THREE.Vector3().setFromSphericalCoords(
      1.2 * Math.cbrt((k * 0.57) % 1),
      Math.acos(2 * ((k * 0.755) % 1) - 1),
      k,
    );
    return new THREE.PlaneGeometry(0.3, 0.3)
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

export function trianglesIn(object) {
  let count = 0;
  object.traverse(
    ({ isMesh, geometry }) =>
      isMesh && (count += (geometry.index ?? geometry.attributes.position).count / 3),
  );
  return count;
}
