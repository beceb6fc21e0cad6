import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

test('each file that relies on three.js’s insides says on what, and has a test that names it', () => {
  const tests = ['adapter/internals', 'browser/three-internals', 'nodes/internals'].map((name) =>
    read(`../${name}.test.js`),
  );
  for (const file of readdirSync(new URL('../../web/three/internals/', import.meta.url))) {
    assert.match(read(`../../web/three/internals/${file}`), 'Relies on:', file);
    assert.match(tests.join(), `test('${file}: `, file);
  }
});

test.run();
