import { createCityWalk } from './scenes/city.js';
import { createField } from './scenes/field.js';
import { createForest } from './scenes/forest.js';
import { createSparks } from './scenes/sparks.js';
import { createVoxels } from './scenes/voxels.js';
import { openStage } from './shell/stage.js';

const SCENES = new Map([
  ['#forest', createForest],
  ['#field', createField],
  ['#sparks', createSparks],
  ['#voxels', createVoxels],
  ['#city', createCityWalk],
]);

const stage = openStage();

const about = /** @type {HTMLElement} */ (document.getElementById('about'));

/** A visitor arrives at the introduction, with the forest behind it. */
function followHash() {
  about.hidden = SCENES.has(location.hash);
  const hash = about.hidden ? location.hash : '#forest';
  for (const tab of document.querySelectorAll('nav a')) {
    if (tab.getAttribute('href') === (about.hidden ? hash : '#about'))
      tab.setAttribute('aria-current', 'page');
    else tab.removeAttribute('aria-current');
  }
  stage?.show(hash, SCENES.get(hash) ?? createForest);
}

addEventListener('hashchange', followHash);
followHash();
