/** Whole frames of a wood to the horizon, against InstancedMesh2 with our simplified levels and quads of its own. */
import * as THREE from 'three';
import { buildLevels } from '../../../web/three-levels.js';
import { forestStage, ourObjects, scatter, theirObjects } from '../forest.js';
import { race } from '../measure.js';
import { inOwnPage } from '../own-page.js';
import { makeTree } from '../trees.js';

export const needsBrowser = true;

/** A lit, alpha-tested picture of a tree, which turns to the camera. */
function quadOf(renderer, tree) {
  const box = new THREE.Box3().setFromObject(tree);
  const [{ x: width, y: height }, center] = [
    box.getSize(new THREE.Vector3()),
    box.getCenter(new THREE.Vector3()),
  ];
  const camera = new THREE.OrthographicCamera(
    -width / 2,
    width / 2,
    height / 2,
    -height / 2,
    -99,
    99,
  );
  camera.position.copy(center);
  const options = { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter };
  const target = new THREE.WebGLRenderTarget(128, 128, options);
  renderer.setRenderTarget(target);
  renderer.setClearColor('black', 0);
  renderer.render(
    new THREE.Scene().add(tree.clone(), new THREE.AmbientLight('white', Math.PI)),
    camera,
  );
  renderer.setRenderTarget(null);

  const material = new THREE.MeshStandardMaterial({ map: target.texture, alphaTest: 0.3 });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace(
      '#include <project_vertex>',
      `vec4 mvPosition = modelViewMatrix * instanceMatrix[3];
      mvPosition.xy += position.xy * length(instanceMatrix[0].xyz);
      gl_Position = projectionMatrix * mvPosition;
      vNormal = vec3(0, 0, 1);`,
    );
  };
  return { material, geometry: new THREE.PlaneGeometry(width, height).translate(0, center.y, 0) };
}

export async function makeSide(isOurs) {
  const { renderer, wholeFrameOf } = forestStage({ antialias: true });
  const sources = await Promise.all(['Pine Medium', 'Oak Medium'].map(makeTree));
  const built = [];
  for (const source of sources) built.push(await buildLevels(source, { renderer }));
  const quads = sources.map((source) => quadOf(renderer, source));
  return (count) => {
    const columns = scatter(count, sources.length);
    return wholeFrameOf(
      isOurs ? ourObjects(built, columns) : theirObjects(sources, columns, renderer, built, quads),
    );
  };
}

export async function* rows() {
  const sides = [
    await (await inOwnPage()).makeSide(true),
    await (await inOwnPage()).makeSide(false),
  ];
  for (const count of [100_000, 1_000_000]) {
    const [ours, theirs] = sides.map((side) => side(count));
    const [drawn, theirDrawn] = [ours, theirs].map((job) => (job.run(), job.drawn()));
    yield race(
      `${count.toLocaleString('en')} trees, antialiased, whole frame in software (${drawn})`,
      2,
      ours,
      { [`InstancedMesh2 with our simplified levels and quads: ${theirDrawn}`]: theirs },
      3,
    );
  }
}
