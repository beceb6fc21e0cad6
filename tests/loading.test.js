import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { throwsError } from './support/checks.js';

const real = WebAssembly;
test.after.each(() => (globalThis.WebAssembly = real));

test('importing compiles nothing, and a missing WebAssembly is named on first use', async () => {
  globalThis.WebAssembly = undefined;
  const { InstanceBuffer } = await import('../web/index.js');
  throwsError(() => new InstanceBuffer(), Error, /needs WebAssembly with SIMD.*Safari 17\.2/);
});

test('an engine without SIMD is told what it needs', async () => {
  const { CellGrid } = await import('../web/index.js');
  const V128 = 0x7b;
  globalThis.WebAssembly = { validate: (bytes) => !bytes.includes(V128) };
  throwsError(() => new CellGrid(), Error, /SIMD/);
});

test('an old Chrome’s limit is not blamed on the page’s policy', async () => {
  const Module = function () {
    throw new RangeError(
      'WebAssembly.Compile is disallowed on the main thread, if the buffer size is larger than 4KB.',
    );
  };
  globalThis.WebAssembly = Object.create(real, { Module: { value: Module } });
  const { CellGrid } = await import('../web/index.js');
  throwsError(() => new CellGrid(), Error, /^(?!.*Policy).*Before version 115/);
});

test('a failed start does not spoil the next, and the build does use SIMD', async () => {
  let compiled;
  const Module = function (bytes) {
    compiled = Buffer.from(bytes);
    return new real.Module(bytes);
  };
  globalThis.WebAssembly = Object.create(real, { Module: { value: Module } });
  const { InstanceBuffer } = await import('../web/index.js');
  assert.is(new InstanceBuffer().addInstance(1, 2, 3), 0);
  const F32X4_MUL = Buffer.from([0xfd, 0xe6, 0x01]);
  assert.ok(compiled.includes(F32X4_MUL));
});

test.run();
