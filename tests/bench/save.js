/** Writes results into the marked parts of the README and the page of figures, and draws the chart. */
import { greatest, group } from 'd3-array';
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { launchChromium, ROOT } from '../support/browser.js';
import { figure, growth, timing } from './report.js';

/** The README's words for each of its rows, and what the row's own name matches. */
const HEADLINES = {
  '60,000 quads, all in view | Whole frame': /^WebGLRenderer: 60,000 quads/,
  '30,000 cubes, all in view | Whole frame': /^WebGLRenderer: 30,000 cubes/,
  '100,000 trees, with levels and quads on both sides | Whole frame': /^100,000 trees/,
  'A forest of 10,000 real trees, against full detail | Whole frame': /^10,000 trees, whole frame/,
  'An animated army to the horizon, against full detail | Whole frame':
    /to the horizon.*whole frame/,
  'A campus: 200,000 parts of 2,000 geometries | Whole frame': /^the campus, whole frame/,
  'The same campus | CPU time': /^the campus, CPU/,
  '20,000 parts that are all different | CPU time': /^the heap of parts, CPU a frame$/,
  'Culling a million cubes | CPU time': /^cull, any order$/,
};

/** Of the drop-in's rows that are long enough to matter, the one in which we fall furthest behind. */
function worstDropIn(overheads) {
  const large = overheads.filter(
    ({ work, ours }) => /Renderer: 100,000/.test(work) && ours.median > 0.5,
  );
  const { work, ours, theirs, value } = greatest(large, (row) => row.value);
  const what = work.replace(/(\w+): (.*?), (.*)/, 'The drop-in at its worst: $2 in view, $3 ($1)');
  return [what, 'CPU time', ours, 'InstancedMesh', theirs, `${figure(value)}× **slower**`];
}

function headlineRows(races, overheads) {
  const rows = Object.entries(HEADLINES).map(([words, pattern]) => {
    const { ours, peer, theirs, ratio } = races.findLast(({ work }) => pattern.test(work));
    const result = ratio < 1 ? `${figure(1 / ratio)}× **slower**` : `${figure(ratio)}× faster`;
    return [...words.split(' | '), ours, peer.split(/[:, ]/)[0], theirs, result];
  });
  return [...rows, worstDropIn(overheads)].map((cells) =>
    cells.map((cell) => (cell.median ? `${figure(cell.median)} ms` : cell)),
  );
}

const sentence = (text) =>
  /^(sortS|three|[gs]et[A-Z]|removeM|(de)?serial|(build|load)Levels|setModel)/.test(text)
    ? text
    : text[0].toUpperCase() + text.slice(1);
const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function sections(results, { cpu, node, chromium }) {
  const of = (kind) => results.filter((row) => row.kind === kind);
  const races = [...group(of('race'), ({ work }) => work).values()].flat();
  const budgets = new Map(of('budget').map((row) => [row.work, row])); // Chromium's, where both have one
  const { devDependencies: versions } = JSON.parse(readFileSync(`${ROOT}package.json`));
  return {
    machine: `Measured on a shared virtual machine with ${cpu}, in Node ${node} and Chromium ${chromium}, against
three.js ${versions.three}, InstancedMesh2 ${versions['@three.ez/instanced-mesh']} and Babylon.js ${versions.babylonjs}.`,
    races: table(
      ['Work', 'Engine', 'Ours', 'Fastest peer', 'Its time', 'Faster by'],
      races.map((row) => [
        sentence(row.work),
        row.engine,
        timing(row.ours),
        row.peer,
        timing(row.theirs),
        `${figure(row.ratio)}×${row.ratio < 1 ? ', **lost**' : ''}`,
      ]),
    ),
    overheads: table(
      ['Work', 'Engine', 'Time', 'Against', 'Its time', 'Times as long'],
      [...group(of('overhead'), ({ work }) => work.split(' (')[0]).values()]
        .flat()
        .map((row) => [
          sentence(row.work),
          row.engine,
          timing(row.ours),
          row.peer,
          timing(row.theirs),
          `${figure(row.value)}×`,
        ]),
    ),
    budgets: table(
      ['What', 'Measured'],
      [...budgets.values()].map((row) => [sentence(row.work), `${figure(row.value)} ${row.unit}`]),
    ),
    scale: table(
      ['Work', 'Engine', '10,000', '1,000,000', '10,000,000', 'The last step'],
      of('scale')
        .filter((row) => row.engine === 'Node' || row.work.endsWith('(ms)'))
        .map((row) => [
          sentence(row.work),
          row.engine,
          ...row.values.map(figure),
          `${figure(growth(row))}×`,
        ]),
    ),
    headlines: table(
      ['Scene', 'Measured', 'Ours', 'Peer', 'Its time', 'We are'],
      headlineRows(races, of('overhead')),
    ),
  };
}

/** Runs in a page, since Plot needs a document. */
function plot(rows) {
  const { Plot } = globalThis;
  const chart = Plot.plot({
    width: 820,
    marginLeft: 320,
    marginTop: 45,
    x: { type: 'log', grid: true, label: 'times faster than the fastest peer', tickFormat: '~g' },
    y: { label: null, domain: rows.map(({ work }) => work) },
    color: { domain: ['Node', 'Chromium'], range: ['#2a9d5c', '#2d6cdf'] },
    marks: [
      Plot.ruleX([1]),
      Plot.dot(rows, { x: 'ratio', y: 'work', fill: 'engine', r: 5, fillOpacity: 0.85 }),
      ...[
        ['● Node', '#2a9d5c'],
        ['● Chromium', '#2d6cdf'],
      ].map(([text, fill], k) =>
        Plot.text([text], { frameAnchor: 'top-left', dx: 100 * k, dy: -28, fill }),
      ),
    ],
    style: { background: 'white', color: '#222', fontSize: '12px' },
  });
  return new XMLSerializer().serializeToString(chart);
}

async function drawChart(rows) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    for (const script of ['d3/dist/d3.min.js', '@observablehq/plot/dist/plot.umd.min.js']) {
      await page.addScriptTag({ path: `${ROOT}node_modules/${script}` });
    }
    return await page.evaluate(plot, rows);
  } finally {
    await browser.close();
  }
}

export async function save(results, machine) {
  const texts = sections(results, machine);
  for (const filepath of [`${ROOT}README.md`, `${ROOT}docs/figures.md`]) {
    const filled = readFileSync(filepath, 'utf8').replace(
      /<!-- (\w+) -->.*?<!-- end -->/gs,
      (_, name) => `<!-- ${name} -->\n\n${texts[name]}\n\n<!-- end -->`,
    );
    writeFileSync(filepath, await format(filled, { ...(await resolveConfig(filepath)), filepath }));
  }
  writeFileSync(
    `${ROOT}docs/images/ratios.svg`,
    await drawChart(
      results
        .filter(({ kind }) => kind === 'race')
        .map((row) => ({ ...row, work: row.work.split(' (')[0] })),
    ),
  );
}
