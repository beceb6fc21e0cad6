import { copyFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ROOT } from '../support/browser.js';
import { projectWithPackage } from '../support/installed.js';
import { FOR_BUNDLER, FOR_NODE, typeErrors } from '../support/typescript.js';

const project = projectWithPackage();
for (const name of ['three', '@types/three', '@types/react', '@react-three/fiber'])
  project.link(name);

function errorsIn(flags, ...files) {
  for (const file of files)
    copyFileSync(`${ROOT}tests/package/apps/${file}`, `${project.folder}/${file}`);
  return typeErrors(project, flags, files);
}

test('strict TypeScript accepts good calls, and refuses bad ones', () => {
  assert.is(errorsIn(FOR_NODE, 'calls.ts'), '');
});

test('it knows attributes, materials, hits, our exported types and react-three-fiber’s elements', () => {
  assert.is(errorsIn(FOR_BUNDLER, 'generics.ts', 'fiber.tsx'), '');
});

test.run();
