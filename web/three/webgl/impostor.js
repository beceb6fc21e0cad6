/** Joins an impostor's shader code to a material's GLSL. */
import { vary } from './stage.js';

/** @import { ShaderInstance } from '../shading/instance.js' */
/** @import { Impostor } from '../shading/variant.js' */
/** @import { Shader } from './shader.js' */
/** @import { Stage, Stages } from './stage.js' */

const DECLARED = 'uniform highp vec4 ibBox;\nuniform highp vec3 ibStretch;\n';

/** What three.js interpolates over the quad, and what each is at the model's surface. */
const VARYINGS = {
  vViewPosition: '-ibSurface',
  vClipPosition: '-ibSurface',
  vFogDepth: '-ibSurface.z',
  vFragDepth: '1.0 + ibClip.w',
  vHighPrecisionZW: 'ibClip.zw',
  vWorldPosition: '$& + ibShift.xyz',
  vSunShadowWorldPosition: 'vec4($&.xyz + ibShift.xyz, -ibSurface.z)',
};
const SHADOW_MATRICES = {
  vDirectionalShadowCoord: 'directionalShadowMatrix',
  vPointShadowCoord: 'pointShadowMatrix',
  vSpotLightCoord: 'spotLightMatrix',
};

/** @param {Impostor} impostor */
export const uniformsOf = ({ box, stretch, textures }) => ({
  ibBox: { value: box },
  ibStretch: { value: stretch },
  ...Object.fromEntries(textures.map((value, k) => [`ibAtlas${k}`, { value }])),
});

/**
 * Has lights, shadows, fog and depth go by the model's surface.
 * @param {Stage} fragment
 * @param {{position: string, shift: string}} surface
 */
function moveToSurface(fragment, { position, shift }) {
  fragment.replace('uniform mat4 projectionMatrix;', '');
  fragment.declarations +=
    'uniform mat4 projectionMatrix;\nvec3 ibSurface;\nvec4 ibShift, ibClip;\n';
  fragment.statements += `ibSurface = ${position};
ibShift = vec4(${shift} * mat3(viewMatrix), 0);
ibClip = projectionMatrix * vec4(ibSurface, 1);
#if defined(USE_REVERSED_DEPTH_BUFFER) || defined(USE_REVERSEDEPTHBUF)
gl_FragDepth = ibClip.z / ibClip.w;
#else
gl_FragDepth = 0.5 + 0.5 * ibClip.z / ibClip.w;
#endif\n`;
  fragment.replace('== 0.0 ? gl_FragCoord.z :', '== 0.0 ? gl_FragDepth :');
  for (const [name, value] of Object.entries(VARYINGS))
    fragment.replace(new RegExp(`(?<!(varying|in) \\w+ )\\b${name}\\b`, 'g'), `(${value})`);
  for (const [name, matrix] of Object.entries(SHADOW_MATRICES)) {
    fragment.replace(new RegExp(`varying vec4 ${name}(.*;)`), `$&\nuniform mat4 ${matrix}$1`);
    fragment.replace(new RegExp(`${name}\\[ i \\]`, 'g'), `($& + ${matrix}[ i ] * ibShift)`);
  }
}

/**
 * @param {Stages} stages
 * @param {Shader} shader
 * @param {Impostor} impostor
 * @param {ShaderInstance} instance
 * @param {boolean} isOwnMaterial
 */
export function addImpostor(stages, shader, impostor, { record, index }, isOwnMaterial) {
  const { vertex, fragment } = stages;
  const uniformsIn = (/** @type {Stage} */ { $ }) => ({
    box: $.code('vec4', 'ibBox'),
    stretch: $.code('vec3', 'ibStretch'),
  });
  const quad = impostor.placeQuad(vertex.$, {
    ...uniformsIn(vertex),
    toView: vertex.$.code('mat4', '(modelViewMatrix * instanceMatrix)'),
    projection: vertex.$.code('mat4', 'projectionMatrix'),
    position: vertex.$.code('vec3', 'ibCorner()'),
    color: record.get('color'),
    index,
  });
  vertex.declarations += `${DECLARED}vec3 ibCorner() { return position; }
#define position ibPosition
#undef normal
#define normal ibNormal
vec3 position, normal;\n`;
  vertex.statements += `position = ${quad.position};\nnormal = ${quad.normal};\n`;

  const surface = impostor.findSurface(fragment.$, {
    ...uniformsIn(fragment),
    varyings: quad.varyings.map((value, k) => vary(stages, `ibImpostor${k}`, value)),
    isPorous: impostor.isPorous,
    inShadow: fragment.$.float(Number(/Depth|Distance/.test(shader.shaderType))),
    sample: (texture, uv, level) =>
      fragment.$.code('vec4', `textureLod(ibAtlas${texture}, ${uv}, ${level})`),
  });
  fragment.declarations += `${DECLARED}uniform sampler2D ibAtlas0, ibAtlas1, ibAtlas2;\n`;
  fragment.statements += `if (${surface.isHole}) discard;\n`;
  moveToSurface(fragment, surface);
  const color = isOwnMaterial ? `${surface.color} * ${surface.tint}` : surface.tint;
  fragment.replace(/vec4 diffuseColor = .*opacity \);/, `$&\ndiffuseColor.rgb *= ${color};`);
  fragment.replace('vec3 nonPerturbedNormal = normal;', `$&\nnormal = ${surface.normal};`);
  if (!isOwnMaterial) return;
  for (const name of /** @type {const} */ (['roughness', 'metalness']))
    fragment.replace(`float ${name}Factor = ${name}`, `$& * ${surface[name]}`);
  const occluded = `reflectedLight.indirectDiffuse *= ${surface.occlusion};\n$&`;
  fragment.replace(/#ifdef USE_AOMAP\s+float ambientOcclusion/, occluded);
}
