/** A particle system with no JavaScript for each particle: emit, integrate and pack, drawn by plain WebGL2. */
import { InstanceBuffer } from '../../web/index.js';
import { addCountControl } from '../shell/slider.js';
import { linkProgram } from '../shell/link-program.js';

/** @import { Scene, Stage } from '../shell/stage.js' */

/** In metres and seconds. */
const [GRAVITY, LAUNCH] = [13, 17];
const FLIGHT = (2 * LAUNCH) / GRAVITY;
const JETS = 3;
/** What the shader reads, as two vec4s. */
const FIELDS = ['position', 'heat', 'velocity', 'jet'];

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

  float heat = max(positionAndHeat.w, 0.);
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

class Fountain {
  /** @type {InstanceBuffer} */
  sparks = new InstanceBuffer({ attributes: { velocity: 3, heat: 1, jet: 1 } });
  #time = 0;
  #owed = 0;

  /**
   * @param {number} seconds
   * @param {number} population how many sparks to keep in the air
   */
  advance(seconds, population) {
    this.#time += seconds;
    const rates = { velocity: [0, -GRAVITY, 0], position: 'velocity', heat: -0.8 / FLIGHT };
    this.sparks.integrate(seconds, rates, { removeAtZero: 'y' });

    this.#owed += (population * seconds) / FLIGHT / JETS;
    const count = Math.floor(this.#owed);
    this.#owed -= count;
    for (let jet = 0; jet < JETS; jet++) {
      const angle = 1.5 * this.#time + (2 * Math.PI * jet) / JETS;
      const [x, z] = [3 * Math.cos(angle), 3 * Math.sin(angle)];
      this.sparks.emit(count, {
        // Births are spread over the frame's climb, or they would come in puffs.
        position: { min: [x, 0.01, z], max: [x, 0.01 + LAUNCH * seconds, z] },
        velocity: {
          min: [1.5 * x - 1, LAUNCH - 2.5, 1.5 * z - 1],
          max: [1.5 * x + 1, LAUNCH + 2.5, 1.5 * z + 1],
        },
        heat: 1,
        jet,
      });
    }
  }
}

/** @param {WebGL2RenderingContext} gl */
function createPipeline(gl) {
  const program = linkProgram(gl, VERTEX, FRAGMENT);
  const [buffer, vertexArray] = [gl.createBuffer(), gl.createVertexArray()];
  gl.bindVertexArray(vertexArray);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  for (const location of [0, 1]) {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 32, 16 * location);
    gl.vertexAttribDivisor(location, 1);
  }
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

  const count = addCountControl(gui, { label: 'Sparks', usual: 6000, most: 500_000 });
  camera.place({ eye: [0, 12, 42], target: [0, 3, 0], far: 500, maxDistance: 150, panRadius: 20 });
  const reachFullFlow = () => {
    for (let time = 0; time < 1.2 * FLIGHT; time += 0.05) fountain.advance(0.05, count.getValue());
  };
  count.onFinishChange(reachFullFlow);
  reachFullFlow();

  return {
    caption:
      'Sparks are born by emit(), and integrate() moves them until they land. pack() gives the fields that the shader reads, bufferSubData sends them, and one drawArraysInstanced draws them.',
    advance: (seconds) => fountain.advance(seconds, count.getValue()),
    draw() {
      pipeline ??= createPipeline(gl);
      const { buffer, program, vertexArray } = pipeline;

      const records = fountain.sparks.pack(FIELDS);
      const instances = fountain.sparks.count;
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
