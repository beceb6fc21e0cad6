import { execFileSync } from 'node:child_process';
import { test } from 'uvu';
import * as assert from 'uvu/assert';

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

test.run();
