/** A CellGrid to walk in, dig and build on. */
import { showNotice } from '../shell/panels.js';
import { Slider } from '../shell/slider.js';
import { WALK_KEYS, WalkControls } from '../shell/walk-controls.js';
import { CELL, createLandscape, isSolid } from '../world/voxels/landscape.js';
import { Painter } from '../world/voxels/painter.js';
import { Player } from '../world/voxels/player.js';
import { SavedEdits } from '../world/voxels/saved-edits.js';
import { flood } from '../world/voxels/water.js';

/** @import { Ray } from '../shell/orbit-camera.js' */
/** @import { Scene, Stage } from '../shell/stage.js' */

const DIG = 0;
const TOOLS = {
  Dig: DIG,
  'Place stone': CELL.stone,
  'Place dirt': CELL.dirt,
  'Place grass': CELL.grass,
  'Place water': CELL.waterBlock,
};
/** On a slope above a lake. */
const START = { x: 22.5, z: 9.5, yaw: 1.05, pitch: -0.25 };
const NOT_STORED =
  'This browser would not store your latest edits, so they last only until you leave this page.';
const DAMAGED = 'Your saved edits are damaged and cannot be shown. Your next edit replaces them.';

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
export function createVoxels(stage) {
  const { camera, gui } = stage;
  const settings = { tool: DIG };
  const grid = createLandscape();
  const [painter, player, controls] = [
    new Painter(stage),
    new Player(grid),
    new WalkControls(stage),
  ];
  player.feet.set(START.x, 0, START.z);
  player.landFromSky();
  const start = player.feet.clone();
  const reopen = () => stage.show('#voxels', createVoxels);
  const edits = new SavedEdits(grid, {
    onEdit: () => [player.escape(), stage.redraw()],
    onUndo: reopen,
    onDamage: () => showNotice(DAMAGED),
  });

  camera.place({ eye: [0, 0, 0], target: [0, 0, -1], far: 85, maxDistance: 1, firstPerson: true });
  resetView();
  gui.add(settings, 'tool', TOOLS).name('Click to');
  new Slider(gui, camera.lens, 'far', { label: 'View distance', least: 20, most: 400 });
  gui.add({ undoAll }, 'undoAll').name('Undo all edits');

  function resetView() {
    Object.assign(player, { yaw: START.yaw, pitch: START.pitch }).landNear(start);
  }

  function undoAll() {
    if (!confirm('Undo all of your edits? They cannot be brought back.')) return;
    const forgotten = SavedEdits.forget();
    reopen();
    if (!forgotten) showNotice('This browser refuses storage, so any edits that it holds remain.');
  }

  /**
   * The cell that the tool would change.
   * @param {Ray} ray
   */
  function aim({ origin, direction }) {
    // A sweep of a point is a ray that can pass through lakes.
    const delta = Array.from(direction, (part) => part * camera.lens.far);
    const hit = grid.sweepBox({ min: origin, max: origin }, delta, {
      isSolid: (cell) => isSolid(cell) || cell === CELL.waterBlock,
    });
    if (!hit) return null;
    const place = [hit.x, hit.y, hit.z];
    if (settings.tool === DIG) return hit.cell <= CELL.bedrock ? null : place;
    const beside = place.map((value, axis) => value + hit.normal[axis]);
    return isSolid(settings.tool) && player.touches(beside) ? null : beside;
  }

  return {
    caption:
      'Walk with WASD and Space, or the buttons, and drag to look. Click or tap to dig. Your edits survive a reload.',
    keys: WALK_KEYS,
    showsHover: true,
    resetView,
    step(seconds) {
      const intent = controls.read(seconds);
      player.turn(intent.turnLeft, intent.turnUp);
      const isInAir = player.walk(seconds, intent);
      camera.lens.position.copy(player.eye);
      camera.controls.target.copy(player.eye).add(player.gaze);
      return isInAir || intent.isHeld;
    },
    tap(ray) {
      const place = aim(ray);
      if (!place) return;
      const [x, y, z] = place;
      grid.set(x, y, z, settings.tool);
      showNotice(edits.save([place, ...flood(grid, place)]) ? '' : NOT_STORED);
    },
    draw(hover) {
      const view = { marked: hover && aim(hover), isUnderWater: player.isUnderWater };
      const more = { Cells: grid.count, Height: player.feet.y.toFixed(1) };
      return { ...painter.draw(grid, view), more };
    },
    save: () => ({ feet: player.feet, yaw: player.yaw, pitch: player.pitch }),
    load({ feet, ...facing }) {
      Object.assign(player, facing).feet.copy(feet);
      player.escape();
    },
    dispose: () => [painter, controls, edits, grid].forEach((each) => each.dispose()),
  };
}
