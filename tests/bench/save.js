/** Writes results into the marked parts of the README and the page of figures, and draws the chart. */
import { least } from 'd3-array';
import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { launchChromium, ROOT } from '../support/browser.js';
import { COSTS, CPU, FRAMES, HEADLINES, SCALE, SIZES } from './published.js';
import { figure, timing } from './report.js';

const TIMED = ['race', 'overhead'];
const speedOf = ({ ours, theirs }) => theirs.median / ours.median;
function verdictOn(speed) {
  if (Math.abs(speed - 1) < 0.05) return 'Level';
  return speed < 1 ? `${figure(1 / speed)}× **slower**` : `${figure(speed)}× faster`;
}
const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

/** Chromium's row, where both engines have one. */
function pick(results, kinds, patterns) {
  return Object.entries(patterns).map(([label, pattern]) => {
    const row = results.findLast(({ kind, work }) => kinds.includes(kind) && pattern.test(work));
    if (!row) throw new Error(`No row of this run matches ${pattern}`);
    return { ...row, label };
  });
}

/** Of every row in the run, published or not, the ones in which we fall furthest behind another library. */
function worstRows(results) {
  const contests = results.filter(
    ({ kind, peer }) =>
      kind === 'race' || (kind === 'overhead' && /^(Instanced|Batched)Mesh\b/.test(peer)),
  );
  const dropIn = contests.filter(({ work }) => /Renderer: |still frame of 500/.test(work));
  return Object.entries({ 'The drop-in’s worst': dropIn, 'The worst of all': contests }).map(
    ([title, rows]) => {
      const row = least(rows, speedOf);
      return { ...row, label: `${title}: ${row.work.replace(/^(\w+Renderer): (.*)/, '$2, $1')}` };
    },
  );
}

/** What follows a colon describes the peer's picture, and what follows a comma its mode. */
const nameOf = (peer) => peer.replace(/:.*| with our .*/, '');

function sections(results, { cpu, node, chromium }) {
  const { devDependencies: versions } = JSON.parse(readFileSync(`${ROOT}package.json`));
  const timed = (patterns) =>
    table(
      ['Work', 'Ours', 'Against', 'Its time', 'We are'],
      pick(results, TIMED, patterns).map((row) => [
        row.label,
        timing(row.ours),
        nameOf(row.peer),
        timing(row.theirs),
        verdictOn(speedOf(row)),
      ]),
    );
  const races = pick(results, TIMED, { ...FRAMES, ...CPU });
  const headlines = races.filter(({ label }) => HEADLINES.includes(label));
  return {
    machine: `Measured on a shared virtual machine with ${cpu}, in Chromium ${chromium}, against
three.js ${versions.three} and InstancedMesh2 ${versions['@three.ez/instanced-mesh']}. Downloads were bundled in Node ${node}.`,
    frames: timed(FRAMES),
    cpu: timed(CPU),
    costs: timed(COSTS),
    sizes: table(
      ['What', 'Measured'],
      pick(results, ['budget'], SIZES).map(({ label, value, unit }) => [
        label,
        `${figure(value)} ${unit}`,
      ]),
    ),
    scale: table(
      ['Work', '10,000', '1,000,000', '10,000,000'],
      pick(results, ['scale'], SCALE).map(({ label, values }) => [label, ...values.map(figure)]),
    ),
    headlines: table(
      ['Work', 'Measured', 'Ours', 'Against', 'Its time', 'We are'],
      [...headlines, ...worstRows(results)].map((row) => [
        row.label,
        /whole frame/.test(row.work) ? 'Whole frame' : 'CPU time',
        `${figure(row.ours.median)} ms`,
        nameOf(row.peer).replace(/, (BVH|linear)$/, ''),
        `${figure(row.theirs.median)} ms`,
        verdictOn(speedOf(row)),
      ]),
    ),
  };
}

/** Runs in a page, since Plot needs a document. */
function plot(rows) {
  const { Plot } = globalThis;
  const measurer = Object.assign(new OffscreenCanvas(1, 1).getContext('2d'), {
    font: '12px sans-serif',
  });
  // With a fifth to spare, since the reader's font may be wider.
  const marginLeft = 1.2 * Math.max(...rows.map(({ label }) => measurer.measureText(label).width));
  const scale = { ticks: [0.1, 0.3, 1, 3, 10, 30, 100, 300], tickFormat: (tick) => `${tick}×` };
  const chart = Plot.plot({
    width: marginLeft + 460,
    marginLeft,
    marginTop: 45,
    x: { type: 'log', domain: [0.1, Math.max(400, ...rows.map(({ speed }) => speed))] },
    y: { label: null, domain: rows.map(({ label }) => label) },
    marks: [
      Plot.gridX(scale.ticks),
      Plot.axisX({ ...scale, anchor: 'top', label: 'times as fast as the fastest peer' }),
      Plot.axisX({ ...scale, anchor: 'bottom', label: null }),
      Plot.barX(rows, {
        x1: 1,
        x2: 'speed',
        y: 'label',
        fill: ({ speed }) => (speed < 1 ? '#d1495b' : '#2d6cdf'),
      }),
      Plot.ruleX([1]),
    ],
    style: { background: 'white', color: '#222', font: '12px sans-serif' },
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
  const bars = pick(results, TIMED, { ...FRAMES, ...CPU, ...COSTS })
    .filter(({ peer }) => !/^(ours|no occluders)/.test(peer))
    .map((row) => ({ label: row.label, speed: speedOf(row) }));
  writeFileSync(`${ROOT}docs/images/ratios.svg`, await drawChart(bars));
}
