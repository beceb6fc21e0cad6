import { execFileSync } from 'node:child_process';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { InstanceBuffer } from '../web/index.js';
import { forged } from './support/forged.js';

test('in another process an id finds its instance after deserialize, and nothing after fromBytes', () => {
  const run = (code) =>
    execFileSync(
      process.execPath,
      [
        ...process.execArgv,
        '--input-type=module',
        '--eval',
        `import { InstanceBuffer } from '${new URL('../web/index.js', import.meta.url)}'; ${code}`,
      ],
      { encoding: 'utf8' },
    );
  const [id, plain, saved] = JSON.parse(
    run(`const b = new InstanceBuffer(); b.resize(9);
    console.log(JSON.stringify([b.idAt(7), [...b.toBytes()], [...b.serialize()]]));`),
  );
  const found = run(`const both = [InstanceBuffer.fromBytes(Uint8Array.of(${plain}))];
    both[0].idAt(2); both.push(InstanceBuffer.deserialize(Uint8Array.of(${saved}))); both[1].idAt(2);
    console.log(both.map((b) => b.indexOf(${id})).join());`);
  assert.is(found.trim(), '-1,7');
});

test('large bad bytes are refused by a process with little memory, whose heap does not grow', () => {
  const large = new InstanceBuffer();
  large.resize(300_000);
  large.idAt(0);
  const bytes = large.serialize();
  const text = `[${'{},'.repeat(4_000_000)}{}]`.padEnd(12_000_016);
  const wordy = Buffer.concat([
    new InstanceBuffer().serialize().subarray(0, 48),
    Buffer.from(text),
  ]);
  const files = [
    forged(bytes, (copy) => copy.writeUInt32LE(300_000, copy.length - 16)),
    forged(bytes, (copy) => copy.writeUInt32LE(50_000_000, 20)),
    forged(wordy, (copy) => [
      copy.writeUInt32LE(copy.length, 8),
      copy.writeUInt32LE(text.length, 28),
    ]),
  ];
  const program = `
    import { readFileSync } from 'node:fs';
    import { InstanceBuffer, memoryUsage } from '${new URL('../web/index.js', import.meta.url)}';
    const bytes = readFileSync(0);
    for (const load of [InstanceBuffer.deserialize, (bytes) => new InstanceBuffer().restore(bytes)]) {
      try { load(bytes); } catch (error) { console.log(error.message, memoryUsage().heapBytes); }
    }`;
  for (const input of files) {
    const flags = ['--max-old-space-size=24', '--wasm-max-mem-pages=32', '--input-type=module'];
    const printed = execFileSync(process.execPath, [...flags, '-e', program], {
      input,
      timeout: 60_000,
    });
    assert.is(String(printed).match(/have been altered 1048576$/gm)?.length, 2, printed);
  }
});

test.run();
