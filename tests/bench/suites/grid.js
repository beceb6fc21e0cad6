import { CellGrid, InstancedRenderContext, memoryUsage } from '../../../web/index.js';
import { uploadRanges } from '../../../web/gl/upload-ranges.js';
import { seeded } from '../../support/random.js';
import { agree, budget, race, sameItems } from '../measure.js';
import { ChunkRegrouper, heightAt, placeOf, Regrouper, SIZE, terrainCells } from '../terrain.js';

const PEER = 'a tight JS loop';

const makeContext = () =>
  new InstancedRenderContext({
    getMeshesAndMaterial: (cell) => [[cell, null]],
    isOpaque: () => true,
  });

function places(records, count) {
  const place = (_, i) => placeOf(...[0, 1, 2].map((k) => records[10 * i + k] - 0.5));
  return Uint32Array.from({ length: count }, place).sort();
}

export function* rows() {
  const cells = terrainCells();
  const used = memoryUsage().usedBytes;
  const grid = new CellGrid();
  grid.setRegion(
    [0, 0, 0],
    SIZE,
    cells.map((_, i) => 1 + (i % 251)),
  );
  yield budget(
    'memory a cell, dense grid',
    (memoryUsage().usedBytes - used) / cells.length,
    2.1,
    'B',
  );
  grid.setRegion([0, 0, 0], SIZE, cells);

  const loop = new Regrouper(cells);
  const groups = [];
  const renderer = { drawMeshInstanced: (cell, group) => (groups[cell] = group).pack() };
  const checkSame = () => {
    for (const cell of [1, 2, 3]) {
      const ours = places(groups[cell].pack(), groups[cell].count);
      agree(sameItems(ours, places(loop.records[cell], loop.counts[cell])), `cell ${cell}`);
    }
  };

  let context = makeContext();
  const frame = () => context.renderInstanced(grid, renderer);
  const startOver = () => {
    context.dispose();
    context = makeContext();
  };
  frame();
  loop.regroup();
  checkSame();
  yield race(
    'terrain, first frame',
    2,
    { before: startOver, run: frame, samples: 9, warmups: 3 },
    { [PEER]: { run: () => loop.regroup() } },
  );

  const editor = (set) => {
    const random = seeded(4);
    return () => {
      for (let edit = 0; edit < 10; edit++) {
        const [x, z] = [random.below(SIZE[0]), random.below(SIZE[2])];
        set(x, heightAt(x, z) - 1 + (edit % 2), z, edit % 2);
      }
    };
  };
  const ourEdits = editor((x, y, z, cell) => grid.set(x, y, z, cell));
  const theirEdits = editor((x, y, z, cell) => (cells[placeOf(x, y, z)] = cell));
  let mostBytes = 0;
  for (let round = 0; round < 20; round++) {
    const versions = groups.map((group) => group.version);
    ourEdits();
    theirEdits();
    frame();
    const ranges = groups.flatMap((group, cell) => uploadRanges(group, versions[cell], 10));
    mostBytes = Math.max(mostBytes, 4 * ranges.reduce((sum, n, i) => sum + (i % 2) * n, 0));
  }
  loop.regroup();
  checkSame();
  yield budget('upload for ten cell edits, worst of 20', mostBytes / 1000, 256, 'KB');
  yield race(
    'terrain, a frame with ten edits',
    200,
    { run: () => [ourEdits(), frame()], samples: 21, warmups: 10 },
    { [PEER]: { run: () => [theirEdits(), loop.regroup()] } },
  );

  grid.setRegion([0, 0, 0], SIZE, cells);
  const chunked = new ChunkRegrouper(cells);
  const [ours, theirs] = [
    editor((...edit) => grid.set(...edit)),
    editor((...edit) => chunked.set(...edit)),
  ];
  const [ourFrame, theirFrame] = [() => [ours(), frame()], () => [theirs(), chunked.regroup()]];
  for (let round = 0; round < 20; round++) for (const each of [ourFrame, theirFrame]) each();
  for (const cell of [1, 2, 3]) {
    const records = chunked.allRecords(cell);
    agree(
      sameItems(
        places(groups[cell].pack(), groups[cell].count),
        places(records, records.length / 10),
      ),
      `cell ${cell}`,
    );
  }
  const often = { samples: 41, warmups: 20 };
  yield race(
    'terrain, ten edits, by chunks',
    3,
    { run: ourFrame, ...often },
    {
      'a JS loop over the dirty chunks': { run: theirFrame, ...often },
    },
  );

  grid.setRegion([0, 0, 0], SIZE, cells);
  const sliding = (run) => {
    let x = 0;
    return { run: () => run(x++), samples: 21, warmups: 7 };
  };
  const ourVolume = (x) =>
    context.renderVolumeInstanced(
      { min: [x, 0, 70], max: [x + 99.5, 63.5, 169.5] },
      grid,
      renderer,
    );
  const theirVolume = (x) => loop.regroup(x, x + 100, 70, 170);
  for (const x of [14, 15, 16]) {
    ourVolume(x);
    theirVolume(x);
    checkSame();
  }
  yield race('terrain, a volume moving a cell a frame', 5, sliding(ourVolume), {
    [PEER]: sliding(theirVolume),
  });
}
