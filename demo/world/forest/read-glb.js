import { Box3, Group, LoadingManager, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { trianglesOf } from './meshes.js';

/** In metres: a model's longest side becomes about as long as a tree is tall. */
const SIZE = 13;

/** @param {ArrayBuffer} bytes */
async function parse(bytes) {
  /** @type {string | undefined} */
  let elsewhere;
  // The page fetches nothing on a file's behalf.
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    elsewhere ??= url;
    return 'data:,';
  });
  const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder);
  const [outcome] = await Promise.allSettled([loader.parseAsync(bytes, '')]);
  if (elsewhere)
    throw new Error(`It needs another file, “${elsewhere}”. Export it with everything embedded.`);
  if (outcome.status === 'fulfilled') return outcome.value;
  const compression = String(outcome.reason).match(/draco|ktx2/i)?.[0];
  throw new Error(
    compression
      ? `It is compressed with ${compression.toUpperCase()}, which this page cannot read. Export it without.`
      : `It is damaged or incomplete (${outcome.reason?.message}).`,
  );
}

/**
 * Reads a visitor's .glb as a model that stands on the origin. Its errors are meant for the visitor.
 * @param {File} file
 */
export async function readGlb(file) {
  if ((await file.slice(0, 4).text()) !== 'glTF')
    throw new Error('It is not a binary glTF file. Choose a .glb.');
  const { scene } = await parse(await file.arrayBuffer());
  scene?.updateMatrixWorld();
  const box = scene ? new Box3().setFromObject(scene, true) : new Box3();
  const longest = Math.max(...box.getSize(new Vector3()).toArray());
  if (!(longest > 0 && trianglesOf(scene))) throw new Error('It has no triangles to draw.');

  const fitted = new Group().add(scene);
  fitted.scale.setScalar(SIZE / longest);
  box
    .getCenter(fitted.position)
    .setY(box.min.y)
    .multiplyScalar(-SIZE / longest);
  return Object.assign(new Group().add(fitted), { name: file.name });
}
