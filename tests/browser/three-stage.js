/** Runs in the page: one three.js scene, drawn through us and through plain meshes. */
import * as THREE from 'three';
import { differences } from './pixels.js';
import { adapter, backend, webglHost, withRenderer } from './three-renderers.js';

export const { animationAttributes, CellGridMesh, InstanceBufferMesh, InstanceBufferModel } =
  adapter;
export { backend, THREE };
export { makeCubeTarget, withNodeRenderer, withRenderer } from './three-renderers.js';
export * from './blending-twin.js';
export * from './three-figures.js';
export * from './three-grids.js';
export * from './three-models.js';
export * from './three-scenes.js';
export * from './stage.js';

/** Turned, unevenly scaled and coloured; every other one is mirrored if asked. */
export function variedRows(mirrored = false, a = 1) {
  return Array.from({ length: 6 }, (_, i) => {
    const [qx, qy, qz, qw] = new THREE.Quaternion()
      .setFromEuler(new THREE.Euler(i / 2, i, 0.3))
      .toArray();
    const place = { x: (i % 3) * 2.4 - 2.4, y: 1.2, z: Math.floor(i / 3) * 3 - 1.5 + i / 10 };
    const scale = { sx: mirrored && i % 2 ? -1.2 : 1.2, sy: 0.8 + i / 8, sz: 1 };
    return { ...place, ...scale, r: 1 - i / 6, g: 0.6, b: i / 6, a, qx, qy, qz, qw };
  });
}

/** Many that overlap, each turned and coloured in its own way. */
export function spiralRows(count) {
  return Array.from({ length: count }, (_, i) => {
    const [radius, { r, g, b }] = [Math.sqrt(i) / 4, new THREE.Color().setHSL(i / 7, 1, 0.6)];
    const place = {
      x: radius * Math.cos(2.4 * i),
      y: 1 + (i % 5) / 3,
      z: radius * Math.sin(2.4 * i),
    };
    return { ...place, r, g, b, qy: Math.sin(i), qw: Math.cos(i) };
  });
}

/** A Mesh for each instance, with the instance's colour worked into its own material. */
export function plainMeshes(buffer, geometry, material) {
  const group = new THREE.Group();
  for (let index = 0; index < buffer.count; index++) {
    const {
      x,
      y,
      z,
      sx,
      sy,
      sz,
      r,
      g,
      b,
      a,
      qx = 0,
      qy = 0,
      qz = 0,
      qw = 1,
    } = buffer.getInstance(index);
    const tinted = (original) => {
      const copy = original.clone();
      copy.color.multiply(new THREE.Color().setRGB(r, g, b));
      copy.opacity *= a;
      return copy;
    };
    const mesh = new THREE.Mesh(
      geometry,
      Array.isArray(material) ? material.map(tinted) : tinted(material),
    );
    mesh.position.set(x, y, z);
    mesh.scale.set(sx, sy, sz);
    mesh.quaternion.set(qx, qy, qz, qw);
    group.add(mesh);
  }
  return group;
}

/** The InstancedMesh that a user would otherwise have, made with none of the adapter's help. */
export function instancedTwin(buffer, geometry, material) {
  const twin = new THREE.InstancedMesh(geometry, material, buffer.count);
  plainMeshes(buffer, geometry, new THREE.MeshBasicMaterial()).children.forEach((mesh, i) => {
    mesh.updateMatrix();
    twin.setMatrixAt(i, mesh.matrix);
    twin.setColorAt(i, mesh.material.color);
  });
  return twin;
}

/** Returns an array that gets the name of each of these members whenever it is read. */
export function noteReads(object, names) {
  const reads = [];
  for (const name of names) {
    let value = object[name];
    Object.defineProperty(object, name, {
      get: () => (reads.push(name), value),
      set(next) {
        value = next;
      },
    });
  }
  return reads;
}

export function stageFor(host) {
  const { renderer } = host;
  renderer.shadowMap.enabled = true;
  const camera = new THREE.PerspectiveCamera(50, 1, 0.5, 100);
  camera.position.set(1, 7, 8);
  camera.lookAt(0, 0, 0);
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.position.set(4, 9, 3);
  sun.castShadow = true;
  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(30, 30).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ color: 0x808080 }),
  );
  ground.receiveShadow = true;
  const parent = new THREE.Group();
  const scene = new THREE.Scene().add(sun, new THREE.AmbientLight(0xffffff, 0.5), ground, parent);
  /** Tests replace these. */
  const setup = { shadows: true, render: () => renderer.render(scene, camera) };

  const show = (object, beforeRender) => {
    parent.clear().add(object);
    if (setup.shadows) object.traverse((each) => (each.castShadow = each.receiveShadow = true));
    beforeRender?.();
    host.startFrame();
    setup.render(object);
    return host.readPixels();
  };
  /** How many pixels `reference` changes, and in how many `ours` differs from it. */
  const compare = (ours, reference, beforeRender) => {
    const expected = show(reference);
    const covered = differences(expected, show(new THREE.Group()));
    return { covered, wrong: differences(show(ours, beforeRender), expected) };
  };
  const compareWithPlain = (buffer, geometry, material, options) =>
    compare(
      new InstanceBufferMesh(buffer, geometry, material, options),
      plainMeshes(buffer, geometry, material),
    );
  const compareWithInstanced = (buffer, geometry, material, adjust = (each) => each) =>
    compare(
      adjust(new InstanceBufferMesh(buffer, geometry, material)),
      adjust(instancedTwin(buffer, geometry, material)),
    );
  return {
    ...host,
    scene,
    camera,
    sun,
    ground,
    parent,
    setup,
    show,
    compare,
    compareWithPlain,
    compareWithInstanced,
  };
}

export const threeStageOn = (gl) => stageFor(webglHost(gl));
export const withStage = (action) => withRenderer((host) => action(stageFor(host)));
