/** A small battle. One buffer holds everything, and one model draws it; a clone and a mesh add outlines and bars. */
import * as THREE from 'three';
import { Outline } from './shell/outline.js';
import { SelectionBox } from './shell/selection-box.js';
import { addCountControl } from './shell/slider.js';
import { openStage } from './shell/stage.js';
import { ThreeView } from './shell/three-view.js';
import { Battle, BLUE, RED, SELECTED, WOUNDED } from './world/battle/battle.js';
import { createHealthBars } from './world/battle/health-bars.js';
import { createProps } from './world/battle/props.js';
import { createSoldier } from './world/battle/soldier.js';

/** @import { Ray } from './shell/orbit-camera.js' */
/** @import { Scene, Stage } from './shell/stage.js' */

/** In CSS pixels. A smaller box is a click that has slipped. */
const SMALLEST_BOX = 16;

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
function createCrowd(stage) {
  const { camera, canvas, gui } = stage;
  const view = new ThreeView(stage, { range: 200, shadowRange: 45 });
  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(4000, 4000, 16, 16).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ color: 0x9db36a }),
  );
  ground.receiveShadow = true;
  const marker = new THREE.Mesh(
    new THREE.RingGeometry(0.7, 1, 32).rotateX(-Math.PI / 2),
    new THREE.MeshBasicMaterial({ color: 0xff30ff, depthTest: false, fog: false }),
  );
  marker.renderOrder = 1;
  view.scene.add(ground, marker);

  const models = [createSoldier(), ...createProps()];
  const count = addCountControl(gui, { label: 'Soldiers', usual: 200, most: 10_000 });
  let field = drawUp();

  function drawUp() {
    const battle = new Battle(count.getValue(), models);
    const { model, instances } = battle;
    const outlined = Object.assign(model.clone(), { layerMask: SELECTED });
    const outline = new Outline(outlined, camera.lens, 0xffe600);
    const bars = createHealthBars(instances, SELECTED | WOUNDED);
    model.castShadow = model.receiveShadow = true;
    view.scene.add(model, bars);
    const dispose = () => {
      view.scene.remove(model, bars);
      for (const each of [outline, outlined, bars, bars.geometry, bars.material, battle])
        each.dispose();
    };
    return { battle, outlined, outline, dispose };
  }

  function startAgain() {
    const old = field;
    // The new one comes first, so that the baked clips stay on the GPU.
    field = drawUp();
    old.dispose();
  }

  const box = new SelectionBox(stage, ([x0, y0, x1, y1]) => {
    const drag = Math.hypot((x1 - x0) * canvas.clientWidth, (y1 - y0) * canvas.clientHeight) / 2;
    const { battle } = field;
    if (drag > SMALLEST_BOX) battle.select(battle.model.select(camera.lens, [x0, y0, x1, y1]));
    else tap(camera.rayThrough([x1, y1]));
    stage.redraw();
  });
  count.onFinishChange(startAgain);
  gui.add(box, 'enabled').name('Select');
  const actions = {
    charge: () => field.battle.charge(),
    deselect: () => field.battle.select([]),
    startAgain,
  };
  gui.add(actions, 'deselect').name('Clear the selection');
  gui.add(actions, 'charge').name('Charge!');
  gui.add(actions, 'startAgain').name('New battle');
  camera.place({
    eye: [-17, 14, 21],
    target: [0, 0, 2],
    far: 2000,
    maxDistance: 130,
    panRadius: 80,
  });

  /**
   * A soldier is a small mark, so a click that just misses one still counts.
   * @param {Ray} ray
   */
  function soldierOn(ray) {
    const { battle } = field;
    const hit = battle.soldierAt(view.pick(battle.model, ray)?.instanceId ?? -1);
    const meshBounds = { min: [-0.45, 0, -0.45], max: [0.45, 2, 0.45] };
    const near = battle.instances.raycast(ray.origin, ray.direction, meshBounds, {
      layerMask: BLUE | RED,
    });
    return hit ?? battle.soldierAt(near?.index ?? -1);
  }

  /** @param {Ray} ray */
  function tap(ray) {
    const { battle } = field;
    const [leader] = battle.selected;
    const soldier = soldierOn(ray);
    const spot = soldier ? undefined : view.pick(ground, ray)?.point;
    if (spot) battle.walkTo(spot);
    else if (soldier && leader && leader.team !== soldier.team) battle.attack(soldier);
    else battle.select(soldier ? [soldier.index] : []);
  }

  return {
    caption:
      'Click a soldier, or drag a box with Shift or Select on. Then click the ground to walk there, or an enemy to attack. Both teams are one model, whose walk blends into a run, and whose blows land on events.',
    advance: (seconds) => field.battle.advance(seconds),
    tap,
    draw() {
      const { battle, outlined, outline } = field;
      const { alive, selected, instances, model } = battle;
      outlined.time = model.time;
      marker.visible = Boolean(battle.ordered);
      marker.position.set(battle.ordered?.x ?? 0, 0, battle.ordered?.z ?? 0);
      const figures = { Blue: alive[BLUE], Red: alive[RED], Selected: selected.size };
      return view.render(instances.count, figures, selected.size ? outline : undefined);
    },
    dispose: () => [field, box, view].forEach((each) => each.dispose()),
  };
}

openStage()?.show('crowd', createCrowd);
