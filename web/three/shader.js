/** Teaches three.js's shaders to read instance records. */

/** The geometry attribute that each built-in field becomes. The user's keep their names. */
export const ATTRIBUTE_NAMES = /** @type {Record<string, string>} */ ({
  position: 'instancePosition',
  scale: 'instanceScale',
  color: 'instanceRgba',
  rotation: 'instanceRotation',
});

/** @typedef {{rotated: boolean, mirrored: boolean, wireframe: boolean}} Variant */
/**
 * @typedef {{vertexShader: string, fragmentShader: string, doubleSided?: boolean,
 *   isRawShaderMaterial?: boolean, glslVersion?: string | null}} Shader
 */

const ROTATE = `
  vec4 q = abs(instanceRotation);
  q = normalize(instanceRotation / max(max(q.x, q.y), max(q.z, q.w)));
  for (int i = 0; i < 3; i++) m[i] += 2.0 * cross(q.xyz, cross(q.xyz, m[i]) + q.w * m[i]);`;

/** A shader's own declarations of the attributes that are variables here. */
const DECLARATIONS =
  /\b(attribute|in)\s+(\w+p\s+)?(mat4\s+instanceMatrix|vec3\s+instanceColor)\s*;/g;

/**
 * Gives the shader what an InstancedMesh would: the same defines, `instanceMatrix` and
 * `instanceColor`. They are worked out on the GPU before its `main` runs, so an instance takes 40
 * bytes to upload where a matrix and a colour take 80. `instanceAlpha` comes with them.
 * @param {Shader} shader
 * @param {Variant} variant
 */
export function addInstancing(shader, { rotated, mirrored, wireframe }) {
  const [input, output, received] =
    shader.isRawShaderMaterial && !shader.glslVersion
      ? ['attribute', 'varying', 'varying']
      : ['in', 'out', 'in'];

  shader.vertexShader = `
#define USE_INSTANCING
#define USE_INSTANCING_COLOR
${input} vec3 instancePosition;
${input} vec3 instanceScale;
${input} vec4 instanceRgba;
${rotated ? `${input} vec4 instanceRotation;` : ''}
${output} vec2 vInstanceAlphaAndSide;
mat4 instanceMatrix;
vec3 instanceColor;
float instanceAlpha;
#define main mainOfMaterial
${shader.vertexShader.replace(DECLARATIONS, '')}
#undef main
void main() {
  // three.js divides normals by the scale, so a flat instance is given a little thickness.
  vec3 s = abs(instanceScale);
  s = instanceScale + vec3(equal(s, vec3(0))) * max(max(s.x, s.y), s.z) * 1e-6;
  mat3 m = mat3(s.x, 0, 0, 0, s.y, 0, 0, 0, s.z);
  ${rotated ? ROTATE : ''}
  instanceMatrix = mat4(vec4(m[0], 0), vec4(m[1], 0), vec4(m[2], 0), vec4(instancePosition, 1));
  instanceColor = instanceRgba.rgb;
  instanceAlpha = instanceRgba.a;
  bvec3 negative = lessThan(instanceScale, vec3(0));
  vInstanceAlphaAndSide = vec2(instanceAlpha, (negative.x != negative.y) != negative.z ? -1 : 1);
  mainOfMaterial();
}`;

  const body = shader.fragmentShader.replace(
    /vec4 diffuseColor = .*opacity \);|#include <color_fragment>/,
    '$&\ndiffuseColor.a *= vInstanceAlphaAndSide.x;',
  );
  // One draw has one winding, so with mirrored instances the shader culls in GL's place.
  // Lines have no sides.
  const sided = `
bool instanceFrontFacing() { return gl_FrontFacing == (vInstanceAlphaAndSide.y > 0.0); }
#define gl_FrontFacing instanceFrontFacing()
#define main mainOfMaterial
${body}
#undef main
void main() {
  ${shader.doubleSided ? '' : 'if (!instanceFrontFacing()) discard;'}
  mainOfMaterial();
}`;
  shader.fragmentShader = `
#ifndef USE_COLOR
#define USE_COLOR
#endif
${received} highp vec2 vInstanceAlphaAndSide;
${mirrored && !wireframe ? sided : body}`;
}
