/** Races the library against InstancedMesh and InstancedMesh2, on the visitor's own GPU. */
import { WebGLRenderer } from 'three';
import { ALL_IN_VIEW, ALL_MOVING, AMONG_CUBES } from './race/cubes.js';
import { FOREST } from './race/forest.js';
import { hideResults, showResults } from './race/results.js';
import { nextFrame, race } from './race/timing.js';
import { nameOfGpu, openContext } from './shell/panels.js';
import { askedCount } from './shell/parse-count.js';

/** @type {Record<string, import('./race/course.js').Course>} */
const COURSES = {
  'Cubes, some in view': AMONG_CUBES,
  'Cubes, all in view': ALL_IN_VIEW,
  'Cubes, all moving': ALL_MOVING,
  'Real trees': FOREST,
};

const CHOICES = ['course', 'count', 'rounds'];
const [form] = document.forms;
/** @type {(id: string, text: string) => void} */
const write = (id, text) => document.getElementById(id)?.replaceChildren(text);
const report = (/** @type {string} */ text) => write('progress', text);

const chosen = () => ({ course: COURSES[form.course.value], count: Number(form.count.value) });

/**
 * The usual count is the middle one, and `?count=` in the address adds another.
 * @param {number} [selected]
 */
function offerCounts(selected) {
  const { counts } = chosen().course;
  const usual = Math.min(Math.max(askedCount() || counts[1], 2), Math.max(...counts));
  const offered = [...new Set([...counts, usual])].sort((a, b) => a - b);
  form.count.replaceChildren(
    ...offered.map(
      (count) =>
        new Option(count.toLocaleString('en'), String(count), false, count === (selected || usual)),
    ),
  );
}

function describeChoice() {
  const { course, count } = chosen();
  write('course', course.about);
  write('warning', course.warning(count));
}

/** @param {WebGLRenderer} renderer */
function describeMachine(renderer) {
  const gl = renderer.getContext();
  return `${gl.drawingBufferWidth} × ${gl.drawingBufferHeight} pixels on ${nameOfGpu(gl)}`;
}

/**
 * @param {string} results
 * @param {string} summary
 */
function offerCopy(results, summary) {
  form.copy.disabled = false;
  form.copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText([results, summary, navigator.userAgent].join('\n'));
      report(`Copied. ${summary}`);
    } catch {
      report(`This browser would not copy, so select the table instead. ${summary}`);
    }
  };
}

/**
 * @param {WebGLRenderer} renderer
 * @param {AbortSignal} signal
 */
async function run(renderer, signal) {
  const { course, count } = chosen();
  const racers = [];
  try {
    report('Setting up…');
    document.getElementById('progress')?.scrollIntoView({ block: 'center' });
    // The second frame comes once the first has put that on the screen.
    for (let frames = 0; frames < 2; frames++) await nextFrame(signal);
    renderer.setSize(innerWidth, innerHeight, false);
    for await (const racer of course.enter(count, renderer, signal)) {
      racers.push(racer);
      await nextFrame(signal);
    }
    const camera = course.createCamera(count, innerWidth / innerHeight);
    const results = await race(renderer, racers, {
      camera,
      rounds: Number(form.rounds.value),
      signal,
      report,
    });
    const summary = `${form.course.value}: ${count.toLocaleString('en')} ${course.things}, ${describeMachine(renderer)}`;
    report(summary);
    offerCopy(showResults(results), summary);
  } catch (error) {
    report(signal.aborted ? 'Stopped.' : `The race could not run. ${error}`);
  } finally {
    for (const racer of racers) racer.dispose();
  }
}

/** @param {boolean} running */
function showRunning(running) {
  // A control that is disabled loses the focus, so the other button takes it.
  const movesFocus = running || document.activeElement === form.stop;
  for (const name of [...CHOICES, 'start']) form[name].disabled = running;
  form.stop.disabled = !running;
  if (movesFocus) form[running ? 'stop' : 'start'].focus({ preventScroll: true });
}

form.course.append(...Object.keys(COURSES).map((name) => new Option(name)));
form.course.onchange = () => offerCounts();
// The page keeps its own choices for Back and reload. A browser would restore them with no event,
// before the course's counts are on offer.
form.onchange = () => {
  history.replaceState(Object.fromEntries(CHOICES.map((name) => [name, form[name].value])), '');
  describeChoice();
};
if (history.state) {
  form.course.value = history.state.course;
  form.rounds.value = history.state.rounds;
}
offerCounts(Number(history.state?.count));
describeChoice();

const gl = openContext();
form.start.disabled = !gl;
if (gl) {
  const renderer = new WebGLRenderer({ canvas: gl.canvas, context: gl });
  form.onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const stopping = new AbortController();
    form.stop.onclick = () => stopping.abort();
    form.copy.disabled = true;
    hideResults();
    showRunning(true);
    await run(renderer, stopping.signal);
    showRunning(false);
  };
}
