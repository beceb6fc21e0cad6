import { OrthographicCamera, PerspectiveCamera } from 'three';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { DrawList } from '../web/index.js';
import { throwsError } from './support/checks.js';
import { AHEAD, ahead, CUBE, levelsOf, ORIGIN } from './support/scenes.js';

const levelOf = (list) => levelsOf(list).findIndex(({ length }) => length);

test('zooming in brings detail back, under either projection and off the axis', () => {
  const list = new DrawList(ahead(100), CUBE, { lodSizes: [0.1], minSize: 0.005 });
  const offAxis = new PerspectiveCamera(60, 1);
  offAxis.filmOffset = 0.2;
  for (const camera of [
    new PerspectiveCamera(60, 1),
    offAxis,
    new OrthographicCamera(-50, 50, 50, -50),
  ]) {
    const levels = [0.1, 1, 30].map((zoom) => {
      Object.assign(camera, { zoom }).updateProjectionMatrix();
      list.update(camera.projectionMatrix, ORIGIN);
      return levelOf(list);
    });
    assert.equal(levels, [-1, 1, 0]);
  }
});

test('a level starts below its size, and minSize itself is kept', () => {
  const view = new OrthographicCamera(-4, 4, 4, -4).projectionMatrix;
  const list = new DrawList(
    ahead(1),
    { min: [-1, 0, 0], max: [1, 0, 0] },
    { lodSizes: [0.25], minSize: 0.25 },
  );
  list.update(view);
  assert.is(levelOf(list), 0);
  list.lodSizes = [0.25 + 1e-12];
  list.update(view);
  assert.is(levelOf(list), 1);
  list.minSize += 1e-12;
  list.update(view);
  assert.is(list.count, 0);
});

test('lodView gives a shadow the camera’s sizes', () => {
  const list = new DrawList(ahead(5), CUBE, { lodSizes: [0.1] });
  const wide = new OrthographicCamera(-500, 500, 500, -500).projectionMatrix;
  const levels = [{}, { lodView: AHEAD }].map(
    (options) => (list.update(wide, ORIGIN, options), levelOf(list)),
  );
  assert.equal(levels, [1, 0]);
  throwsError(() => list.update(AHEAD), TypeError, /eye/);
});

test('with hysteresis, a camera that wobbles across a threshold changes no level', () => {
  const list = new DrawList(ahead(10), CUBE, { lod: [10], hysteresis: 0.1 });
  const levelsAt = (...places) => places.map((z) => (list.update(AHEAD, [0, 0, z]), levelOf(list)));
  assert.equal(levelsAt(-0.1, 0.1, -0.1, 0.9, 1.1, -0.9, -1.1), [0, 0, 0, 0, 1, 1, 0]);
  list.hysteresis = 0;
  assert.equal(levelsAt(0.1, -0.1), [1, 0]);
});

test('sizes are checked, and replace distances', () => {
  const make = (options) => new DrawList(ahead(1), CUBE, options);
  throwsError(() => make({ lodSizes: [0.1, 0.2] }), RangeError, /descending/);
  throwsError(() => make({ lodSizes: [0.1], lod: [5] }), RangeError, /both/);
  throwsError(() => make({ hysteresis: 1 }), RangeError, /below 1/);
  const list = make({ lod: [5] });
  throwsError(() => (list.lodSizes = [2, 1]), RangeError, /length/);
  throwsError(() => (list.minSize = -1), RangeError, /DrawList.minSize/);
  list.lodSizes = [0.5];
  assert.equal([list.lod, list.lodSizes], [[], [0.5]]);
});

test.run();
