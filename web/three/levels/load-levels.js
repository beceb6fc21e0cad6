/** Gives a model the levels that were saved for it. */
import { isIndex } from '../../base/check.js';
import { rangesOf } from '../drawing/geometry-ranges.js';
import { builtModelOf, makeLevel } from './built-model.js';
import { FINGERPRINTED, fingerprintOf } from './fingerprint.js';
import { mainMaterialOf } from './impostor.js';
import { inSlices, pauser } from './pauses.js';
import { alteredBytes, decodeLevels, openLevels } from './saved-levels.js';
import { readSubject } from './subject.js';

/** @import { Model } from '../models/check-model.js' */
/** @import { BuiltModel, LevelData } from './built-model.js' */
/** @import { Pause } from './pauses.js' */
/** @import { Contents } from './saved-levels.js' */
/** @import { Subject } from './subject.js' */

const METHOD = 'loadLevels';
/** More than `buildLevels` ever makes. */
const MOST_LEVELS = 16;

/** @param {unknown} condition */
function expect(condition) {
  if (!condition) throw alteredBytes(METHOD);
}

/**
 * A checksum is easily forged, so this makes sure that no level is larger than the model itself.
 * @param {Contents} contents
 * @param {Subject} subject
 */
function checkContents({ levels, shapes }, subject) {
  const unused = new Set(shapes);
  expect(levels.length <= MOST_LEVELS);
  levels.forEach((level, k) => {
    expect(Number.isFinite(level.error) && level.error > (levels[k - 1]?.error ?? 0));
    if ('impostor' in level) {
      const { center, stretch, half, color, hue, gain, glow, textures } = level.impostor;
      const vectors = [center, stretch, half, color, hue];
      expect(
        vectors.every(({ length }) => length === 3) &&
          [...vectors.flat(), gain, glow].every(Number.isFinite),
      );
      return expect(
        k === levels.length - 1 &&
          [3, 4].includes(textures) &&
          mainMaterialOf(level.impostor, subject),
      );
    }
    expect(level.shapes.length === subject.meshes.length);
    subject.meshes.forEach(({ node: { geometry, material } }, mesh) => {
      if (level.shapes[mesh] === -1) return;
      const shape = shapes[level.shapes[mesh]];
      const ranges = rangesOf(geometry, material);
      unused.delete(shape);
      expect(
        isIndex(shape.vertices, geometry.attributes.position.count + 1) &&
          shape.groups.length === ranges.length,
      );
      expect(
        shape.groups.every(
          ([count, slot], at) => isIndex(count, ranges[at].count + 1) && slot === ranges[at].slot,
        ),
      );
    });
  });
  expect(!unused.size);
}

/** @type {(data: LevelData, subject: Subject, pause: Pause) => Promise<void>} */
async function checkIndices(data, { meshes }, pause) {
  /** @type {(values: Uint32Array, limit: number) => Promise<void>} */
  const expectBelow = (values, limit) =>
    inSlices(values.length, pause, (start, end) => {
      for (let k = start; k < end; k++) expect(values[k] < limit);
    });
  for (const [k, shape] of 'shapes' in data ? data.shapes.entries() : []) {
    if (!shape) continue;
    await expectBelow(shape.vertices, meshes[k].node.geometry.attributes.position.count);
    await expectBelow(shape.indices, shape.vertices.length);
  }
}

/**
 * Gives a model the levels that `serialize()` saved for it. It needs no renderer. The source is not changed.
 * @param {Model} model as `buildLevels` was given it
 * @param {ArrayBufferLike | ArrayBufferView} bytes
 * @returns {Promise<BuiltModel>}
 */
export async function loadLevels(model, bytes) {
  const pause = pauser();
  const opened = openLevels(METHOD, bytes);
  const subject = await readSubject(METHOD, model, pause);
  const last = /** @type {any} */ (opened.contents)?.levels?.at?.(-1);
  const fingerprint = await fingerprintOf(subject, last?.impostor, pause);
  const differing = FINGERPRINTED.find((_, k) => fingerprint[k] !== opened.fingerprint[k]);
  if (differing) {
    throw new RangeError(
      `${METHOD}: the bytes were built from another model, whose ${differing} differ; call buildLevels again`,
    );
  }
  let all;
  try {
    checkContents(opened.contents, subject);
    all = await decodeLevels(opened, pause);
  } catch (cause) {
    throw Object.assign(alteredBytes(METHOD), { cause });
  }
  const levels = [];
  for (const data of all) {
    await checkIndices(data, subject, pause);
    levels.push(await makeLevel(subject, data, pause));
  }
  return builtModelOf(subject, levels, fingerprint);
}
