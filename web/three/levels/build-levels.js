/** Makes a model's levels of detail: simplified ones, and an impostor. */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { checkRecord, wrongType, wrongValue } from '../../base/check.js';
import { builtModelOf, makeLevel } from './built-model.js';
import { chooseLevels } from './choose-levels.js';
import { fingerprintOf } from './fingerprint.js';
import { goWithout, impostorLevel } from './impostor-level.js';
import { Judge } from './judge.js';
import { checkMapsHaveLoaded } from './materials.js';
import { Offscreen } from './offscreen.js';
import { pauser } from './pauses.js';
import { piecesOf, totalOf } from './pieces.js';
import { FEW_TRIANGLES, simplifiedLevels } from './simplified-levels.js';
import { readSubject } from './subject.js';

/** @import { Model } from '../models/check-model.js' */
/** @import { BuiltModel, Level } from './built-model.js' */
/** @import { Backend } from './offscreen.js' */
/** @import { Piece } from './pieces.js' */
/** @import { Subject } from './subject.js' */

/**
 * @template Renderer
 * @typedef {object} LevelOptions
 * @property {Renderer} [renderer] bakes the impostor, and checks each level by drawing it
 * @property {boolean | 'sphere'} [impostor] `'sphere'` also has views from below
 * @property {AbortSignal} [signal]
 */

const METHOD = 'buildLevels';

/**
 * @param {Backend} backend
 * @param {LevelOptions<unknown>} options
 */
function checkOptions(backend, options) {
  const {
    renderer,
    impostor = true,
    signal,
  } = checkRecord(METHOD, 'options', options, ['renderer', 'impostor', 'signal']);
  if (![true, false, 'sphere'].includes(impostor)) {
    const wrong = typeof impostor === 'string' ? wrongValue : wrongType;
    throw wrong(METHOD, 'impostor', `true, false or 'sphere'`, impostor);
  }
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function')
    throw wrongType(METHOD, 'signal', 'an AbortSignal', signal);
  if (renderer !== undefined) backend.checkRenderer(METHOD, renderer);
  return { renderer, impostor, signal };
}

/**
 * Adds an impostor to the simplified levels, and resolves to those that look like the source.
 * @param {Subject} subject
 * @param {{pieces: Piece[], levels: Level[], wantsImpostor: boolean, isSphere: boolean}} found
 * @param {Offscreen} offscreen
 */
async function drawnLevels(subject, found, offscreen) {
  const { levels, wantsImpostor } = found;
  const baked = wantsImpostor && (await impostorLevel(subject, found, offscreen));
  if (baked) levels.push(await makeLevel(subject, baked, offscreen.pause));
  if (!levels.length) return levels;
  const judge = new Judge(subject, found, offscreen);
  const chosen = await chooseLevels(judge, levels).finally(() => judge.dispose());
  if (baked && !chosen.at(-1)?.impostor)
    goWithout(`even from afar, no picture of "${subject.source.name}" looks like the model`);
  return chosen;
}

/**
 * @param {Backend} backend
 * @param {Model} model
 * @param {LevelOptions<unknown>} options
 * @returns {Promise<BuiltModel>}
 */
export async function buildLevelsWith(backend, model, options) {
  const { renderer, impostor, signal } = checkOptions(backend, options);
  const pause = pauser(signal);
  const subject = await readSubject(METHOD, model, pause);
  // An impostor would show one pose, with all the equipment.
  const canHaveImpostor = Boolean(impostor) && !subject.clips.length && !subject.optional.length;
  if (canHaveImpostor && !renderer)
    throw wrongType(
      METHOD,
      'renderer',
      'given, to draw the impostor; or else say impostor: false',
      renderer,
    );
  if (renderer)
    checkMapsHaveLoaded(
      METHOD,
      subject.drawn.flatMap(({ node }) => node.material),
    );
  await MeshoptSimplifier.ready;

  const pieces = await piecesOf(subject, Boolean(renderer), pause);
  const wantsImpostor = canHaveImpostor && totalOf(pieces, 'triangles') > FEW_TRIANGLES;
  /** @type {Level[]} */
  const levels = [];
  /** @type {Level[]} */
  let kept = [];
  try {
    for (const data of await simplifiedLevels(pieces))
      levels.push(await makeLevel(subject, data, pause));
    const found = { pieces, levels, wantsImpostor, isSphere: impostor === 'sphere' };
    const chosen = renderer
      ? await drawnLevels(subject, found, new Offscreen(renderer, backend, pause))
      : levels;
    const fingerprint = await fingerprintOf(subject, chosen.at(-1)?.impostor?.baked, pause);
    return builtModelOf(subject, (kept = chosen), fingerprint);
  } finally {
    for (const level of levels) if (!kept.includes(level)) level.dispose();
  }
}
