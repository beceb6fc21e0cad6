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

function followHash() {
  const hash = SCENES.has(location.hash) ? location.hash : '#forest';
  for (const tab of document.querySelectorAll('nav a')) {
    if (tab.getAttribute('href') === hash) tab.setAttribute('aria-current', 'page');
    else tab.removeAttribute('aria-current');
  }
  stage?.show(SCENES.get(hash) ?? createForest);
}

addEventListener('hashchange', followHash);
followHash();
