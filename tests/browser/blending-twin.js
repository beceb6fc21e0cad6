/**
 * Runs in the page, or in Node: blends, masks, events and root motion, the plain way. It steps through time in
 * ticks, and has an AnimationMixer pose a clone from the weights and times that it has reached.
 */
import * as THREE from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { makeFighter } from './three-figures.js';

export const TICK = 1 / 480;

/** A fighter whose Walk, Run and Dodge carry its hips along, and whose clips have events. */
export function makeWalker(options) {
  const { levels, clips } = makeFighter(options);
  const [idle, walk, chop, { clip: fall }] = clips;
  const carried = (source, name, pace, wayAt) => {
    const clip = Object.assign(source.clone(), { name, duration: source.duration / pace });
    for (const track of clip.tracks) track.scale(1 / pace);
    const { times, values } = clip.tracks.at(-1);
    times.forEach((time, k) => ([values[3 * k], values[3 * k + 2]] = wayAt(time / clip.duration)));
    return { clip, rootMotion: 'hips' };
  };
  return {
    levels,
    clips: [
      { clip: idle },
      {
        ...carried(walk, 'Walk', 1, (share) => [0.1 * Math.sin(6.283 * share), 1.5 * share]),
        events: { step: [0, 0.55] },
      },
      {
        ...carried(chop, 'Run', 0.7, (share) => [0.2, 0.3 + 3 * share]),
        events: { step: [0.1, 0.45], pant: 0.3 },
      },
      {
        ...carried(fall, 'Dodge', 1, (share) => [-2 * share ** 2, 0]),
        loop: false,
        events: { roll: 0.75 },
      },
      { clip: chop, loop: false, events: { shout: 0, hit: 0.25 } },
    ],
  };
}

/** Some clips that are fading in or out, on the body or on a mask. */
class Layers {
  all = [];
  #progress = 1;
  #fade = 0;

  get leading() {
    return this.all.filter(({ target }) => target > 0);
  }

  weightOf({ from, target }) {
    return from + (target - from) * this.#progress;
  }

  fadeTo(layers, fade) {
    for (const layer of this.all) Object.assign(layer, { from: this.weightOf(layer), target: 0 });
    this.all = [...this.all.filter(({ from }) => fade && from > 0), ...layers];
    [this.#fade, this.#progress] = [fade, fade ? 0 : 1];
  }

  age(seconds) {
    this.#progress = this.#fade ? Math.min(this.#progress + seconds / this.#fade, 1) : 1;
  }
}

export class BlendingTwin {
  /** In its own space. */
  travelled = new THREE.Vector3();
  #body = new Layers();
  #above = new Layers();
  #clips;

  constructor({ levels: [model], clips }) {
    this.object = clone(model);
    this.object.traverse((node) => (node.frustumCulled = false));
    this.#clips = Object.fromEntries(
      clips.map((each) => [each.clip.name, { loop: true, events: {}, ...each }]),
    );
    this.#above.all.push({ from: 1, target: 1 });
  }

  /** How many clips it mixes, on the body or above it. */
  get mixed() {
    return Math.max(
      ...[this.#body, this.#above].map(
        (layers) => layers.all.filter((each) => each.target || layers.weightOf(each)).length,
      ),
    );
  }

  play(name, { fade = 0, speed = 1, startAt = 0, mask, then } = {}) {
    for (const layer of mask ? [] : this.#body.all) layer.inStep = false;
    const entry = this.#clips[name];
    const once = Boolean(then) || !entry?.loop;
    const layer = {
      entry,
      time: startAt,
      speed,
      mask,
      then,
      fade,
      once,
      fresh: true,
      from: 0,
      target: 1,
    };
    (mask ? this.#above : this.#body).fadeTo([layer], fade);
  }

  blend(weights, { fade = 0, speed = 1 } = {}) {
    const body = this.#body;
    const [old] = body.leading;
    const goesOn = old.inStep || (old.entry.clip.name in weights && !old.once);
    const phase = goesOn || !old.once ? old.time / old.entry.clip.duration : 0;
    const total = Object.values(weights).reduce((a, b) => a + b);
    const period = Object.entries(weights).reduce(
      (sum, [name, weight]) => sum + (weight / total) * this.#clips[name].clip.duration,
      0,
    );
    if (goesOn) old.inStep = true;
    const layers = Object.entries(weights).map(([name, weight]) => ({
      entry: this.#clips[name],
      inStep: true,
      fresh: !goesOn || old.fresh,
      from: 0,
      target: weight / total,
    }));
    if (goesOn && !fade) body.all = [...body.all.filter(({ target }) => !target), ...layers];
    else body.fadeTo(layers, fade);
    for (const layer of body.all.filter(({ inStep }) => inStep)) {
      const { duration } = layer.entry.clip;
      Object.assign(layer, { time: phase * duration, speed: (speed * duration) / period });
    }
  }

  #timeIn({ entry: { clip }, once }, time) {
    return once
      ? THREE.MathUtils.clamp(time, 0, clip.duration)
      : THREE.MathUtils.euclideanModulo(time, clip.duration);
  }

  #hipsAt(layer, time) {
    const { clip, rootMotion } = layer.entry;
    const hips = clip.tracks.at(-1).createInterpolant();
    const at = (moment) => new THREE.Vector3().fromArray(hips.evaluate(moment)).setY(0);
    if (!rootMotion) return new THREE.Vector3();
    const cycles = layer.once ? 0 : Math.floor(time / clip.duration);
    return at(this.#timeIn(layer, time)).addScaledVector(at(clip.duration).sub(at(0)), cycles);
  }

  /** Returns the events, as `clip name`. A clip's ends must fall on ticks. */
  #tick() {
    const events = [];
    for (const layers of [this.#body, this.#above]) {
      const leader = layers.leading.reduce((a, b) => (b.target > a.target ? b : a));
      layers.age(TICK / 2);
      for (const layer of layers.all.filter(({ entry }) => entry)) {
        const [before, after] = [layer.time, (layer.time += layer.speed * TICK)];
        if (layers === this.#body)
          this.travelled.addScaledVector(
            this.#hipsAt(layer, after).sub(this.#hipsAt(layer, before)),
            layers.weightOf(layer),
          );
        if (layer !== leader) continue;
        const { clip, events: times } = layer.entry;
        const passed = (time, at) =>
          layer.once ? +(time + 1e-6 >= at) : Math.floor((time + 1e-6 - at) / clip.duration);
        const marks = Object.entries({ ...times, ...(layer.once && { finished: clip.duration }) });
        for (const [name, at] of marks.flatMap(([name, all]) =>
          [all].flat().map((each) => [name, each]),
        ))
          if (passed(after, at) > passed(before - (layer.fresh ? 2e-6 : 0), at))
            events.push(`${clip.name} ${name}`);
      }
      layers.age(TICK / 2);
      for (const layer of layers.all) layer.fresh = false;
      const { entry, once, time, then, mask, fade } = leader;
      if (entry && once && (then || mask) && time + 1e-6 >= entry.clip.duration)
        this.play(then, { fade, mask });
    }
    return events;
  }

  advance(ticks) {
    const events = Array.from({ length: ticks }, () => this.#tick()).flat();
    this.#pose();
    return events;
  }

  #pose() {
    this.mixer?.stopAllAction();
    const mixer = (this.mixer = new THREE.AnimationMixer(this.object));
    const [body, above] = [this.#body, this.#above].map((layers) =>
      layers.all
        .filter(({ entry }) => entry)
        .map((layer) => ({ ...layer, weight: layers.weightOf(layer) })),
    );
    // A clip that is both fading out of a blend and in the next is one action.
    body.forEach((layer, k) => {
      const later = body.find(
        (each, at) => at > k && each.inStep && layer.inStep && each.entry === layer.entry,
      );
      if (later) [later.weight, layer.weight] = [later.weight + layer.weight, 0];
    });
    const covers = ({ mask }, { name }) =>
      Boolean(this.object.getObjectByName(mask).getObjectByName(name.split('.')[0]));
    for (const layer of [...body, ...above].filter(({ weight }) => weight > 0)) {
      const { clip, rootMotion } = layer.entry;
      for (let track of clip.tracks) {
        const masked = above.reduce((sum, each) => sum + each.weight * covers(each, track), 0);
        if (rootMotion && track.name === 'hips.position') {
          track = track.clone();
          track.values = track.values.map((value, k, values) =>
            k % 3 === 1 ? value : values[k % 3],
          );
        }
        const action = mixer.clipAction(new THREE.AnimationClip('', clip.duration, [track])).play();
        const weight = layer.weight * (layer.mask ? covers(layer, track) : Math.max(1 - masked, 0));
        Object.assign(action, { paused: true, weight, time: this.#timeIn(layer, layer.time) });
      }
    }
    mixer.update(0);
    this.object.updateMatrixWorld(true);
  }
}
