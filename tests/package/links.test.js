import { marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { projectWithPackage } from '../support/installed.js';

marked.use(gfmHeadingId());
const htmlOf = (path) => marked.parse(readFileSync(path, 'utf8'));

test('every link in the installed package leads to a file there, and to its heading', () => {
  const root = `${projectWithPackage().folder}/node_modules/instancing-wasm`;
  const pages = [
    `${root}/README.md`,
    ...readdirSync(`${root}/docs`).map((name) => `${root}/docs/${name}`),
  ].filter((path) => path.endsWith('.md'));
  const links = pages.flatMap((page) =>
    Array.from(
      htmlOf(page).matchAll(/<(?:a href|img src)="(?!https?:)([^"#]*)#?([^"]*)"/g),
      ([, file, heading]) => ({
        page,
        target: file ? join(dirname(page), file) : page,
        heading,
      }),
    ),
  );
  assert.ok(links.length > 50);
  assert.equal(
    links.filter(
      ({ target, heading }) =>
        !existsSync(target) || (heading && !htmlOf(target).includes(`id="${heading}"`)),
    ),
    [],
  );
  assert.equal(
    pages.slice(1).filter((page) => !links.some(({ target }) => target === page)),
    [],
  );
});

test.run();
