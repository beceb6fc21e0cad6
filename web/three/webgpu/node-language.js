/**
 * The shading language and its inputs, as nodes. The inputs are shared by all shaders, and
 * each draw fills them in as its turn comes.
 */
import { DataTexture, Matrix4, Vector3 } from 'three/webgpu';
import { rowTexelsOf } from '../../for-adapters.js';
import { MOST_IN_RANGE } from '../../generated/boundary.js';
import { FUNCTIONS } from '../../shading/language.js';
import { TEXTURE_COUNT } from '../shading/variant.js';
import { deviceOf, INTEGER_TEXELS } from './device.js';
import { tsl } from './tsl.js';

/** @import { Draw, DrawInputs } from '../drawing/draw.js' */
/** @import { Language, Value } from '../../shading/language.js' */
/** @import { DrawLanguage, Variant } from '../shading/variant.js' */

const { glsl, glslFn, instanceIndex, int, ivec2, textureLoad } = tsl;
const { drawIndex, select, uint, uniform, vertexIndex } = tsl;

/** For a draw with nothing in view. three.js would merge nodes that start with the same texture. */
const NO_TEXTURES = Array.from({ length: TEXTURE_COUNT }, () =>
  Object.assign(new DataTexture(new Uint32Array(4)), INTEGER_TEXELS, { needsUpdate: true }),
);
const textures = NO_TEXTURES.map((texture) => textureLoad(texture));
const uniforms = {
  first: uniform(0, 'uint'),
  count: uniform(1, 'uint'),
  tag: uniform(0, 'uint'),
  bothSides: uniform(0, 'uint'),
  partMatrix: uniform(new Matrix4()),
  clock: uniform(new Vector3()),
};
export const previousClock = uniform(new Vector3());

/**
 * @param {Draw} draw
 * @param {DrawInputs | undefined} inputs
 */
export function setInputs({ batch }, inputs) {
  const given = inputs?.span && inputs.textures;
  for (let k = 0; k < TEXTURE_COUNT; k++) textures[k].value = given?.[k] ?? NO_TEXTURES[k];
  uniforms.first.value = inputs?.span?.first ?? 0;
  uniforms.count.value = inputs?.span?.count ?? 1;
  uniforms.tag.value = inputs?.tag ?? 0;
  uniforms.bothSides.value = inputs?.bothSides ?? 0;
  if (batch.part.pose) uniforms.partMatrix.value.copy(batch.part.pose.matrix);
  if (inputs) uniforms.clock.value.fromArray(inputs.clock);
}

/** As `instanceIndex` and `vertexIndex`, which for the caller's nodes count in the buffer and in the geometry. */
const [drawnIndex, drawnVertex] = [instanceIndex, vertexIndex].map(
  (node) => new node.constructor(node.scope),
);

/** The WebGL back end sets this to the first range of each call. */
export const RANGE_UNIFORM = 'ibRange';
const rangeUniform = glslFn(`uint ibDrawnRange() { return ${RANGE_UNIFORM}; }`, [
  glsl(`uniform uint ${RANGE_UNIFORM};`),
]);

/**
 * @param {any} builder
 * @param {boolean} twoSided
 * @returns {{drawnRange: Value, drawnInstance: Value}}
 */
function rangeCounters(builder, twoSided) {
  const { backend } = builder.renderer;
  if (backend.isWebGPUBackend) {
    // WebGPU has no number for a draw, so each range starts at an instance that tells it.
    const step = MOST_IN_RANGE << Number(twoSided);
    const drawnRange = drawnIndex.shiftRight(uint(Math.log2(step)));
    return { drawnRange, drawnInstance: drawnIndex.bitAnd(uint(step - 1)) };
  }
  if (!backend.hasFeature('WEBGL_multi_draw'))
    return { drawnRange: rangeUniform(), drawnInstance: drawnIndex };
  builder.enableExtension('GL_ANGLE_multi_draw', 'require', 'vertex');
  return { drawnRange: rangeUniform().add(drawIndex), drawnInstance: drawnIndex };
}

/** @type {Language} */
export const NODE_LANGUAGE = {
  ...Object.fromEntries(FUNCTIONS.map((name) => [name, tsl[name]])),
  // In a variable, since three.js writes GLSL's `?:` with no brackets around it.
  select: (condition, ifTrue, ifFalse) => select(condition, ifTrue, ifFalse).uniformFlow().toVar(),
  branch: select,
};

/**
 * @param {any} builder
 * @param {Variant} variant
 * @returns {DrawLanguage}
 */
export function drawLanguage(builder, { indexing, twoSided }) {
  const width = rowTexelsOf(deviceOf(builder.renderer));
  return {
    ...NODE_LANGUAGE,
    ...uniforms,
    ...(indexing === 'ranges'
      ? rangeCounters(builder, twoSided)
      : { drawnRange: uint(0), drawnInstance: drawnIndex }),
    drawnVertex,
    pick(vector, index) {
      const isClear = (/** @type {number} */ bit) => index.bitAnd(uint(bit)).equal(uint(0));
      const { xy, zw } = vector.toVar();
      const { x, y } = NODE_LANGUAGE.select(isClear(2), xy, zw);
      return NODE_LANGUAGE.select(isClear(1), x, y);
    },
    fetch: (texture, texel) =>
      textureLoad(
        textures[texture],
        ivec2(int(texel.bitAnd(uint(width - 1))), int(texel.shiftRight(uint(Math.log2(width))))),
      ),
  };
}
