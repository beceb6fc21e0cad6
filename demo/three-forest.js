/** The front page: the introduction, with the forest behind it. */
import { createForest, loadForest } from './scenes/forest.js';
import { FilePicker } from './shell/file-picker.js';
import { openStage } from './shell/stage.js';

const about = /** @type {HTMLElement} */ (document.getElementById('about'));
const followHash = () => (about.hidden = location.hash === '#forest');
addEventListener('hashchange', followHash);
followHash();
// The introduction would hide the file that a visitor has dropped in.
addEventListener('drop', () => (location.hash = '#forest'));

const [stage, files] = [openStage(), new FilePicker('.glb,.gltf')];
stage?.showWhenLoaded(
  'forest',
  () => loadForest(stage),
  (_, loaded) => createForest(stage, loaded, files),
);
