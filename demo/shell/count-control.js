/** @import GUI from 'lil-gui' */

const FEWEST = 1000;

/**
 * A slider for a number of instances, which `?count=` in the address presets.
 * @param {GUI} gui
 * @param {{label: string, usual: number, most: number}} options
 */
export function addCountControl(gui, { label, usual, most }) {
  const asked = Math.round(Number(new URLSearchParams(location.search).get('count'))) || usual;
  const count = Math.min(Math.max(asked, FEWEST), most);
  return gui.add({ count }, 'count', FEWEST, most, FEWEST).name(label);
}
