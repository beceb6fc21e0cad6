import { Box3, Vector3 } from 'three';
import { InstanceBuffer } from '../../../web/index.js';
import { seeded } from '../../support/random.js';
import { CUBE, fieldPositions, fillBuffer, instancedMesh2 } from '../field.js';
import { agree, race, sameItems } from '../measure.js';

const OFTEN = { samples: 9, warmups: 4 };

function boxRow() {
  const positions = fieldPositions();
  const [buffer, mesh] = [fillBuffer(positions), instancedMesh2(positions)];
  mesh.computeBVH();
  const random = seeded(9);
  const boxes = Array.from({ length: 1000 }, () =>
    new Box3().setFromCenterAndSize(
      new Vector3().fromArray(fieldPositions(1, random)),
      new Vector3(40, 40, 40),
    ),
  );
  const ours = () => boxes.map((box) => buffer.queryBox(box, { meshBounds: CUBE }));
  const theirs = () =>
    boxes.map((box) => {
      const found = [];
      mesh.bvh.intersectBox(box, (index) => void found.push(index));
      return found;
    });
  // We test spheres and it tests boxes, so we find a few more.
  const [ourSets, theirSets] = [ours(), theirs()];
  const total = (sets) => sets.reduce((sum, { length }) => sum + length, 0);
  agree(total(ourSets) < 1.07 * total(theirSets), 'how many are found');
  agree(
    theirSets.every((set, k) => set.every((index) => ourSets[k].includes(index))),
    'what is found',
  );
  return race(
    '1,000 boxes 40 wide',
    10,
    { run: ours, ...OFTEN },
    { 'InstancedMesh2, BVH': { run: theirs, ...OFTEN } },
  );
}

const [CROWD, ASKERS, SIDE, RADIUS] = [20_000, 2000, 400, 5];
const CELLS = SIDE / RADIUS + 2;

/** Rebuilt each frame by a counting sort, and filling one array that is used again. */
function hashGrid(places) {
  const [starts, order, found] = [CELLS * CELLS + 2, CROWD, CROWD].map((n) => new Uint32Array(n));
  const cellOf = (i) =>
    (((places[3 * i + 2] / RADIUS) | 0) + 1) * CELLS + ((places[3 * i] / RADIUS) | 0) + 1;
  return {
    rebuild() {
      starts.fill(0);
      for (let i = 0; i < CROWD; i++) starts[cellOf(i)]++;
      for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
      for (let i = 0; i < CROWD; i++) order[--starts[cellOf(i)]] = i;
    },
    countAround(i) {
      let count = 0;
      for (let row = cellOf(i) - CELLS, last = row + 2 * CELLS; row <= last; row += CELLS) {
        for (let k = starts[row - 1]; k < starts[row + 2]; k++) {
          const dx = places[3 * order[k]] - places[3 * i];
          const dz = places[3 * order[k] + 2] - places[3 * i + 2];
          if (dx * dx + dz * dz <= RADIUS * RADIUS) found[count++] = order[k];
        }
      }
      return count;
    },
  };
}

/** Both sides move and turn everyone in arrays of their own, and ours then takes those in. */
function crowdSide(ask) {
  const random = seeded(10);
  const places = Float32Array.from({ length: 3 * CROWD }, (_, i) =>
    i % 3 === 1 ? 0 : random.between(0, SIDE - 1),
  );
  const [headings, turns] = [
    Float32Array.from({ length: CROWD }, () => random.between(0, 3)),
    new Float32Array(4 * CROWD),
  ];
  const counts = new Uint32Array(ASKERS);
  const answer = ask(places, turns, counts);
  const run = () => {
    for (let i = 0; i < CROWD; i++) {
      const half = (headings[i] += 0.01);
      const [sin, cos] = [(turns[4 * i + 1] = Math.sin(half)), (turns[4 * i + 3] = Math.cos(half))];
      places[3 * i] = (places[3 * i] + sin * cos + SIDE - 1) % (SIDE - 1);
      places[3 * i + 2] = (places[3 * i + 2] + cos * cos - 0.5 + SIDE - 1) % (SIDE - 1);
    }
    answer();
  };
  return { run, counts, ...OFTEN };
}

function crowdRow() {
  const ours = crowdSide((places, turns, counts) => {
    const buffer = new InstanceBuffer({ rotation: true });
    buffer.resize(CROWD);
    return () => {
      buffer.setColumn('position', places);
      buffer.setColumn('rotation', turns);
      for (let i = 0; i < ASKERS; i++)
        counts[i] = buffer.querySphere([places[3 * i], 0, places[3 * i + 2]], RADIUS).length;
    };
  });
  const theirs = crowdSide((places, _, counts) => {
    const grid = hashGrid(places);
    return () => {
      grid.rebuild();
      for (let i = 0; i < ASKERS; i++) counts[i] = grid.countAround(i);
    };
  });
  for (const side of [ours, theirs]) side.run();
  agree(sameItems(ours.counts, theirs.counts), 'the neighbours');
  return race('the crowd: move all, then 2,000 spheres', 0.5, ours, {
    'a tight JS hash grid': theirs,
  });
}

export function* rows() {
  yield crowdRow();
  yield boxRow();
}
