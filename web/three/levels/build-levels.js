/** Makes a model's levels of detail: simplified ones, and an impostor. */
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { checkRecord, wrongType, wrongValue } from '../../base/check.js';
import { checkModel } from '../models/check-model.js';
import { checkTint, drawnNodesOf } from '../models/drawn-nodes.js';
import { impostorLevel } from './impostor-level.js';
import { piecesOf, totalOf } from './pieces.js';
import { FEW_TRIANGLES, simplifiedLevels } from './simplified-levels.js';

/** @import { Object3D } from 'three' */
/** @import { DetailedModel, Model } from '../models/check-model.js' */
/** @import { Baker } from './impostor-bake.js' */

/**
 * @template Renderer
 * @typedef {object} LevelOptions
 * @property {Renderer} [renderer] draws the impostor's views
 * @property {boolean | 'sphere'} [impostor] `'sphere'` also has views from below
 * @property {AbortSignal} [signal]
 */

/** @typedef {Omit<DetailedModel, 'levels' | 'errors'> & {levels: Object3D[], errors: number[], dispose(): void}} BuiltModel */

const METHOD = 'buildLevels';

/** The last simplified level has at most this share of the impostor's error, so that it serves a while. */
const BEFORE_IMPOSTOR = 0.55;
/** In milliseconds: how long it works before it lets the page draw and answer. */
const WORK_BETWEEN_PAUSES = 12;

/** @param {AbortSignal} [signal] */
function pauser(signal) {
  let resumed = performance.now();
  return async () => {
    if (performance.now() - resumed > WORK_BETWEEN_PAUSES) {
      // Not a timer, which a hidden tab slows to one a second.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => ((port1.onmessage = resolve), port2.postMessage(0)));
      port1.close();
      resumed = performance.now();
    }
    signal?.throwIfAborted();
  };
}

/**
 * @param {Baker} baker
 * @param {LevelOptions<unknown>} options
 */
function checkOptions(baker, options) {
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
  if (renderer !== undefined) baker.checkRenderer(METHOD, renderer);
  return { renderer, impostor, signal };
}

/**
 * @param {Baker} baker
 * @param {Model} model
 * @param {LevelOptions<unknown>} options
 * @returns {Promise<BuiltModel>}
 */
export async function buildLevelsWith(baker, model, options) {
  const { levels: given, clips, tint, optional } = checkModel(METHOD, 'model', model);
  const { renderer, impostor, signal } = checkOptions(baker, options);
  // An impostor would show one pose, with all the equipment.
  const looksTheSame = !clips.length && !optional.length;
  if (impostor && looksTheSame && !renderer)
    throw wrongType(
      METHOD,
      'renderer',
      'given, to draw the impostor; or else say impostor: false',
      renderer,
    );
  const source = given.find((level) => level !== null);
  if (!source) throw wrongValue(METHOD, 'model.levels', 'not all null', given);
  if (tint) checkTint(METHOD, 'model', [source], tint);
  const drawn = drawnNodesOf(METHOD, source, tint, optional);
  const pause = pauser(signal);
  await MeshoptSimplifier.ready;

  const pieces = await piecesOf(METHOD, { model: source, clips, drawn }, Boolean(renderer), pause);
  const wanted = impostor && looksTheSame && totalOf(pieces, 'triangles') > FEW_TRIANGLES;
  const subject = { model: source, drawn, pieces, tint, isSphere: impostor === 'sphere' };
  const last = wanted ? await impostorLevel(subject, { renderer, baker, pause }) : undefined;
  const mostError = BEFORE_IMPOSTOR * (last?.error ?? Infinity);
  const built = (await simplifiedLevels(source, pieces, mostError, pause)).concat(last ?? []);
  await pause();
  /** @type {Record<string, unknown>} */
  const kept = 'isObject3D' in model ? {} : { ...model };
  // Thresholds for the model's old levels would go before the errors.
  for (const key of ['lod', 'lodSizes']) delete kept[key];
  return {
    ...kept,
    levels: [source, ...built.map(({ object }) => Object.assign(object, { isBuiltLevel: true }))],
    errors: [0, ...built.map(({ error }) => error)],
    dispose: () => built.forEach((level) => level.dispose()),
  };
}
