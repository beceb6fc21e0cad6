/** Renders the README and the docs into demo/build/, so that the demo's links work served or from disk. */
import { buildSync } from 'esbuild';
import { marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const OUT = 'demo/build';
marked.use(gfmHeadingId());
cpSync('docs/images', `${OUT}/docs/images`, { recursive: true });

function writePage(page, markdown) {
  const body = marked
    .parse(markdown)
    .replace(/<table>[^]*?<\/table>/g, '<div class="wide" tabindex="0">$&</div>')
    .replace(/(?<=<a href=")(?!https?:)[^"#]+/g, (target) => {
      if (target.endsWith('.md')) return target.replace(/md$/, 'html');
      // Source files, which a browser would otherwise download.
      const source = join(dirname(page), target);
      cpSync(source, `${OUT}/${source}.txt`);
      return `${target}.txt`;
    });
  const path = `${OUT}/${page.replace(/md$/, 'html')}`;
  const demo = relative(dirname(path), 'demo');
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(
    path,
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${body.match(/<h1.*?>(.*)<\/h1>/)[1]}</title><link rel="icon" href="${demo}/icon.svg">
<link rel="stylesheet" href="${demo}/style.css"><link rel="stylesheet" href="${demo}/article.css">
<body class="docs"><article><p><a href="${demo}/index.html">The demo</a> · <a href="${demo}/build/README.html">All the docs</a></p>${body}</article>`,
  );
}

/** Shows plain.html running above its source. A page on disk cannot import, so what runs is a bundle. */
function writePlainPage() {
  const source = readFileSync('demo/plain.html', 'utf8');
  const [, markup, contents] = source.match(
    /^(.*)<script type="importmap">.*"module">(.*)<\/script>/s,
  );
  buildSync({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    minify: true,
    outfile: `${OUT}/plain-running.js`,
  });
  writeFileSync(`${OUT}/plain-running.html`, `${markup}<script src="plain-running.js"></script>`);
  const intro = `This is all of \`demo/plain.html\`. Copy it, point its import map at the library's \`web/index.js\`, and serve it over HTTP.`;
  const frame = '<iframe src="plain-running.html" title="The page, running"></iframe>';
  writePage('plain.md', ['# Plain WebGL2', frame, intro, `~~~html\n${source}~~~`].join('\n\n'));
}

const docs = readdirSync('docs').map((name) => `docs/${name}`);
for (const page of ['README.md', 'CHANGELOG.md', ...docs.filter((name) => name.endsWith('.md'))])
  writePage(page, readFileSync(page, 'utf8'));
writePlainPage();
