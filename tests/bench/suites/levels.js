/** Whole frames of real trees and of dense solids, with built levels, against InstancedMesh2 at full detail. */
import * as THREE from 'three';
import { buildLevels } from '../../../web/three-levels.js';
import { AREA_OF_EACH, forestStage, ourObjects, scatter, theirObjects } from '../forest.js';
import { budget, overhead, race } from '../measure.js';
import { inOwnPage } from '../own-page.js';
import { pictureError, readPicture, referencePicture } from '../picture-error.js';
import { figure } from '../report.js';
import { makeTree } from '../trees.js';

export const needsBrowser = true;

const SOURCES = {
  trees: () => Promise.all(['Pine Medium', 'Oak Medium'].map(makeTree)),
  knots() {
    const geometry = new THREE.TorusKnotGeometry(3, 1.1, 272, 32).translate(0, 6, 0);
    const material = new THREE.MeshStandardMaterial({ color: 'wheat', roughness: 0.6 });
    return [new THREE.Group().add(new THREE.Mesh(geometry, material))];
  },
};

export async function makeSide(name) {
  const { renderer, gl, drain, camera, frame, withObjects, wholeFrameOf } = forestStage();
  const sources = await SOURCES[name]();
  const builds = [];
  return {
    async build() {
      for (const source of sources) builds.push(await buildLevels(source, { renderer }));
    },
    ours: (count, options) =>
      wholeFrameOf(ourObjects(builds, scatter(count, sources.length), options)),
    async theirs(count, simplified) {
      const built =
        simplified &&
        (await Promise.all(
          sources.map((each) => buildLevels(each, { renderer, impostor: false })),
        ));
      return wholeFrameOf(
        theirObjects(sources, scatter(count, sources.length), renderer, built || undefined),
      );
    },
    /** The truth, and full detail at one sample a pixel. Both without mipmaps, in which leaves thin away. */
    reference(count) {
      const sharp = sources.map((source) => source.clone());
      for (const mesh of sharp
        .flatMap(({ children }) => children)
        .filter(({ material }) => material.alphaTest)) {
        mesh.material = mesh.material.clone();
        mesh.material.map = Object.assign(mesh.material.map.clone(), {
          minFilter: THREE.LinearFilter,
        });
      }
      const objects = theirObjects(sharp, scatter(count, sources.length), renderer);
      return withObjects(objects, () => [
        referencePicture(renderer, frame),
        (frame(), readPicture(renderer)),
      ]);
    },
    /** With the draws left out, so that this is the CPU's time alone. */
    cpuFrames(count) {
      gl.drawElementsInstanced = () => {};
      gl.getExtension('WEBGL_multi_draw').multiDrawElementsInstancedWEBGL = () => {};
      const columns = scatter(count, sources.length);
      camera.position.z = -Math.sqrt(AREA_OF_EACH * count) / 2;
      return [builds, sources].map((models) => {
        const objects = ourObjects(models, columns);
        const before = () => (drain(), (camera.rotation.y += 0.01));
        return { before, run: () => withObjects(objects, frame), samples: 7, warmups: 5 };
      });
    },
  };
}

/** Times one frame, and keeps its picture. */
function once({ run, drawn }) {
  const started = performance.now();
  const picture = run();
  return { picture, median: performance.now() - started, drawn: drawn() };
}

async function* frameRows(name, [ourSide, theirSide], count, target) {
  const work = `${count.toLocaleString('en')} ${name}`;
  const [ours, theirs] = [ourSide.ours(count), await theirSide.theirs(count)];
  const [reference, fullDetail] = theirSide.reference(count);
  const [ourFrame, theirFrame] = [once(ours), once(theirs)];
  const [error, floor] = [ourFrame.picture, fullDetail].map((picture) =>
    pictureError(picture, reference),
  );
  const title = `${work}, whole frame in software (${ourFrame.drawn})`;
  const ofPeer = (frame) =>
    `${frame.drawn}, with ${figure(pictureError(frame.picture, reference) / floor)}× the error`;
  const peer = `InstancedMesh2: ${ofPeer(theirFrame)}`;
  if (count > 1000) {
    // The peer's frame takes so long that it is timed once, after a smaller forest has warmed it up.
    const row = race(title, target, ours, { [peer]: { run() {} } });
    yield {
      ...row,
      theirs: { median: theirFrame.median },
      ratio: theirFrame.median / row.ours.median,
    };
  } else {
    yield race(title, target, ours, { [peer]: theirs }, 3);
    const simplified = await theirSide.theirs(count, true);
    const its = ofPeer(once(simplified));
    yield race(
      `${work}, the same frame`,
      null,
      ours,
      { [`InstancedMesh2 with our simplified levels: ${its}`]: simplified },
      3,
    );
  }
  yield budget(
    `${work}: the picture’s error (${figure(error)} of 255) over that of full detail`,
    error / floor,
    1.5,
    '×',
  );
}

export async function* rows() {
  for (const name of ['trees', 'knots']) {
    const sides = [
      await (await inOwnPage()).makeSide(name),
      await (await inOwnPage()).makeSide(name),
    ];
    await sides[0].build();
    yield* frameRows(name, sides, 1000, name === 'trees' ? 20 : 10);
    if (name !== 'trees') continue;
    yield* frameRows(name, sides, 10_000, 100);
    const [withLevels, without] = sides[0].cpuFrames(1e6);
    yield overhead(
      'a million trees with levels and fades, CPU a frame',
      3,
      withLevels,
      'one level',
      without,
    );
  }
}
