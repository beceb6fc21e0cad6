/** Your own records and your own shader: a DynamicFloatArray, packed, uploaded and drawn by plain WebGL2. */
import { DynamicFloatArray } from '../../web/index.js';
import { addCountControl } from '../shell/slider.js';
import { linkProgram } from '../shell/link-program.js';

/** @import { Scene, Stage } from '../shell/stage.js' */

// A spark's record, in floats. The shader reads it as two vec4s.
const [X, Y, Z, HEAT, VX, VY, VZ, JET] = [0, 1, 2, 3, 4, 5, 6, 7];
const STRIDE = 8;

const LIFETIME = 3.2;
const GRAVITY = 13;
const JETS = 3;

// There is no mesh: an instance's twelve vertices make a streak and its reflection in the floor.
const VERTEX = `
layout(location = 0) in vec4 positionAndHeat;
layout(location = 1) in vec4 velocityAndJet;
uniform mat4 viewProjection;
uniform vec3 eye;
uniform float brightness;
out vec2 corner;
out vec3 color;
const vec2 CORNERS[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
const vec3 TINTS[3] = vec3[](vec3(1, .42, .1), vec3(.14, .55, 1), vec3(1, .17, .45));
void main() {
  bool reflected = gl_VertexID >= 6;
  vec3 flip = vec3(1, reflected ? -1 : 1, 1);
  vec3 position = positionAndHeat.xyz * flip, velocity = velocityAndJet.xyz * flip;
  vec3 along = velocity * .035 + normalize(velocity) * .1;
  vec3 across = normalize(cross(velocity, eye - position)) * (reflected ? .16 : .1);
  corner = CORNERS[gl_VertexID % 6];
  gl_Position = viewProjection * vec4(position + along * corner.x + across * corner.y, 1);

  float heat = positionAndHeat.w;
  color = (TINTS[int(velocityAndJet.w)] + .2 * heat * heat) * sqrt(heat) * brightness;
  if (reflected) color *= .2 * exp(position.y * .2);
}`;

const FRAGMENT = `
in vec2 corner;
in vec3 color;
out vec4 pixel;
void main() {
  float glow = max(1. - dot(corner, corner), 0.);
  pixel = vec4(color * glow * glow * glow, 0);
}`;

/** @param {number} size */
const jitter = (size) => (Math.random() + Math.random() - 1) * size;

class Fountain {
  sparks = new DynamicFloatArray(STRIDE);
  /** @type {ReturnType<DynamicFloatArray['allocElement']>[]} */
  #elements = [];
  #time = 0;
  #owed = 0;

  /**
   * @param {number} seconds
   * @param {number} population how many sparks to keep alight
   */
  advance(seconds, population) {
    this.#time += seconds;
    // `buffer` is a view. It lasts through freeElement(), but not through allocElement().
    const floats = this.sparks.buffer;
    this.#elements = this.#elements.filter((element) => {
      const alight = moveSpark(floats, element.offset, seconds);
      if (!alight) this.sparks.freeElement(element);
      return alight;
    });
    this.#owed += (population * seconds) / LIFETIME;
    for (; this.#owed >= 1; this.#owed--) this.#ignite(Math.random() * seconds);
  }

  /** @param {number} age births are spread over the frame, or they would come in puffs */
  #ignite(age) {
    const element = this.sparks.allocElement();
    this.#elements.push(element);
    const [floats, at] = [this.sparks.buffer, element.offset];
    const jet = Math.floor(Math.random() * JETS);
    const angle = (this.#time - age) * 1.5 + (jet / JETS) * 2 * Math.PI;
    floats[at + X] = Math.cos(angle) * 3;
    floats[at + Z] = Math.sin(angle) * 3;
    floats[at + VX] = Math.cos(angle) * 4.5 + jitter(1.5);
    floats[at + VY] = 17 + jitter(3);
    floats[at + VZ] = Math.sin(angle) * 4.5 + jitter(1.5);
    floats[at + HEAT] = 1;
    floats[at + JET] = jet;
    moveSpark(floats, at, age);
  }
}

/**
 * Returns whether the spark is still alight.
 * @param {Float32Array} floats
 * @param {number} at
 * @param {number} seconds
 */
function moveSpark(floats, at, seconds) {
  floats[at + X] += floats[at + VX] * seconds;
  floats[at + Y] += (floats[at + VY] - (GRAVITY * seconds) / 2) * seconds;
  floats[at + Z] += floats[at + VZ] * seconds;
  floats[at + VY] -= GRAVITY * seconds;
  if (floats[at + Y] < 0) {
    const bounce = 0.3 + jitter(0.25);
    floats[at + Y] *= -bounce;
    floats[at + VY] *= -bounce;
    floats[at + VX] += jitter(5);
    floats[at + VZ] += jitter(5);
  }
  floats[at + HEAT] -= seconds / LIFETIME;
  return floats[at + HEAT] > 0;
}

/**
 * A DynamicFloatArray has no named fields, so the attribute pointers are ours to set.
 * @param {WebGL2RenderingContext} gl
 */
function createPipeline(gl) {
  const program = linkProgram(gl, VERTEX, FRAGMENT);
  const [buffer, vertexArray] = [gl.createBuffer(), gl.createVertexArray()];
  gl.bindVertexArray(vertexArray);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  [X, VX].forEach((field, location) => {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, 4, gl.FLOAT, false, STRIDE * 4, field * 4);
    gl.vertexAttribDivisor(location, 1);
  });
  return { buffer, program, vertexArray, capacity: 0 };
}

/**
 * @param {Stage} stage
 * @returns {Scene}
 */
export function createSparks({ gl, canvas, camera, gui }) {
  const fountain = new Fountain();
  /** @type {ReturnType<typeof createPipeline> | undefined} */
  let pipeline;
  const forgetPipeline = () => (pipeline = undefined);
  canvas.addEventListener('webglcontextlost', forgetPipeline);

  const count = addCountControl(gui, { label: 'Sparks', usual: 6000, most: 200_000 });
  camera.place({ eye: [0, 12, 42], target: [0, 3, 0], far: 500, maxDistance: 150, panRadius: 20 });
  const reachFullFlow = () => {
    for (let time = 0; time < LIFETIME; time += 0.1) fountain.advance(0.1, count.getValue());
  };
  count.onFinishChange(reachFullFlow);
  reachFullFlow();

  return {
    caption:
      'Sparks are born and die every frame. pack() closes the gaps in their array, bufferSubData sends it, and one drawArraysInstanced draws it.',
    advance: (seconds) => fountain.advance(seconds, count.getValue()),
    draw() {
      pipeline ??= createPipeline(gl);
      const { buffer, program, vertexArray } = pipeline;

      // Fills the holes that dead sparks left, and gives the rest as a view of wasm memory.
      const records = fountain.sparks.pack();
      const instances = fountain.sparks.usedElementCount;
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      if (records.byteLength > pipeline.capacity) {
        pipeline.capacity = 2 * records.byteLength;
        gl.bufferData(gl.ARRAY_BUFFER, pipeline.capacity, gl.DYNAMIC_DRAW);
      }
      gl.bufferSubData(gl.ARRAY_BUFFER, 0, records);

      gl.clearColor(0.02, 0.025, 0.055, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.disable(gl.DEPTH_TEST);
      gl.disable(gl.CULL_FACE);
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.ONE, gl.ONE);
      gl.useProgram(program);
      gl.uniformMatrix4fv(
        gl.getUniformLocation(program, 'viewProjection'),
        false,
        camera.viewProjection,
      );
      gl.uniform3fv(gl.getUniformLocation(program, 'eye'), camera.eye);
      gl.uniform1f(gl.getUniformLocation(program, 'brightness'), 90 / Math.sqrt(instances + 2000));
      gl.bindVertexArray(vertexArray);
      gl.drawArraysInstanced(gl.TRIANGLES, 0, 12, instances);
      gl.bindVertexArray(null);
      return { instances, drawCalls: 1, uploadedBytes: records.byteLength };
    },
    dispose() {
      canvas.removeEventListener('webglcontextlost', forgetPipeline);
      if (pipeline) {
        gl.deleteBuffer(pipeline.buffer);
        gl.deleteProgram(pipeline.program);
        gl.deleteVertexArray(pipeline.vertexArray);
      }
      fountain.sparks.dispose();
    },
  };
}
