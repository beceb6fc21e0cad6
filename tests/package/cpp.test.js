import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CellGrid, InstanceBuffer } from '../../web/index.js';
import { ROOT } from '../support/browser.js';
import { projectWithPackage } from '../support/installed.js';

const ODD_NAME = 'größe "\\\n\x01';
const hexOf = (saved) => Buffer.from(saved.serialize()).toString('hex');

test('a C++ program opens what JavaScript saved, and saves the same bytes after the same edits', () => {
  const project = projectWithPackage();
  const source = 'node_modules/instancing-wasm/src';
  project.write('package.json', '{}');
  project.run(
    'sh',
    '-c',
    `NODE_PATH=/usr/share/nodejs "\${EMCC:-emcc}" -msimd128 -Wall -Wextra -Werror -sSINGLE_FILE -sEXIT_RUNTIME -sDEFAULT_TO_CXX -I ${source} ${source}/*.c "$0" -o main.js`,
    `${ROOT}tests/package/apps/exchange.cpp`,
  );

  const buffer = new InstanceBuffer({
    rotation: true,
    attributes: { 'wind-x': 2, [ODD_NAME]: { size: 1, type: 'uint32' } },
  });
  buffer.addInstances([{ x: 1 }, { 'wind-x': [1, 2], [ODD_NAME]: 2 ** 32 - 1 }, { y: 3 }]);
  buffer.setLayers(2, 5);
  const grid = new CellGrid({ cellSize: [1, 0.1, 3] });
  grid.fill([-3, -3, -3], [20, 5, 5], 4);
  const given = [String(buffer.idAt(1)), hexOf(buffer), hexOf(grid)];
  const printed = project.run('node', 'main.js', given[1], given[2], given[0]);

  buffer.setRotation(1, 1, 2, 3, 4);
  buffer.setKind(1, 7);
  grid.set(-40, 2, 3, 9);
  assert.equal(printed.trim().split('\n'), [hexOf(buffer), hexOf(grid)]);
});

test.run();
