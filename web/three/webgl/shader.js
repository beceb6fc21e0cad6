/**
 * Teaches three.js's shaders to read instances by index. What would be attributes of an
 * InstancedMesh become variables, which are filled in before the shader's own `main` runs.
 */
import { INDEX_LOCATION, padded, readerGlsl, replaceDeclarations } from './inputs.js';
import { addPose } from './pose-shader.js';
import { renamed, takePreludes } from './raw-shader.js';

/** @import { Variant } from '../draw.js' */

/**
 * @typedef {{vertexShader: string, fragmentShader: string, doubleSided?: boolean,
 *   vertexAlphas?: boolean, isRawShaderMaterial?: boolean, glslVersion?: string | null}} Shader
 */

/** The buffer's built-in fields, and the names under which a shader has them. */
const FIELD_NAMES = /** @type {Record<string, string>} */ ({
  position: 'instancePosition',
  scale: 'instanceScale',
  color: 'instanceRgba',
  rotation: 'instanceRotation',
});

/** The attributes that three.js declares ahead of a shader, with their types. */
const PREDECLARED = {
  normal: 'vec3',
  tangent: 'vec4',
  uv: 'vec2',
  uv1: 'vec2',
  uv2: 'vec2',
  uv3: 'vec2',
};

const ROTATE = `
  highp vec4 q = abs(ibRecord.f3);
  q = normalize(ibRecord.f3 / max(max(q.x, q.y), max(q.z, q.w)));
  for (int i = 0; i < 3; i++) m[i] += 2.0 * cross(q.xyz, cross(q.xyz, m[i]) + q.w * m[i]);`;

/** three.js's normals are wrong under shear, as of a turned node in an unevenly scaled instance. */
const SHEARED_NORMAL = `$&
{
  highp mat3 m = mat3(instanceMatrix);
  m /= max(max(length(m[0]), length(m[1])), length(m[2]));
  transformedNormal = normalMatrix * (mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * objectNormal) * ibVarying.y;
  #ifdef FLIP_SIDED
    transformedNormal = -transformedNormal;
  #endif
}`;

/**
 * A grid's records that have a matrix may lack a colour.
 * @param {Variant} variant
 */
function colorOf({ records }) {
  const field = records.attributes.findIndex(({ name }) => name === 'color');
  return field < 0 ? 'vec4(1)' : `ibRecord.f${field}`;
}

/**
 * Statements that define `matrix`, and `mirrored`.
 * @param {string[]} fields
 */
function placementOf(fields) {
  if (fields[0] === 'matrix') {
    return `highp mat4 matrix = ibRecord.f0;
  bool mirrored = determinant(mat3(matrix)) < 0.0;`;
  }
  return `// three.js divides normals by the scale, so a flat instance is given a little thickness.
  highp vec3 s = abs(ibRecord.f1);
  s = ibRecord.f1 + vec3(equal(s, vec3(0))) * max(max(s.x, s.y), s.z) * 1e-6;
  highp mat3 m = mat3(s.x, 0, 0, 0, s.y, 0, 0, 0, s.z);
  ${fields.includes('rotation') ? ROTATE : ''}
  highp mat4 matrix = mat4(vec4(m[0], 0), vec4(m[1], 0), vec4(m[2], 0), vec4(ibRecord.f0, 1));
  bvec3 negative = lessThan(ibRecord.f1, vec3(0));
  bool mirrored = (negative.x != negative.y) != negative.z;`;
}

/**
 * The value of each attribute that the caller has defined, in the buffer or on the geometry.
 * @param {Variant} variant
 */
function customValues({ records, table, overridden }) {
  /** @type {Map<string, string>} */
  const values = new Map();
  records.attributes.forEach((field, k) => {
    if (!(field.name in FIELD_NAMES) && field.size <= 4 && !overridden.includes(field.name))
      values.set(field.name, padded(`ibRecord.f${k}`, field));
  });
  table?.attributes.forEach((field, k) =>
    values.set(field.name, padded(`ibTableAt(ibIndex).f${k}`, field)),
  );
  return values;
}

/**
 * Turns attributes into variables.
 * @param {Shader} shader
 * @param {Variant} variant
 */
function bindVariables(shader, variant) {
  const custom = customValues(variant);
  /** Those that a shader has without declaring them, as name, type and value. */
  const given = [
    ['instanceMatrix', 'mat4', 'ibMatrix'],
    ['instanceColor', 'vec3', colorOf(variant)],
    ['instanceAlpha', 'float', `${colorOf(variant)}.a`],
    ...variant.records.attributes.flatMap(({ name, size }, k) =>
      name in FIELD_NAMES ? [[FIELD_NAMES[name], `vec${size}`, `ibRecord.f${k}`]] : [],
    ),
  ].filter(
    ([name], k) =>
      k < 2 ||
      !(
        custom.has(name) || new RegExp(`\\b(float|vec\\d)\\s+${name}\\b`).test(shader.vertexShader)
      ),
  );
  const predeclared = shader.isRawShaderMaterial
    ? {}
    : { ...PREDECLARED, color: shader.vertexAlphas ? 'vec4' : 'vec3' };
  for (const [name, type] of Object.entries(predeclared))
    if (custom.has(name)) given.push([name, type, '']);

  for (const [name, value] of shader.isRawShaderMaterial ? [...custom] : [])
    custom.set(renamed(name), value);
  const names = [...custom.keys()];
  const source = replaceDeclarations(shader.vertexShader, (name, type) => {
    if (given.some(([each]) => each === name)) return '';
    // The declaration may stand under a condition, so it leaves a macro to say that it counts.
    return custom.has(name)
      ? `\n#define IB_TYPE_${names.indexOf(name)} ${type}\nhighp ${type} ${name};\n`
      : undefined;
  });
  return {
    source,
    // Macros, since three.js has declared some of these names already.
    declarations: given
      .map(([name, type]) => `#define ${name} ib_${name}\nhighp ${type} ${name};`)
      .join('\n'),
    statements: [
      ...given.map(([name, type, value]) => `${name} = ${type}(${custom.get(name) ?? value});`),
      ...names.map(
        (name, k) =>
          `#ifdef IB_TYPE_${k}\n${/^\w+$/.test(name) ? name : '_'} = IB_TYPE_${k}(${custom.get(name)});\n#endif`,
      ),
    ].join('\n'),
  };
}

/**
 * @param {Shader} shader
 * @param {Variant} variant
 */
function vertexShaderOf(shader, variant) {
  const { records, table } = variant;
  const fields = records.attributes.map(({ name }) => name);
  const variables = bindVariables(shader, variant);
  const animation = variant.pose?.animated
    ? `ibRecord.f${fields.indexOf('animation')}`
    : 'vec3(-1)';
  const mayShear = variant.pose || fields[0] === 'matrix';
  const source = mayShear
    ? variables.source.replace('#include <defaultnormal_vertex>', SHEARED_NORMAL)
    : variables.source;
  const pose = variant.pose && addPose(source, variant.pose, animation);
  return `
#ifndef USE_INSTANCING
#define USE_INSTANCING
#define USE_INSTANCING_COLOR
#endif
${variant.indexed ? `layout(location = ${INDEX_LOCATION}) in highp uint ibIndex;` : '#define ibIndex uint(gl_InstanceID)'}
out highp vec2 ibVarying;
${readerGlsl('ibRecords', records)}
${table ? readerGlsl('ibTable', table) : ''}
${pose?.declarations ?? ''}
highp mat4 ibMatrixOf(ibRecordsRow ibRecord) {
  ${placementOf(fields)}
  ibVarying = vec2(${colorOf(variant)}.a, mirrored ? -1 : 1);
  ${pose ? `${pose.statements}\n  matrix *= ibPart;\n  if (determinant(mat3(ibPart)) < 0.0) ibVarying.y *= -1.0;` : ''}
  return matrix;
}
${variables.declarations}
#define main ibMainOfMaterial
${pose?.source ?? source}
#undef main
void main() {
  ibRecordsRow ibRecord = ibRecordsAt(ibIndex);
  highp mat4 ibMatrix = ibMatrixOf(ibRecord);
${variables.statements}
  ibMainOfMaterial();
}`;
}

/**
 * `ibVarying` has the instance's alpha, and -1 if it is mirrored.
 * @param {Shader} shader
 * @param {boolean} cullsInShader
 */
function fragmentShaderOf(shader, cullsInShader) {
  const body = shader.fragmentShader.replace(
    /vec4 diffuseColor = .*opacity \);|#include <color_fragment>/,
    '$&\ndiffuseColor.a *= ibVarying.x;',
  );
  // One draw has one winding, so with mirrored instances the shader culls in GL's place.
  const culling = `
bool ibFrontFacing() { return gl_FrontFacing == (ibVarying.y > 0.0); }
#define gl_FrontFacing ibFrontFacing()
#define main ibMainOfMaterial
${body}
#undef main
void main() {
  ${shader.doubleSided ? '' : 'if (!ibFrontFacing()) discard;'}
  ibMainOfMaterial();
}`;
  return `
#ifndef USE_COLOR
#define USE_COLOR
#endif
in highp vec2 ibVarying;
${cullsInShader ? culling : body}`;
}

/**
 * @param {Shader} shader
 * @param {Variant} variant
 * @param {boolean} cullsInShader whether it must tell the front of a mirrored instance from the back
 */
export function addInstancing(shader, variant, cullsInShader) {
  const [vertex, fragment] = shader.isRawShaderMaterial
    ? takePreludes(shader, [...customValues(variant).keys()])
    : ['', ''];
  shader.vertexShader = vertex + vertexShaderOf(shader, variant);
  shader.fragmentShader = fragment + fragmentShaderOf(shader, cullsInShader);
}
