/** How built levels look beside the plain model, by the yardstick that the tests have too. */
import { TorusKnotGeometry, Mesh, MeshStandardMaterial } from 'three';
import { InstanceBufferModel } from '../../../web/three.js';
import { buildLevels } from '../../../web/three-levels.js';
import { makeHouse, makeLattice, makeVan } from '../../browser/level-models.js';
import { webglRendererFor, yardstick } from '../../browser/looks.js';
import { budget } from '../measure.js';
import { makeTree } from '../trees.js';

export const needsBrowser = true;

const GROUPS = {
  'three trees': () => Promise.all(['Pine Medium', 'Oak Medium', 'Aspen Medium'].map(makeTree)),
  'a knot, a lit house, a van with glass and a mast': () => [
    new Mesh(new TorusKnotGeometry(3, 1.1, 272, 32), new MeshStandardMaterial({ color: 'wheat' })),
    makeHouse(),
    makeVan(),
    makeLattice(),
  ],
};

function* worstOf(what, looks) {
  const all = (name) => looks.map((each) => each[name]);
  yield budget(
    `${what}: the worst error, over the plain model’s`,
    Math.max(...all('error')),
    1.5,
    '×',
  );
  yield budget(`${what}: the worst flicker, likewise`, Math.max(...all('flicker')), 1.5, '×');
  const change = Math.max(...all('weight').map((weight) => Math.abs(weight - 1)));
  yield budget(`${what}: the largest change of weight`, 100 * change, 15, '%');
}

export async function* rows() {
  const hosts = [true, false].map((antialias) => ({
    renderer: webglRendererFor(antialias),
    InstanceBufferModel,
  }));
  for (const [name, make] of Object.entries(GROUPS)) {
    const models = [];
    for (const source of await make())
      models.push(await buildLevels(source, { renderer: hosts[0].renderer }));
    const looksIn = (host, view) =>
      models.map((built) => yardstick(host, built.levels[0], view)(built));
    for (const [k, host] of hosts.entries()) {
      const looks = [40, 14].flatMap((size) => looksIn(host, { size }));
      yield* worstOf(`${name}, ${k ? 'not ' : ''}antialiased`, looks);
    }
    if (name !== 'three trees') continue;
    const [pine] = models;
    const { weight } = yardstick(hosts[0], pine.levels[0], { size: 14, depth: 10 })(pine);
    yield budget('pines ten deep: the change of weight', 100 * Math.abs(weight - 1), 15, '%');
  }
}
