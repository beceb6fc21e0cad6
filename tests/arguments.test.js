import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { memoryUsage } from '../web/index.js';
import { throwsError, warningsOf } from './support/checks.js';
import { call, CALLS, disposeWorld, LENIENT, makeWorld, snapshot } from './support/everything.js';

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
      if (LENIENT.test(`${name} ${path}`)) continue;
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

/** The warnings from one call in a new world, with its arguments changed by `change`. */
function warningsFrom(name, change) {
  const world = makeWorld();
  const warnings = warningsOf(() => call(world, name, change(CALLS[name](world))));
  disposeWorld(world);
  return warnings;
}

test('a good call warns of nothing, and one argument too many is warned of once', () => {
  const exempt = [
    // These read one value, and may be given to Array.from, which also passes an index.
    /^buffer\.(idAt|indexOf|getLayers|getKind)$/,
    // It throws, as it does for any wrong number of values.
    /^buffer\.setAttribute$/,
    // The table has each of these again, with all its arguments.
    /^(kindList\.update|indexList\.update|list\.level|occluders\.add)$/,
    /^(adapter|gridMesh|threeMesh)\./,
  ];
  for (const name in CALLS) {
    assert.equal(
      warningsFrom(name, (args) => args),
      [],
      name,
    );
    if (exempt.some((pattern) => pattern.test(name))) continue;
    assert.equal(
      warningsFrom(name, (args) => [...args, undefined]),
      [],
      name,
    );
    const [first, again] = [0, 1].map(() => warningsFrom(name, (args) => [...args, 7]));
    assert.match(first.join(), new RegExp(`${name.split('.')[1]}: argument \\d+ is ignored`), name);
    assert.equal([first.length, again], [1, []], name);
  }
});

test('a bad value where an earlier release ignored it is warned of, and does not throw', () => {
  const warnings = [];
  for (const name in CALLS) {
    const world = makeWorld();
    const args = CALLS[name](world);
    for (const path of pathsIn(args, world.gl)) {
      if (!LENIENT.test(`${name} ${path}`)) continue;
      const good = valueAt(args, path);
      const bad = typeof good === 'number' ? NaN : Array.isArray(good) ? [0] : { unheardOf: 1 };
      const printed = warningsOf(() => call(world, name, replaced(args, path, bad)));
      assert.match(
        printed.join(),
        new RegExp(`${name.split('.')[1]}: .* ignored`),
        `${name} ${path}`,
      );
      warnings.push(...printed);
    }
    disposeWorld(world);
  }
  assert.ok(warnings.length > 30, `${warnings.length} warnings`);
});

test('an object that is not options, such as a promise, is not taken for empty ones', () => {
  let checked = 0;
  for (const name in CALLS) {
    const world = makeWorld();
    const args = CALLS[name](world);
    const options = args.at(-1);
    const takesAnyKeys = /getInstance|bindAttributes|render[IV]|invalidate/.test(name);
    if (!takesAnyKeys && isPlain(options) && !Array.isArray(options) && options !== world.gl) {
      let outcome;
      try {
        outcome = warningsOf(() => call(world, name, args.with(-1, Promise.resolve()))).join();
      } catch (error) {
        outcome = error.message;
      }
      assert.match(outcome, `${name.split('.')[1]}: `, name);
      checked++;
    }
    disposeWorld(world);
  }
  assert.ok(checked > 20, `${checked} calls`);
});

test('an option that is assigned as a property is applied, refused or warned of', () => {
  const optionsOf = (name) => Object.keys(CALLS[name](makeWorld()).at(-1));
  /** By owner: the names to assign, and a call that would use them. */
  const assigned = {
    buffer: [optionsOf('lib.InstanceBuffer'), 'buffer.resize'],
    list: [[...optionsOf('lib.DrawList'), 'meshBounds', 'instances'], 'list.update'],
    indexList: [['lodView', 'occluders'], 'indexList.update'],
    array: [['stride'], 'array.pack'],
    occluders: [optionsOf('lib.Occluders'), 'occluders.image'],
    gpu: [['source', 'buffer'], 'gpu.upload'],
    gpuTexture: [['source', 'texture'], 'gpuTexture.upload'],
    mesh: [[...optionsOf('lib.Mesh'), 'bounds'], 'renderer.drawMeshInstanced'],
    renderer: [['camera', 'light'], 'renderer.drawMeshInstanced'],
  };
  for (const [owner, [names, use]] of Object.entries(assigned)) {
    for (const name of names) {
      const world = makeWorld();
      const isAccessor = name in world[owner];
      const assign = () => (world[owner][name] = Symbol('no setter takes this'));
      // WebKit's own message for a property with no setter does not name it.
      if (isAccessor)
        throwsError(assign, TypeError, new RegExp(`${name}|readonly`), `${owner}.${name}`);
      else
        assert.match(
          warningsOf(() => [assign(), call(world, use)]).join(),
          `.${name}: assigning it does nothing`,
        );
      disposeWorld(world);
    }
  }
});

test('a wrong type anywhere is a TypeError that names the method, and changes nothing', () => {
  forEachArgument(({ good, refuses }) => {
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
      /renderVolumeInstanced|invalidate/.test(name) ||
      `${name} ${path[0]}` === 'buffer.queryBox 0'
    )
      return;
    refuses(-Infinity, RangeError);
    if (path.at(-1) !== 'maxDistance' && `${name} ${path}` !== 'buffer.querySphere 1')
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

test('an option that is assigned to a grid or a context is warned of by the next call', () => {
  const options = [
    ['context.renderInstanced', CALLS['lib.InstancedRenderContext']()[0]],
    ...['grid.raycast', 'grid.sweepBox'].map((name) => [name, CALLS[name]().at(-1)]),
  ];
  for (const [name, settings] of options) {
    for (const [key, value] of Object.entries(settings)) {
      const world = makeWorld();
      world[name.split('.')[0]][key] = value;
      assert.match(warningsOf(() => call(world, name)).join(), `.${key}: assigning it`, key);
      disposeWorld(world);
    }
  }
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
