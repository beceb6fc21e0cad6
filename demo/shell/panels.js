/** The page's text: the caption, the readout and the notice. */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} text empty to take the notice down */
export function showNotice(text) {
  Object.assign(byId('notice'), { textContent: text, hidden: !text });
}

/** Returns null, having told the visitor why, where there is no WebGL2. */
export function openContext() {
  const gl = /** @type {HTMLCanvasElement} */ (byId('stage')).getContext('webgl2');
  if (!gl) showNotice('This demo needs WebGL2, which this browser lacks or has switched off.');
  return gl;
}

/** @param {string} text */
export function showCaption(text) {
  byId('caption').textContent = text;
}

/** @param {Record<string, number | string>} figures by label */
export function showReadout(figures) {
  const entries = Object.entries(figures).map(([label, value]) => {
    const entry = document.createElement('div');
    entry.appendChild(document.createElement('dt')).append(label);
    entry.appendChild(document.createElement('dd')).append(value.toLocaleString('en'));
    return entry;
  });
  byId('readout').replaceChildren(...entries);
}

/** @param {number} bytes */
export function formatBytes(bytes) {
  if (bytes < 1e3) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** @param {number} start a reading of `performance.now()` */
export function formatTimeSince(start) {
  return `${(performance.now() - start).toFixed(1)} ms`;
}
