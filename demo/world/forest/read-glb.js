import { Box3, Group, LoadingManager, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { trianglesOf } from './meshes.js';

/** @import { WebGLRenderer } from 'three' */

/** In metres: a model's longest side becomes about as long as a tree is tall. */
const SIZE = 13;

/**
 * The files of three.js's decoders as data URLs, by name. They come in a script, since a page that is
 * opened from disk cannot fetch them.
 * @returns {Promise<Record<string, string>>}
 */
async function loadDecoders() {
  if (!('DECODERS' in globalThis)) {
    await new Promise((onload, reject) => {
      const onerror = () => reject(new Error('The decoders that it needs could not be loaded.'));
      const script = { src: 'build/decoders.js', onload, onerror };
      document.head.append(Object.assign(document.createElement('script'), script));
    });
  }
  return Reflect.get(globalThis, 'DECODERS');
}

/** @type {(bytes: ArrayBuffer, renderer: WebGLRenderer) => Promise<{scene: Group}>} */
async function parse(bytes, renderer) {
  const isCompressed = /KHR_draco_mesh_compression|KHR_texture_basisu/.test(
    new TextDecoder().decode(bytes),
  );
  const decoders = isCompressed ? await loadDecoders() : {};
  /** @type {string | undefined} */
  let elsewhere;
  // The page fetches nothing on a file's behalf.
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    const decoder = decoders[url.replace(/.*\//, '')];
    if (!decoder) elsewhere ??= url;
    return decoder ?? 'data:,';
  });
  const [draco, ktx2] = [new DRACOLoader(manager), new KTX2Loader(manager)];
  const loader = new GLTFLoader(manager)
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(draco)
    .setKTX2Loader(ktx2.detectSupport(renderer));
  const [outcome] = await Promise.allSettled([loader.parseAsync(bytes, '')]);
  for (const each of [draco, ktx2]) each.dispose();
  if (elsewhere)
    throw new Error(`It needs another file, “${elsewhere}”. Export it with everything embedded.`);
  if (outcome.status === 'fulfilled') return outcome.value;
  throw new Error('It is damaged or incomplete. Export or download it again.');
}

/**
 * Reads a visitor's glTF file as a model that stands on the origin. Its errors are meant for the visitor.
 * @param {File} file
 * @param {WebGLRenderer} renderer
 */
export async function readGlb(file, renderer) {
  if (!/^(glTF|\s*\{)/.test(await file.slice(0, 64).text()))
    throw new Error('It is not a glTF file. Choose a .glb.');
  const { scene } = await parse(await file.arrayBuffer(), renderer);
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
