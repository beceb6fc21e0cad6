import { formatFigure } from '../shell/panels.js';
import { verdictOn } from './verdict.js';

/** @import { Result } from './timing.js' */

const section = /** @type {HTMLElement} */ (document.getElementById('result'));
const [verdict, table, list] = section.children;

/** @param {number} time in milliseconds */
const formatTime = (time) => `${time.toFixed(time < 100 ? 2 : 0)} ms`;

export function hideResults() {
  section.hidden = true;
}

/**
 * Returns them as text.
 * @param {Result[]} results
 */
export function showResults(results) {
  const [body] = table.getElementsByTagName('tbody');
  verdict.textContent = verdictOn(results);
  for (const each of [body, list]) each.replaceChildren();
  for (const { name, does, triangles, cpu, frame } of results) {
    const row = body.insertRow();
    for (const text of [name, formatTime(frame), formatTime(cpu), formatFigure(triangles)])
      row.insertCell().append(text);
    const label = Object.assign(document.createElement('b'), { textContent: `${name}. ` });
    list.appendChild(document.createElement('li')).append(label, does);
  }
  section.hidden = false;
  section.scrollIntoView({ block: 'nearest' });
  return section.innerText;
}
