import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { memoryUsage } from '../web/index.js';
import { throwsError, warningsOf } from './support/checks.js';
import { call, CALLS, disposeWorld, makeWorld, snapshot } from './support/everything.js';

const isPlain = (value) =>
  Array.isArray(value) || Object.getPrototypeOf(value ?? 0) === Object.prototype;

/** The path to every argument, and to every item and option inside one. */
function* pathsIn(value, gl, path = []) {
  for (const key of Object.keys(value)) {
    yield [...path, key];
    const inner = value[key];
    if (inner !== gl && isPlain(inner) && !inner.draws) yield* pathsIn(inner, gl, [...path, key]);
  }
}

const valueAt = (args, path) => path.reduce((value, key) => value[key], args);

function replaced(value, [key, ...rest], replacement) {
  const copy = Array.isArray(value) ? [...value] : { ...value };
  copy[key] = rest.length ? replaced(value[key], rest, replacement) : replacement;
  return copy;
}

/** Runs `check` with a function that makes a call with one value replaced. */
function forEachArgument(check) {
  for (const name in CALLS) {
    const world = makeWorld();
    const args = CALLS[name](world);
    const before = snapshot(world);
    for (const path of pathsIn(args, world.gl)) {
      const refuses = (value, Type) => {
        const label = `${name} with ${String(value)} at ${path}`;
        throwsError(
          () => call(world, name, replaced(args, path, value)),
          Type,
          new RegExp(`${name.split('.')[1]}: `),
          label,
        );
        assert.is(snapshot(world), before, label);
      };
      check({ name, path, good: valueAt(args, path), refuses });
    }
    call(world, name, args);
    disposeWorld(world);
  }
}

test('the table of calls has every public method', () => {
  const world = makeWorld();
  for (const owner of [
    'buffer',
    'array',
    'list',
    'level',
    'grid',
    'context',
    'group',
    'gpu',
    'gpuTexture',
    'renderer',
    'occluders',
    'scatter',
  ]) {
    for (
      let type = Object.getPrototypeOf(world[owner]);
      type !== Object.prototype;
      type = Object.getPrototypeOf(type)
    ) {
      for (const [member, { value }] of Object.entries(Object.getOwnPropertyDescriptors(type))) {
        assert.ok(
          !value || ['constructor', 'dispose'].includes(member) || `${owner}.${member}` in CALLS,
          member,
        );
      }
    }
  }
});

test('a good call warns of nothing, and neither does an extra argument or a stray property', () => {
  // For these, one more argument would be a value or an option.
  const takesMore =
    /^(buffer\.setAttribute|(kind|index)List\.update|list\.level|(buffer|list|level|group)\.(pack|drawInfo))$/;
  for (const name in CALLS) {
    const [plain, withExtra] = [[], takesMore.test(name) ? [] : [7]].map((extra) => {
      const world = makeWorld();
      const owner = world[name.split('.')[0]];
      if (extra.length && Object.isExtensible(owner)) owner.capacity = 1;
      const warnings = warningsOf(() => call(world, name, [...CALLS[name](world), ...extra]));
      const after = [world.buffer.toBytes(), world.grid.serialize()];
      disposeWorld(world);
      return [warnings, after];
    });
    assert.equal([plain[0], withExtra], [[], plain], name);
  }
});

test('an object that is not options, such as a promise, is not taken for empty ones', () => {
  let checked = 0;
  for (const name in CALLS) {
    const world = makeWorld();
    const args = CALLS[name](world);
    const options = args.at(-1);
    const takesAnyKeys = /getInstance|bindAttributes|render[IV]|invalidate|refresh/.test(name);
    if (!takesAnyKeys && isPlain(options) && !Array.isArray(options) && options !== world.gl) {
      const withPromise = () => call(world, name, args.with(-1, Promise.resolve()));
      throwsError(withPromise, TypeError, `${name.split('.')[1]}: `, name);
      checked++;
    }
    disposeWorld(world);
  }
  assert.ok(checked > 20, `${checked} calls`);
});

test('a read-only property refuses to be assigned', () => {
  const world = makeWorld();
  const readOnly =
    'list.output list.instances array.stride gpu.buffer gpuTexture.texture mesh.bounds';
  for (const [owner, name] of readOnly.split(' ').map((path) => path.split('.')))
    throwsError(() => (world[owner][name] = 1), TypeError, new RegExp(`${name}|readonly`), name);
});

test('a wrong type anywhere is a TypeError that names the method, and changes nothing', () => {
  forEachArgument(({ name, path, good, refuses }) => {
    // A row's `kind` or `layers` that is no number is the caller's own.
    if (/^buffer.addInstances 0,0,(kind|layers)/.test(`${name} ${path}`)) return;
    // A value, a rate or a ground comes in several types.
    if (
      /^(buffer.(emit|integrate) 1,|lib.Scatter 1,(height$|density|kinds,0,(kind|scale|wind)))/.test(
        `${name} ${path}`,
      )
    )
      return [null, Symbol('s'), 1n, true].forEach((wrong) => refuses(wrong, TypeError));
    for (const wrong of [null, Symbol('s'), 1n, '0', true, 0, () => {}]) {
      if (wrong === null || typeof wrong !== typeof good) refuses(wrong, TypeError);
    }
    if (typeof good !== 'object')
      for (const wrong of [[0], { valueOf: () => 0 }]) refuses(wrong, TypeError);
  });
});

test('NaN anywhere is a RangeError, and so is infinity, except as a limit', () => {
  forEachArgument(({ name, path, good, refuses }) => {
    if (typeof good !== 'number') return;
    refuses(NaN, RangeError);
    if (
      /renderVolumeInstanced|invalidate|refresh/.test(name) ||
      /slope|altitude/.test(path) ||
      `${name} ${path[0]}` === 'buffer.queryBox 0'
    )
      return;
    refuses(-Infinity, RangeError);
    if (
      !/^max(Distance|Bytes|Milliseconds)$/.test(path.at(-1)) &&
      `${name} ${path}` !== 'buffer.querySphere 1'
    )
      refuses(Infinity, RangeError);
  });
});

test('an index, size, mask or cell must be an integer in range', () => {
  const integers =
    /^(buffer\.(get|set[^C]|setColor|id|remove|swap)\w* 0(,\d)?|buffer.(edit|setLayers) .|buffer.setColumn 2|buffer.resize 0|buffer.removeRange 1|\w+.getColumn [12]|lib.DynamicFloatArray .|list.level 0|\w+.changesSince 0|grid.set 3|grid.fill (1,.|2)|grid.setRegion [12],.|gpu.bindAttributes 1|renderer.drawMeshInstanced 3|.*(capacity|layerMask|attributes,wind|indices,.))$/;
  let checked = 0;
  forEachArgument(({ name, path, good, refuses }) => {
    if (typeof good !== 'number' || !integers.test(`${name} ${path}`)) return;
    for (const wrong of [-1, 1.5, 2 ** 32, 2 ** 53]) refuses(wrong, RangeError);
    checked++;
  });
  assert.ok(checked > 45, `${checked} arguments`);
});

test('a stored number must be finite as a 32-bit float', () => {
  forEachArgument(({ name, good, refuses }) => {
    const stores = /^buffer\.(add|set)|^lib\.(Mesh|Material|CellGrid)/.test(name);
    if (stores && typeof good === 'number') refuses(-1e39, RangeError);
  });
});

test('an unknown option, a wrong length or an unknown name is a RangeError', () => {
  forEachArgument(({ name, path, good, refuses }) => {
    if (typeof good === 'string') refuses('unheard-of', RangeError);
    const takesAnyKeys =
      /addInstances|getInstance|render[IV]/.test(name) || good.min || path.at(-1) === 'attributes';
    if (isPlain(good) && !Array.isArray(good) && !takesAnyKeys && !good.live)
      refuses({ ...good, unheardOf: 1 }, RangeError);
    if (Array.isArray(good) && [3, 4, 16].includes(good.length)) refuses([...good, 0], RangeError);
  });
});

test('absurd sizes are refused without growing the heap', () => {
  const { lib, buffer, grid } = makeWorld();
  const { heapBytes } = memoryUsage();
  const endless = { length: 2 ** 40 };
  throwsError(() => new lib.InstanceBuffer({ capacity: 1e9 }), RangeError);
  throwsError(
    () => new lib.InstanceBuffer({ capacity: Math.floor(2 ** 31 / 40) }),
    RangeError,
    /out of memory/,
  );
  throwsError(() => new lib.DynamicFloatArray(1e6, 1e6), RangeError);
  throwsError(() => new lib.DynamicFloatArray(1, 2 ** 29), RangeError, /out of memory/);
  throwsError(() => new lib.DynamicFloatArray(1, 2 ** 28), RangeError, /out of memory/);
  throwsError(() => buffer.removeMany(endless), RangeError);
  throwsError(() => buffer.setColumn('wind', endless), RangeError);
  throwsError(() => grid.setRegion([0, 0, 0], [2 ** 20, 2 ** 20, 1], endless), RangeError);
  throwsError(() => new lib.Mesh({ positions: endless }), RangeError);
  assert.is(memoryUsage().heapBytes, heapBytes);
});

test('after dispose() every member throws, and a second dispose() does nothing', () => {
  const world = makeWorld();
  const calls = Object.keys(CALLS).filter((name) => /^(?!lib|adapter)[a-z]/.test(name));
  const args = calls.map((name) => CALLS[name](world));
  for (const each of Object.values(world)) each[Symbol.dispose]?.();
  disposeWorld(world);
  calls.forEach((name, k) =>
    throwsError(() => call(world, name, args[k]), Error, /has been disposed/, name),
  );
  const properties =
    'buffer.count buffer.version list.count list.instances list.output list.lod list.maxDistance list.sort list.layerMask level.first level.count level.version group.count array.buffer array.stride array.totalElementCount array.usedElementCount array.freeElementCount grid.count gpu.buffer gpuTexture.texture gpuTexture.glsl renderer.stats mesh.bounds';
  for (const name of properties.split(' '))
    throwsError(() => valueAt(world, name.split('.')), Error, /has been disposed/, name);
  throwsError(() => world.elements[0].offset, Error, /has been disposed/);
});

test.run();
