/**
 * Teaches three.js's shaders to read instances by index. What would be attributes of an
 * InstancedMesh become variables, which are filled in before the material's own `main` runs.
 */
import { ShaderChunk } from 'three';
import { rowTexelsOf } from '../../for-adapters.js';
import { isFadedOut } from '../shading/fade.js';
import { FIELD_NAMES, readInstance } from '../shading/instance.js';
import { locate } from '../shading/locate.js';
import { drawLanguage, inputDeclarations } from './glsl-inputs.js';
import { renamed, takePreludes } from './raw-shader.js';
import { expand, keepCoverage, Stage, vary } from './stage.js';

/** @import { ShaderInstance } from '../shading/instance.js' */
/** @import { Variant } from '../shading/variant.js' */

/**
 * What `onBeforeCompile` is given, with the flags that three.js's defines come from.
 * @typedef {{vertexShader: string, fragmentShader: string} & Record<string, any>} Shader
 */

/** @typedef {Pick<typeof import('./impostor.js'), 'addImpostor' | 'uniformsOf'>} ImpostorGlsl */

/**
 * @typedef {object} ShaderSetting
 * @property {import('../internals/gl-state.js').ThreeGlDevice} device
 * @property {boolean} multiDraw whether the draw is a multi-draw
 * @property {boolean} cullsInShader whether it must tell the front of a mirrored instance from the back
 * @property {ImpostorGlsl} [impostorGlsl]
 * @property {typeof import('./as-clone.js').placeAsClone} [placeAsClone] if the code goes by the object's matrices
 * @property {boolean} isImpostorsOwn whether the material is the one that an impostor came with
 * @property {boolean} custom whether any of the code is the caller's
 */

const DECLARATION =
  /(?:layout\s*\([^)]*\)\s*)?\b(?:attribute|in)\s+((?:\w+p\s+)?(\w+))\s+([\w\s,]+);/g;

/** The attributes that three.js declares ahead of a shader, with their types. */
const PREDECLARED = {
  normal: 'vec3',
  tangent: 'vec4',
  uv: 'vec2',
  uv1: 'vec2',
  uv2: 'vec2',
  uv3: 'vec2',
};

/**
 * The value of each attribute that the caller has defined, with 0, 0, 0, 1 for what it lacks.
 * @param {Variant} variant
 * @param {ShaderInstance} instance
 */
function customValues({ records, attributes }, instance) {
  /** @type {Map<string, string>} */
  const values = new Map();
  for (const { name, size, type } of [...records.attributes, ...(attributes?.attributes ?? [])]) {
    const value = instance.attributes.get(name);
    const parts = [value, ...[0, 0, 0, 1].slice(size)].join();
    if (value) values.set(name, size < 4 ? `${type === 'uint32' ? 'u' : ''}vec4(${parts})` : value);
  }
  return values;
}

/**
 * Turns attributes into variables.
 * @param {Stage} vertex
 * @param {Shader} shader
 * @param {Variant} variant
 * @param {ShaderInstance} instance
 */
function bindVariables(vertex, shader, variant, instance) {
  const custom = customValues(variant, instance);
  const isFree = (/** @type {string[]} */ [name]) =>
    !custom.has(name) && !new RegExp(`\\b(float|vec\\d)\\s+${name}\\b`).test(vertex.source);
  const fields = variant.records.attributes
    .filter(({ name }) => name !== 'matrix' && Object.hasOwn(FIELD_NAMES, name))
    .map(({ name, size }) => [FIELD_NAMES[name], `vec${size}`, instance.record.get(name)]);
  const predeclared = shader.isRawShaderMaterial
    ? {}
    : { ...PREDECLARED, color: shader.vertexAlphas ? 'vec4' : 'vec3' };
  /** The attributes that a shader has without declaring them, as name, type and value. */
  const given = [
    ['instanceMatrix', 'mat4', instance.matrix],
    ['instanceColor', 'vec3', instance.color],
    ...[['instanceAlpha', 'float', instance.color.w], ...fields].filter(isFree),
    ...Object.entries(predeclared).filter(([name]) => custom.has(name)),
  ];
  for (const [name, type, value] of given) {
    // A macro, since three.js has declared some of these names already.
    vertex.declarations += `#define ${name} ib_${name}\nhighp ${type} ${name};\n`;
    vertex.statements += `${name} = ${type}(${custom.get(name) ?? value});\n`;
  }

  for (const [name, value] of shader.isRawShaderMaterial ? [...custom] : [])
    custom.set(renamed(name), value);
  let count = 0;
  /** @type {(name: string, type: string) => string | undefined} */
  const redeclare = (name, type) => {
    if (given.some(([each]) => each === name)) return '';
    if (!custom.has(name)) return undefined;
    // The declaration may stand under a condition, so it leaves a macro to say that it counts.
    const macro = `IB_DECLARED_${count++}`;
    vertex.statements += `#ifdef ${macro}\n${name} = ${type}(${custom.get(name)});\n#endif\n`;
    return `\n#define ${macro}\nhighp ${type} ${name};\n`;
  };
  vertex.source = vertex.source.replace(DECLARATION, (whole, qualifiedType, type, list) => {
    /** @type {string[]} */
    const names = list.split(',').map((/** @type {string} */ name) => name.trim());
    const replaced = names.map((name) => redeclare(name, type));
    if (replaced.every((each) => each === undefined)) return whole;
    return names.map((name, k) => replaced[k] ?? `in ${qualifiedType} ${name};`).join(' ');
  });
}

/**
 * Has three.js's own skinning and morphing take their values from the instance's pose.
 * @param {Stage} vertex
 * @param {Variant} variant
 * @param {ShaderInstance} instance
 */
function deform(vertex, variant, { hidden, pose: { boneMatrix, binding, morphWeight } = {} }) {
  const { code } = vertex.$;
  if (hidden) vertex.finalStatements += `if (${hidden}) gl_Position = vec4(2, 2, 2, 1);\n`;
  if (boneMatrix && variant.pose?.skinned) {
    vertex.declarations += '#define USE_SKINNING\nin vec4 skinIndex;\nin vec4 skinWeight;\n';
    const uniforms = /uniform mat4 (bindMatrix(Inverse)?);/g;
    if (vertex.replace(uniforms, binding ? 'mat4 $1;' : 'const mat4 $1 = mat4(1);') && binding)
      vertex.statements += `bindMatrix = ${binding[0]};\nbindMatrixInverse = ${binding[1]};\n`;
    const matrix = boneMatrix(code('uint', 'uint(i)'));
    vertex.replace(/(mat4 getBoneMatrix\( const in float i \) \{)[^}]*/, `$1 return ${matrix};`);
  }
  const morphs = /uniform (float morphTarget(BaseInfluence|Influences)\b)/g;
  if (morphWeight && variant.pose?.morphed && vertex.replace(morphs, '$1')) {
    vertex.statements += `#ifdef USE_MORPHTARGETS
morphTargetBaseInfluence = ${morphWeight(code('uint', '0u'))};
for (int i = 0; i < MORPHTARGETS_COUNT; i++) morphTargetInfluences[i] = ${morphWeight(code('uint', 'uint(i + 1)'))};
#endif\n`;
  }
}

/**
 * Gives the fragment shader what it would have of a plain mesh in the instance's place.
 * @param {import('./stage.js').Stages} stages
 * @param {Shader} shader
 * @param {Variant} variant
 * @param {ShaderInstance} instance
 * @param {ShaderSetting} setting
 */
function shade(stages, shader, { perInstance }, instance, setting) {
  const { vertex, fragment } = stages;
  const { $ } = vertex;
  const alphaCounts = setting.custom || !shader.opaque || shader.alphaTest || shader.alphaHash;
  if (alphaCounts && applyAlpha(fragment)) vary(stages, 'ibAlpha', instance.color.w);

  const paint = instance.attributes.get(perInstance.color ?? '');
  const painted = '$&\ndiffuseColor.rgb = mix(diffuseColor.rgb, ibPaint.rgb, ibPaint.a);';
  if (paint && fragment.replace(expand(ShaderChunk.color_fragment), painted))
    vary(stages, 'ibPaint', paint);

  for (const name of /** @type {const} */ (['emissive', 'roughness', 'metalness'])) {
    const value = instance.attributes.get(perInstance[name] ?? '');
    const type = name === 'emissive' ? 'vec3' : 'float';
    if (!value || !fragment.replace(`uniform ${type} ${name};`, `${type} ${name};`)) continue;
    vary(stages, `ibOwn_${name}`, value);
    fragment.statements += `${name} = ibOwn_${name};\n`;
    if (name !== 'emissive') continue;
    fragment.declarations += 'uniform float ibEmissiveIntensity;\n';
    fragment.statements += 'emissive *= ibEmissiveIntensity;\n';
  }
  const rectangle = instance.attributes.get(perInstance.uvRect ?? '');
  if (rectangle && !shader.isRawShaderMaterial && !instance.attributes.has('uv')) {
    vertex.declarations += 'highp vec2 ibVertexUv() { return uv; }\n#define uv ibUv\nvec2 uv;\n';
    vertex.statements += `uv = ${rectangle.xy} + ibVertexUv() * ${rectangle.zw};\n`;
  }

  // three.js takes these two from the object alone.
  const scaling = /return normalize\( refractionVector \) \* thickness \* modelScale;/;
  if (shader.transmission && fragment.replace(scaling, 'modelScale = ibWorldScale; $&')) {
    const lengths = [0, 1, 2].map((k) => `length((modelMatrix * instanceMatrix[${k}]).xyz)`);
    vary(stages, 'ibWorldScale', $.vec3(...lengths));
  }
  const mapped = 'normal = normalize( normalMatrix * normal );';
  if (shader.normalMapObjectSpace && fragment.replace(mapped, 'normal = ibNormals * normal; $&')) {
    const axes = [$.vec3(1, 0, 0), $.vec3(0, 1, 0), $.vec3(0, 0, 1)];
    vary(stages, 'ibNormals', $.mat3(...axes.map(instance.turnNormal)));
  }

  if (instance.side) {
    const side = vary(stages, 'ibSide', instance.side);
    fragment.statements += `if ((gl_FrontFacing ? ${side} : -${side}) < -0.5) discard;\n`;
  }

  // One draw has one winding, so with mirrored instances the shader culls in GL's place.
  if (!setting.cullsInShader) return;
  vary(stages, 'ibWinding', instance.winding);
  fragment.declarations += `bool ibFrontFacing() { return gl_FrontFacing == (ibWinding >= 0.0); }
#define gl_FrontFacing ibFrontFacing()\n`;
  if (!shader.doubleSided) fragment.statements += 'if (!ibFrontFacing()) discard;\n';
}

/**
 * Multiplies in the instance's alpha where a stock shader makes its colour, or else where the
 * caller's applies vertex colours. False if it does neither.
 * @param {Stage} fragment
 */
function applyAlpha(fragment) {
  return [/vec4 diffuseColor = .*opacity \);/, expand(ShaderChunk.color_fragment)].some((place) =>
    fragment.replace(place, '$&\ndiffuseColor.a *= ibAlpha;'),
  );
}

/**
 * @param {Shader} shader
 * @param {Variant} variant
 * @param {ShaderSetting} setting
 */
export function addInstancing(shader, variant, setting) {
  const own = variant.records.attributes.filter(({ name }) => !Object.hasOwn(FIELD_NAMES, name));
  const names = [...own, ...(variant.attributes?.attributes ?? [])].map(({ name }) => name);
  const preludes = shader.isRawShaderMaterial
    ? takePreludes(shader, names, setting.multiDraw)
    : ['', ''];
  shader.extensionMultiDraw ||= setting.multiDraw;

  const [vertex, fragment] = [new Stage(shader.vertexShader), new Stage(shader.fragmentShader)];
  vertex.declarations = `#ifndef USE_INSTANCING
#define USE_INSTANCING
#define USE_INSTANCING_COLOR
#endif
${inputDeclarations(rowTexelsOf(setting.device), setting.multiDraw)}\n`;
  const $ = drawLanguage(vertex);
  const instance = readInstance($, variant, locate($, variant));
  fragment.declarations = '#ifndef USE_COLOR\n#define USE_COLOR\n#endif\n';

  bindVariables(vertex, shader, variant, instance);
  vertex.replace(/\bgl_InstanceID\b/g, `int(${instance.index})`);
  if (instance.vertex) vertex.replace(/\bgl_VertexID\b/g, `int(${instance.vertex})`);
  if (setting.custom) {
    // A matrix of zeros is stored as no scale at the origin. Shaders that take only its last column,
    // as billboards do, must still find that all zero.
    vertex.statements += 'if (instanceMatrix == mat4(mat3(0))) instanceMatrix = mat4(0);\n';
  }
  deform(vertex, variant, instance);
  if (instance.mayShear) {
    const turned = `transformedNormal = ${instance.turnNormal(vertex.$.code('vec3', 'objectNormal'))};`;
    vertex.replace('transformedNormal = im * transformedNormal;', turned);
  }
  const stages = { vertex, fragment };
  if (variant.impostor && !shader.isRawShaderMaterial)
    setting.impostorGlsl?.addImpostor(stages, shader, variant.impostor, instance, setting);
  shade(stages, shader, variant, instance, setting);
  const isWhollyOwn = /ShaderMaterial/.test(shader.shaderType);
  setting.placeAsClone?.(stages, instance, { isRaw: shader.isRawShaderMaterial, isWhollyOwn });
  if (variant.keepsCoverage) keepCoverage(fragment);
  if (instance.fade) {
    const fade = vary(stages, 'ibFade', instance.fade);
    const pixel = fragment.$.code('vec2', 'gl_FragCoord.xy');
    fragment.finalStatements += `if (${isFadedOut(fragment.$, fade, pixel)}) discard;\n`;
  }
  shader.vertexShader = preludes[0] + vertex;
  shader.fragmentShader = preludes[1] + fragment;
}
