import { recordGlsl } from './record-glsl.js';

/** @import { DrawInfo } from '../core/layout.js' */
/** @import { splitCamera } from './camera.js' */
/** @import { GlDevice } from './device.js' */
/** @import { Material } from './material.js' */

/** Of the instance attributes, after the mesh's vertex and normal. A matrix takes four. */
export const RECORD_LOCATIONS = new Map(
  Object.entries({ position: 2, scale: 3, rotation: 4, color: 6, matrix: 2 }),
);
export const INDEX_LOCATIONS = new Map([['index', 2]]);

// No varying is `flat`, which makes ANGLE rewrite the draw on Metal and Direct3D. A value that is
// the same at every corner does not need it.
//
// Normals go by the cofactors, which unlike the inverse exist for a flat instance. The instance is
// placed relative to `origin`, a point near the camera, so that far worlds do not jitter.
const VERTEX = `
layout(location=0) in vec3 vertex;
layout(location=1) in vec3 normal;
#if MATRIX
layout(location=2) in mat4 matrix;
#if COLOR
layout(location=6) in vec4 color;
#else
const vec4 color = vec4(1);
#endif
#elif INDEXED
layout(location=2) in uint index;
#else
layout(location=2) in vec3 position;
layout(location=3) in vec3 scale;
layout(location=4) in vec4 rotation;
layout(location=6) in vec4 color;
#endif
uniform mat4 camera;
uniform vec3 origin;
uniform vec4 tint;
out vec3 offset, facing;
out vec4 paint;
out float side;
float largest(vec3 v) { return max(max(v.x, v.y), max(v.z, 1e-30)); }
void main() {
#if INDEXED
  Instance instance = readInstance(index);
  vec3 position = instance.position, scale = instance.scale;
  vec4 color = instance.color;
#if ROTATION
  vec4 rotation = instance.rotation;
#endif
#endif
#if MATRIX
  mat3 m = mat3(matrix);
  vec3 place = matrix[3].xyz;
  offset = m * vertex;
  m /= largest(abs(m[0]) + abs(m[1]) + abs(m[2]));
  mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  side = dot(m[0], cofactors[0]) < 0. ? -1. : 1.;
  facing = cofactors * normal * side;
#else
  vec3 place = position, size = abs(scale) / largest(abs(scale));
  vec3 signs = 1. - 2. * vec3(lessThan(scale, vec3(0)));
  offset = vertex * scale;
  side = signs.x * signs.y * signs.z;
  facing = normal * signs * size.yzx * size.zxy;
#if ROTATION
  vec4 q = normalize(rotation / max(largest(abs(rotation.xyz)), abs(rotation.w)));
  offset += 2. * cross(q.xyz, cross(q.xyz, offset) + q.w * offset);
  facing += 2. * cross(q.xyz, cross(q.xyz, facing) + q.w * facing);
#endif
#endif
  paint = tint * color;
  gl_Position = camera * vec4(place - origin + offset, 1);
}`;

// An open mesh is seen from both sides, and lit on the side that the camera sees.
const FRAGMENT = `
precision highp float;
in vec3 offset, facing;
in vec4 paint;
in float side;
uniform vec3 ambient, lightColor, toLight;
uniform float handedness, opaque;
out vec4 pixel;
vec3 unit(vec3 v) {
  float size = dot(abs(v), vec3(1));
  return size > 0. ? normalize(v / size) : v;
}
void main() {
  vec3 n = facing;
#if FACETED || OPEN
  vec3 face = handedness * cross(unit(dFdx(offset)), unit(dFdy(offset)));
  n = FACETED == 1 ? face : dot(n, face) < 0. ? -n : n;
#endif
#if DISCARD_BACKS
  if (gl_FrontFacing == (side < 0.)) discard;
#endif
  vec3 light = ambient + lightColor * max(dot(unit(n), toLight), 0.);
  pixel = vec4(paint.rgb * light, opaque > 0. ? 1. : paint.a);
}`;

const UNIFORMS = /** @type {const} */ ([
  'camera',
  'origin',
  'tint',
  'ambient',
  'lightColor',
  'toLight',
  'handedness',
  'opaque',
  'instanceRecords',
]);

/**
 * What a program is compiled for.
 * @typedef {object} Variant
 * @property {DrawInfo} records
 * @property {boolean} indexed whether the records are in a texture, and the attribute is an index
 * @property {boolean} faceted whether the mesh lacks normals
 * @property {boolean} open
 * @property {boolean} discardBacks
 */

/**
 * The text that goes before each of the two shaders.
 * @param {Variant} variant
 */
export function shaderHeaders({ records, indexed, faceted, open, discardBacks }) {
  const read = records.attributes.filter(({ name }) => RECORD_LOCATIONS.has(name));
  const features = {
    MATRIX: read.some(({ name }) => name === 'matrix'),
    COLOR: read.some(({ name }) => name === 'color'),
    ROTATION: read.some(({ name }) => name === 'rotation'),
    INDEXED: indexed,
    FACETED: faceted,
    OPEN: open,
    DISCARD_BACKS: discardBacks,
  };
  const defines = Object.entries(features).map(([name, on]) => `#define ${name} ${Number(on)}`);
  const shared = ['#version 300 es', ...defines].join('\n');
  return [shared + (indexed ? recordGlsl(records.stride, read) : ''), shared];
}

/** The Renderer's shaders, compiled for one set of features. */
export class Program {
  #device;
  #program;
  /** @type {object[]} what the uniforms were last set from */
  #sent = [];
  /** @type {Record<(typeof UNIFORMS)[number], WebGLUniformLocation | null>} */
  #uniforms = /** @type {any} */ ({});

  /**
   * @param {GlDevice} device
   * @param {string[]} headers from `shaderHeaders`
   */
  constructor(device, headers) {
    this.#device = device;
    this.#program = device.gl.createProgram();
    this.#link(headers);
  }

  /**
   * Makes it the current program. The arguments are compared by identity, so they must never be changed.
   * @param {ReturnType<typeof splitCamera>} camera
   * @param {Record<'ambient' | 'color' | 'toLight', number[]>} light
   * @param {Material} material
   */
  use(camera, light, material) {
    const { gl } = this.#device;
    gl.useProgram(this.#program);
    const uniforms = this.#uniforms;
    if (camera !== this.#sent[0]) {
      gl.uniformMatrix4fv(uniforms.camera, false, camera.matrix);
      gl.uniform3fv(uniforms.origin, camera.origin);
      gl.uniform1f(uniforms.handedness, camera.handedness);
    }
    if (light !== this.#sent[1]) {
      gl.uniform3fv(uniforms.ambient, light.ambient);
      gl.uniform3fv(uniforms.lightColor, light.color);
      gl.uniform3fv(uniforms.toLight, light.toLight);
    }
    if (material !== this.#sent[2]) {
      gl.uniform4fv(uniforms.tint, material.color);
      gl.uniform1f(uniforms.opaque, material.transparent ? 0 : 1);
    }
    this.#sent = [camera, light, material];
  }

  /**
   * Runs `draw` with a texture of records on the active unit, and then gives the unit back.
   * @param {WebGLTexture} texture
   * @param {() => void} draw
   */
  withRecords(texture, draw) {
    const { gl } = this.#device;
    const unit = gl.getParameter(gl.ACTIVE_TEXTURE) - gl.TEXTURE0;
    const previous = gl.getParameter(gl.TEXTURE_BINDING_2D);
    // A sampler that filters would make an integer texture unreadable.
    const sampler = gl.getParameter(gl.SAMPLER_BINDING);
    if (sampler) gl.bindSampler(unit, null);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.uniform1i(this.#uniforms.instanceRecords, unit);
    try {
      draw();
    } finally {
      gl.bindTexture(gl.TEXTURE_2D, previous);
      if (sampler) gl.bindSampler(unit, sampler);
    }
  }

  /** @param {string[]} headers */
  #link(headers) {
    const program = this.#program;
    const { gl } = this.#device;
    const shaders = [VERTEX, FRAGMENT].flatMap((source, k) => {
      const shader = gl.createShader(k ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
      if (!shader) return [];
      gl.shaderSource(shader, headers[k] + source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    const failed = !gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost();
    const log = failed && [
      gl.getProgramInfoLog(program),
      ...shaders.map((s) => gl.getShaderInfoLog(s)),
    ];
    for (const shader of shaders) {
      gl.detachShader(program, shader);
      gl.deleteShader(shader);
    }
    if (log) throw new Error(`Renderer: this GPU refused the shaders. ${log.join(' ')}`);
    for (const name of UNIFORMS) this.#uniforms[name] = gl.getUniformLocation(program, name);
  }

  dispose() {
    if (!this.#device.lost) this.#device.gl.deleteProgram(this.#program);
  }
}
