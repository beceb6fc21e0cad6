/** The scenes that draw with the library's own Renderer, or with plain WebGL2. */
import { createCityWalk } from './scenes/city.js';
import { createSparks } from './scenes/sparks.js';
import { createVoxels } from './scenes/voxels.js';
import { openStage } from './shell/stage.js';

const SCENES = new Map([
  ['#voxels', createVoxels],
  ['#city', createCityWalk],
  ['#sparks', createSparks],
]);

const stage = openStage();

function followHash() {
  const createScene = SCENES.get(location.hash);
  if (createScene) stage?.show(location.hash, createScene);
  else location.replace('#voxels');
}

addEventListener('hashchange', followHash);
followHash();
