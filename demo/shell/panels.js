/** The page's text: the caption, the readout and the notice. */
import { showNavigation } from './navigation.js';

/** From here on, a figure is given in millions, so that it fits its column. */
const LONGEST_FIGURE = 1e7;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} text empty to take the notice down */
export function showNotice(text) {
  const dismiss = Object.assign(document.createElement('button'), {
    textContent: '×',
    ariaLabel: 'Dismiss',
    onclick: () => showNotice(''),
  });
  Object.assign(byId('notice'), { hidden: !text }).replaceChildren(dismiss, text);
}

/** A phone shows no scroll bar, so this marks each panel that has more below, for the style to show. */
function markWhatScrolls() {
  const panels = [...document.querySelectorAll('#controls, footer, #notice, article')];
  const mark = () => {
    for (const panel of panels)
      panel.toggleAttribute(
        'data-more',
        panel.scrollHeight - panel.scrollTop - panel.clientHeight > 12,
      );
  };
  const sizes = new ResizeObserver(mark);
  // Once the page's script has filled them.
  requestAnimationFrame(() =>
    panels.flatMap((panel) => [panel, ...panel.children]).forEach((each) => sizes.observe(each)),
  );
  addEventListener('scroll', mark, { capture: true });
}

/** Starts a page. Returns null, having told the visitor why, where there is no WebGL2. */
export function openContext() {
  showNavigation();
  markWhatScrolls();
  const gl = /** @type {HTMLCanvasElement} */ (byId('stage')).getContext('webgl2');
  if (!gl) showNotice('This demo needs WebGL2, which this browser lacks or has switched off.');
  return gl;
}

/** @param {WebGLRenderingContext | WebGL2RenderingContext} gl */
export function nameOfGpu(gl) {
  const name = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
  return String(gl.getParameter(name));
}

/** @param {string} text */
export function showCaption(text) {
  byId('caption').textContent = text;
}

/** @param {string} text how the keyboard works, which shows while the canvas has its focus */
export function showKeys(text) {
  byId('keys').textContent = text;
}

/** @param {number | string} value */
export function formatFigure(value) {
  return typeof value === 'number' && value >= LONGEST_FIGURE
    ? `${(value / 1e6).toFixed(1)} M`
    : value.toLocaleString('en');
}

/** @param {Record<string, number | string>} figures by label */
export function showReadout(figures) {
  const entries = Object.entries(figures).map(([label, value]) => {
    const entry = document.createElement('div');
    entry.appendChild(document.createElement('dt')).append(label);
    entry.appendChild(document.createElement('dd')).append(formatFigure(value));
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
  const time = performance.now() - start;
  return `${time.toFixed(time < 100 ? 1 : 0)} ms`;
}
