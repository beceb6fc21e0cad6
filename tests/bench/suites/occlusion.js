/** Occlusion culling in the city, in the hills, and where nothing is hidden. */
import { PlaneGeometry } from 'three';
import { createCity } from '../../../demo/world/city.js';
import { Material, Mesh, Occluders, Renderer } from '../../../web/index.js';
import { seeded } from '../../support/random.js';
import { makeContext } from '../context.js';
import { indexList, theirCull } from '../culling.js';
import {
  COUNT,
  fieldPositions,
  fillBuffer,
  inBothModes,
  instancedMesh2,
  TurningCamera,
} from '../field.js';
import { agree, budget, overhead, race } from '../measure.js';

function viewAt(height, view = new TurningCamera()) {
  view.camera.position.y = height;
  view.turn();
  return view;
}

function cullJob(list, height, occluders) {
  const view = viewAt(height);
  return {
    before: view.turn,
    run: () => list.update(view.matrix, undefined, { occluders }),
    samples: 9,
    warmups: 4,
  };
}

function* sceneRows(name, buffer, occluders, height, mostKept) {
  const list = indexList(buffer, { sort: 'any' });
  // Over a whole turn, since a view along a street sees much further than one across a block.
  const [view, totals] = [viewAt(height), [0, 0]];
  for (let step = 0; step < 63; step++) {
    for (let k = 0; k < 10; k++) view.turn();
    [{ occluders }, {}].forEach(
      (options, k) => (list.update(view.matrix, undefined, options), (totals[k] += list.count)),
    );
  }
  yield budget(
    `share of the frustum's instances kept in ${name}`,
    (100 * totals[0]) / totals[1],
    mostKept,
    '%',
  );

  const peer = instancedMesh2(buffer.getColumn('position'));
  const peers = inBothModes(peer, (each) => theirCull(peer, viewAt(height, each)));
  yield race(`draw the occluders and cull ${name}`, 5, cullJob(list, height, occluders), peers);
}

/** The one row that rasterises. Both sides must draw the same picture. */
function frameRow({ buildings, things }, occluders, cube) {
  const { gl, drain } = makeContext();
  const [renderer, material] = [new Renderer(gl), new Material()];
  const jobs = [{ occluders }, {}].map((options) => {
    const [lists, view] = [
      [buildings, things].map((each) => indexList(each, { sort: 'any' })),
      viewAt(2),
    ];
    const run = () => {
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      renderer.setCamera(view.matrix);
      for (const list of lists) {
        list.update(view.matrix, undefined, options);
        renderer.drawMeshInstanced(cube, list, material);
      }
      drain();
    };
    return { before: view.turn, run, samples: 1, warmups: 0 };
  });
  const [ours, theirs] = jobs.map(({ run }) => {
    const pixels = new Uint8Array(4 * gl.canvas.width * gl.canvas.height);
    run();
    gl.readPixels(0, 0, gl.canvas.width, gl.canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  });
  // Things that overlap tie in depth, so the order of drawing decides a few pixels.
  agree(
    ours.some(Boolean) && ours.filter((value, i) => value !== theirs[i]).length < ours.length / 100,
    'the picture',
  );
  return race(
    "the city's whole frame, rasterised in software",
    5,
    jobs[0],
    { 'ours, without occluders': jobs[1] },
    3,
  );
}

function* cityRows() {
  const [city, cube, occluders] = [
    createCity(seeded(15).next, 50, COUNT),
    Mesh.cube(),
    new Occluders(),
  ];
  occluders.add(cube, city.buildings);
  yield* sceneRows('the city', city.things, occluders, 2, 8);
  if (typeof document === 'object') yield frameRow(city, occluders, cube);
}

const hillAt = (x, z) => 60 * Math.sin(x / 170) * Math.cos(z / 210) + 25 * Math.sin((x + z) / 90);

/** Stands each of some places on a surface. */
const lifted = (places, heightAt) =>
  places.map((value, i) => (i % 3 === 1 ? heightAt(places[i - 1], places[i + 1]) : value));

function groundOf(heightAt) {
  const { attributes, index } = new PlaneGeometry(4000, 4000, 128, 128).rotateX(-Math.PI / 2);
  const occluders = new Occluders();
  occluders.add({ positions: lifted(attributes.position.array, heightAt), indices: index.array });
  return occluders;
}

export function* rows() {
  yield* cityRows();
  const hills = fillBuffer(lifted(fieldPositions(), (x, z) => hillAt(x, z) + 0.5));
  yield* sceneRows('the hills', hills, groundOf(hillAt), hillAt(0, 0) + 10, 15);

  const list = indexList(fillBuffer(fieldPositions()), { sort: 'any' });
  for (const [name, height] of [
    ['just below the field', -26],
    ['far below the field', -300],
  ]) {
    yield overhead(
      `cull with an occluder that hides nothing, ${name}`,
      null,
      cullJob(
        list,
        0,
        groundOf(() => height),
      ),
      'no occluders',
      cullJob(list, 0),
    );
  }
}
