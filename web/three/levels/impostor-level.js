/** Decides whether a model can have an impostor, and bakes it. */
import { warnOnce } from '../../base/warn.js';
import { bakeAtlas, ballAround } from './impostor-bake.js';
import { VIEW_TEXELS } from './impostor-views.js';
import { isCutOut, isSeeThrough, isUnlit, obstacleIn } from './materials.js';
import { isSeen } from './subject.js';

/** @import { Material } from 'three' */
/** @import { Level, LevelData } from './built-model.js' */
/** @import { Offscreen } from './offscreen.js' */
/** @import { Piece } from './pieces.js' */
/** @import { Subject } from './subject.js' */

/** In pixels. Larger texels than this would look blurred. */
const LARGEST_TEXEL = 1.3;
/** As a share of a texel. A level with no more error than this is baked in the model's place, which is quicker. */
const UNSEEN_ERROR = 1 / 8;

/** @param {string} why */
export const goWithout = (why) =>
  void warnOnce(`buildLevels: ${why}, so the model gets no impostor`);

/**
 * Each material that shows, with a place where it is. The first is the main one: it covers most, of those that are lit.
 * @param {Piece[]} pieces
 */
function materialsOf(pieces) {
  /** @type {Map<Material, {place: [number, number], area: number}>} */
  const found = new Map();
  pieces.forEach((piece, mesh) => {
    for (const { slot, area } of (isSeen(piece) && piece.simplifier?.areas) || []) {
      const material = [piece.node.material].flat()[slot];
      const entry = found.get(material) ?? { place: [mesh, slot], area: 0 };
      entry.area += area;
      if (material.visible) found.set(material, entry);
    }
  });
  return [...found].sort(
    ([a, one], [b, other]) => +isUnlit(a) - +isUnlit(b) || other.area - one.area,
  );
}

/**
 * @param {number[]} sum of the colours of all that has the main material
 * @param {number[]} color that material's
 */
function hueOf(sum, color) {
  const [brightness, ofColor] = [sum, color].map(([r, g, b]) => r + g + b);
  // A channel that the colour leaves black says nothing of the map.
  return sum.map(
    (each, k) => (color[k] > 0.01 ? each / color[k] / brightness : 1 / ofColor) % Infinity || 0,
  );
}

/**
 * A model's impostor, with the least error that it could have; or nothing, with a warning, if one cannot show it.
 * @param {Subject} subject
 * @param {{pieces: Piece[], levels: Level[], isSphere: boolean}} found the levels are the simplified ones
 * @param {Offscreen} offscreen
 * @returns {Promise<LevelData | undefined>}
 */
export async function impostorLevel(subject, { pieces, levels, isSphere }, offscreen) {
  const lines = subject.drawn.filter(isSeen).find(({ node }) => !node.isMesh)?.node;
  if (lines) return goWithout(`"${lines.name}" is a ${lines.type}`);
  const placed = materialsOf(pieces);
  const materials = placed.map(([material]) => material);
  for (const material of materials) {
    const obstacle = obstacleIn(material, offscreen.renderer);
    if (obstacle) return goWithout(`the material "${material.name}" ${obstacle}`);
  }
  const drewNothing = () => goWithout(`"${subject.source.name}" drew nothing`);
  if (!materials.length) return drewNothing();

  const ball = await ballAround(pieces.filter(isSeen), offscreen.pause);
  const texel = (2 * Math.max(...ball.stretch)) / VIEW_TEXELS;
  const geometries = levels
    .filter(({ data }) => data.error <= UNSEEN_ERROR * texel)
    .at(-1)?.geometries;
  const meshes = pieces
    .map((piece, k) => ({ ...piece, geometry: geometries?.[k] ?? piece.node.geometry }))
    .filter(isSeen);
  const { atlas, glow } = await bakeAtlas(
    subject,
    { meshes, materials, ball, isSphere },
    offscreen,
  );
  if (!atlas.hasContent) return drewNothing();
  const color = Reflect.get(materials[0], 'color').toArray();
  return {
    error: texel / LARGEST_TEXEL,
    impostor: {
      center: ball.center.toArray(),
      stretch: ball.stretch.toArray(),
      half: ball.half.toArray(),
      isSphere,
      // Glass covers in part too, but evenly.
      isPorous: atlas.isPorous && (materials.some(isCutOut) || !materials.some(isSeeThrough)),
      gain: 1,
      main: placed[0][1].place,
      color,
      hue: hueOf(atlas.mainColor, color),
      glow,
      textures: atlas.textures,
    },
  };
}
