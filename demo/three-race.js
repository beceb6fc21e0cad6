/** Races the library against InstancedMesh and InstancedMesh2, on the visitor's own GPU. */
import { WebGLRenderer } from 'three';
import { makeField, makeRacers } from './race/racers.js';
import { nextFrame, race } from './race/timing.js';
import { openContext } from './shell/panels.js';

/** @import { Result } from './race/timing.js' */

const [form] = document.forms;
const [table] = document.getElementsByTagName('table');
const report = (/** @type {string} */ text) =>
  document.getElementById('progress')?.replaceChildren(text);

/** @param {Result[]} results */
function showTable(results) {
  table.tBodies[0].replaceChildren();
  for (const { name, drawn, cpu, frame } of results) {
    const row = table.tBodies[0].insertRow();
    for (const text of [
      name,
      drawn.toLocaleString('en'),
      ...[cpu, frame].map((time) => `${time.toFixed(2)} ms`),
    ])
      row.insertCell().append(text);
  }
  table.hidden = false;
}

/** @param {WebGL2RenderingContext} gl */
function describeMachine(gl) {
  const gpu = gl.getParameter(
    gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
  );
  return `${gl.drawingBufferWidth} × ${gl.drawingBufferHeight} pixels on ${gpu}`;
}

/** @param {WebGLRenderer} renderer */
async function run(renderer) {
  const count = Number(form.count.value);
  const racers = [];
  try {
    report('Setting up…');
    await nextFrame();
    renderer.setSize(innerWidth, innerHeight, false);
    const { positions, far } = makeField(count);
    for (const racer of makeRacers(positions, renderer)) {
      racers.push(racer);
      await nextFrame();
    }
    showTable(await race(renderer, racers, far, report));
    const summary = `${count.toLocaleString('en')} cubes, ${describeMachine(/** @type {WebGL2RenderingContext} */ (renderer.getContext()))}`;
    report(summary);
    const text = [table.innerText, summary, navigator.userAgent].join('\n');
    form.copy.disabled = false;
    form.copy.onclick = () =>
      Promise.resolve()
        .then(() => navigator.clipboard.writeText(text))
        .then(
          () => report(`Copied. ${summary}`),
          () => report(`This browser would not copy, so select the table instead. ${summary}`),
        );
  } catch (error) {
    report(`The race could not run. ${error}`);
  } finally {
    for (const racer of racers) racer.dispose();
  }
}

const gl = openContext();
form.start.disabled = !gl;
if (gl) {
  const renderer = new WebGLRenderer({ canvas: gl.canvas, context: gl });
  form.onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    form.start.disabled = form.copy.disabled = table.hidden = true;
    await run(renderer);
    form.start.disabled = false;
  };
}
