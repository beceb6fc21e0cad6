/** Joins an impostor's shader code to a material's GLSL. */
import { glslLanguage } from '../../shading/glsl.js';
import { CONSERVATIVE_DEPTH, enableConservativeDepth } from '../internals/shader-extensions.js';
import { vary } from './stage.js';

/** @import { WebGLRenderer } from 'three' */
/** @import { ThreeGlDevice } from '../internals/gl-state.js' */
/** @import { ShaderInstance } from '../shading/instance.js' */
/** @import { Value } from '../../shading/language.js' */
/** @import { Impostor } from '../shading/variant.js' */
/** @import { Shader } from './shader.js' */
/** @import { Stage, Stages } from './stage.js' */

/** The types of an impostor's uniforms. */
const UNIFORMS = { box: 'vec4', stretch: 'vec4', hue: 'vec4', bakedColor: 'vec4', color: 'vec3' };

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

/**
 * @param {Impostor} impostor
 * @param {WebGLRenderer} renderer
 */
export function uniformsOf({ uniforms, textures }, renderer) {
  const onCanvas = renderer.getContext().getContextAttributes()?.antialias;
  const live = (/** @type {() => unknown} */ get) => Object.defineProperty({}, 'value', { get });
  return Object.fromEntries([
    ...Object.keys(UNIFORMS).map((name) => [
      `ibImpostor_${name}`,
      live(() => Reflect.get(uniforms, name)),
    ]),
    ...textures.map((value, k) => [`ibAtlas${k}`, { value }]),
    [
      'ibMultisampled',
      live(() => Number(Boolean(renderer.getRenderTarget()?.samples ?? onCanvas))),
    ],
  ]);
}

/** @param {Stage} stage */
function declareUniforms(stage) {
  const declared = Object.entries(UNIFORMS).map(([name, type]) => {
    stage.declarations += `uniform highp ${type} ibImpostor_${name};\n`;
    return [name, stage.$.code(type, `ibImpostor_${name}`)];
  });
  return Object.fromEntries(declared);
}

/**
 * Lights a pixel as the many normals in it would be lit.
 * @param {Stage} fragment
 * @param {Impostor} impostor
 * @param {{normal: Value, evenness: Value}} surface
 */
function lightAsMany(fragment, impostor, { normal, evenness }) {
  const body = { declarations: '', statements: '' };
  const $ = glslLanguage(body);
  const bent = impostor.bendLight(
    $,
    $.code('vec3', 'light'),
    $.code('vec3', 'normal'),
    $.code('float', 'evenness'),
  );
  fragment.declarations += `vec3 ibBend(vec3 light, vec3 normal, float evenness) {
${body.declarations}${body.statements}return ${bent};\n}\n`;
  fragment.replace(
    /RE_Direct\( directLight,/g,
    `directLight.direction = ibBend(directLight.direction, ${normal}, ${evenness}); $&`,
  );
  fragment.replace(
    /getHemisphereLightIrradiance\( hemisphereLights\[ i \], geometryNormal/g,
    `$& * ${evenness}`,
  );
}

/**
 * Has lights, shadows and fog go by the model's surface.
 * @param {Stage} fragment
 * @param {{position: string, shift: string}} surface
 */
function moveToSurface(fragment, { position, shift }) {
  fragment.replace('uniform mat4 projectionMatrix;', '');
  fragment.declarations +=
    'uniform mat4 projectionMatrix;\nvec3 ibSurface;\nvec4 ibShift, ibClip;\n';
  fragment.statements += `ibSurface = ${position};
ibShift = vec4(${shift} * mat3(viewMatrix), 0);
ibClip = projectionMatrix * vec4(ibSurface, 1);\n`;
  for (const [name, value] of Object.entries(VARYINGS))
    fragment.replace(new RegExp(`(?<!(varying|in) \\w+ )\\b${name}\\b`, 'g'), `(${value})`);
  for (const [name, matrix] of Object.entries(SHADOW_MATRICES)) {
    fragment.replace(new RegExp(`varying vec4 ${name}(.*;)`), `$&\nuniform mat4 ${matrix}$1`);
    fragment.replace(new RegExp(`${name}\\[ i \\]`, 'g'), `($& + ${matrix}[ i ] * ibShift)`);
  }
}

/**
 * Writes the surface's depth. That stops a GPU from skipping hidden pixels, unless it is promised that none comes
 * nearer than its triangle. So where it can be, the quad is given the depth of the model's front.
 * @param {Stages} stages
 * @param {Shader} shader
 * @param {Value} front in view space
 * @param {ThreeGlDevice} device
 */
function writeDepth({ vertex, fragment }, shader, front, device) {
  const isReversed = shader.reversedDepthBuffer || shader.reverseDepthBuffer;
  fragment.statements += `gl_FragDepth = ${isReversed ? '' : '0.5 + 0.5 * '}ibClip.z / ibClip.w;\n`;
  fragment.replace('== 0.0 ? gl_FragCoord.z :', '== 0.0 ? gl_FragDepth :');
  if (shader.logarithmicDepthBuffer || !enableConservativeDepth(device.gl)) return;
  const [further, nearer, near] = isReversed ? ['min', 'max', ''] : ['max', 'min', '-'];
  // A quad that the near plane cuts stays as it is.
  vertex.finalStatements += `highp vec4 ibFront = projectionMatrix * vec4(${front}, 1);
gl_Position.z = ${further}(ibFront.z / ibFront.w * gl_Position.w, ${nearer}(gl_Position.z, ${near}gl_Position.w));\n`;
  fragment.declarations += `${CONSERVATIVE_DEPTH}\nlayout(depth_${isReversed ? 'less' : 'greater'}) out highp float gl_FragDepth;\n`;
  fragment.statements += `gl_FragDepth = ${further}(gl_FragDepth, gl_FragCoord.z);\n`;
}

/**
 * @param {Stages} stages
 * @param {Shader} shader
 * @param {Impostor} impostor
 * @param {ShaderInstance} instance
 * @param {{isImpostorsOwn: boolean, device: ThreeGlDevice}} setting
 */
export function addImpostor(
  stages,
  shader,
  impostor,
  instance,
  { isImpostorsOwn: isOwnMaterial, device },
) {
  const { vertex, fragment } = stages;
  const quad = impostor.placeQuad(vertex.$, {
    ...declareUniforms(vertex),
    toView: vertex.$.code('mat4', '(modelViewMatrix * instanceMatrix)'),
    projection: vertex.$.code('mat4', 'projectionMatrix'),
    position: vertex.$.code('vec3', 'ibCorner()'),
    instance,
  });
  instance.fade = quad.fade;
  vertex.declarations += `vec3 ibCorner() { return position; }
#define position ibPosition
#undef normal
#define normal ibNormal
vec3 position, normal;\n`;
  vertex.statements += `position = ${quad.position};\nnormal = ${quad.normal};\n`;

  // A tiling GPU keeps the varyings of a whole pass, and has only so much room.
  const varyings = quad.varyings.map((value, k) =>
    vary(stages, `ibImpostor${k}`, value, k < (impostor.isSpeck ? 1 : 3) ? 'highp' : 'mediump'),
  );
  const surface = impostor.findSurface(fragment.$, {
    ...declareUniforms(fragment),
    varyings,
    glows: impostor.glows,
    isSpeck: impostor.isSpeck,
    isMultisampled: fragment.$.code(
      'float',
      isOwnMaterial && shader.alphaToCoverage ? 'ibMultisampled' : '0.0',
    ),
    inShadow: fragment.$.float(Number(/Depth|Distance/.test(shader.shaderType))),
    sample: (texture, uv, level) =>
      fragment.$.code('vec4', `textureLod(ibAtlas${texture}, ${uv}, ${level})`),
  });
  fragment.declarations +=
    'uniform sampler2D ibAtlas0, ibAtlas1, ibAtlas2, ibAtlas3;\nuniform float ibMultisampled;\n';
  fragment.finalStatements += `if (${surface.isHole}) discard;\n`;
  moveToSurface(fragment, surface);
  const front = varyings[0].xyz.add(impostor.unitTowardsEye(vertex.$, varyings));
  if (!impostor.isSpeck) writeDepth(stages, shader, front, device);
  const color = isOwnMaterial ? `${surface.color} * ${surface.tint}` : surface.tint;
  fragment.replace(/vec4 diffuseColor = .*opacity \);/, `$&\ndiffuseColor.rgb *= ${color};`);
  fragment.replace('vec3 nonPerturbedNormal = normal;', `$&\nnormal = ${surface.normal};`);
  lightAsMany(fragment, impostor, surface);
  if (!isOwnMaterial) return;
  if (shader.alphaToCoverage) fragment.finalStatements += `gl_FragColor.a = ${surface.coverage};\n`;
  for (const name of /** @type {const} */ (['roughness', 'metalness']))
    fragment.replace(`float ${name}Factor = ${name}`, `$& * ${surface[name]}`);
  if (!impostor.glows) return;
  fragment.replace('vec3 totalEmissiveRadiance = emissive', `$& * ${surface.glow}`);
  const occluded = `reflectedLight.indirectDiffuse *= ${surface.occlusion};\n$&`;
  fragment.replace(/#ifdef USE_AOMAP\s+float ambientOcclusion/, occluded);
}
