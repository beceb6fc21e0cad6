/** What it takes to build levels, and to load them instead. */
import { ConeGeometry, Mesh, MeshLambertMaterial, TorusKnotGeometry } from 'three';
import { buildLevels, loadLevels } from '../../../web/three-levels.js';
import { makeContext } from '../context.js';
import { budget } from '../measure.js';
import { makeTree } from '../trees.js';

export const needsBrowser = true;

/** Also finds the longest that the page was kept from its other work. */
async function timed(action) {
  globalThis.gc();
  let [last, longest] = [performance.now(), 0];
  const started = last;
  const tick = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(tick);
  const result = await action();
  tick();
  clearInterval(timer);
  return { result, longest, median: last - started };
}

export async function* rows() {
  const { renderer } = makeContext();
  const pine = await makeTree('Pine Medium');
  const build = await timed(() => buildLevels(pine, { renderer }));
  yield budget('buildLevels of a pine: the longest pause', build.longest, 50, 'ms');
  const bytes = await build.result.serialize();
  const load = await timed(() => loadLevels(pine, bytes));
  yield {
    kind: 'race',
    work: 'loadLevels of a pine',
    target: 30,
    peer: 'buildLevels, drawing in software',
    ours: { median: load.median },
    theirs: { median: build.median },
    ratio: build.median / load.median,
  };
  yield budget('loadLevels of a pine: the longest pause', load.longest, 16, 'ms');
  yield budget('a pine’s saved levels', bytes.length / 1e6, 1, 'MB');
  const mipmaps = build.result.levels
    .at(-1)
    .geometry.impostor.textures.flatMap((each) => each.mipmaps);
  const textureBytes = mipmaps.reduce((sum, { data }) => sum + data.length, 0);
  yield budget('an impostor’s textures', textureBytes / 1e6, 4, 'MB');

  const paint = new MeshLambertMaterial();
  const knot = new Mesh(new TorusKnotGeometry(3, 1.1, 2500, 200), paint);
  const million = await timed(() => buildLevels(knot, { renderer }));
  yield budget(
    'buildLevels of a million triangles, drawing in software',
    million.median,
    null,
    'ms',
  );
  yield budget('buildLevels of a million triangles: the longest pause', million.longest, 250, 'ms');

  const cones = [];
  for (const sides of [8000, 80_000]) {
    const cone = new Mesh(new ConeGeometry(1, 2, sides), paint);
    cones.push((await timed(() => buildLevels(cone, { impostor: false }))).median);
  }
  yield budget('simplifying a cone of 8,000 sides', cones[0], null, 'ms');
  yield budget('a cone of ten times as many, over that', cones[1] / cones[0], 12, '×');
}
