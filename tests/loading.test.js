import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { throwsError } from './support/checks.js';

const real = WebAssembly;
test.after.each(() => (globalThis.WebAssembly = real));

test('importing compiles nothing, and a missing WebAssembly is named on first use', async () => {
  globalThis.WebAssembly = undefined;
  const { InstanceBuffer } = await import('../web/index.js');
  throwsError(() => new InstanceBuffer(), Error, /compile its WebAssembly.*Safari 17\.2/);
});

test('an engine that refuses the module is told what it needs, and why it refused', async () => {
  const Module = function () {
    throw new real.CompileError('invalid value type 0x7b');
  };
  globalThis.WebAssembly = Object.create(real, { Module: { value: Module } });
  const { CellGrid } = await import('../web/index.js');
  throwsError(() => new CellGrid(), Error, /Chrome 115.*wasm-unsafe-eval.*value type 0x7b/);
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
