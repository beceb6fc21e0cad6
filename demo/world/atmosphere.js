import { linkProgram } from '../shell/link-program.js';

/** @import { Stage } from '../shell/stage.js' */

const VERTEX = `
out vec2 screen;
void main() {
  screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4. - 1.;
  gl_Position = vec4(screen, 0, 1);
}`;

const FRAGMENT = `
uniform highp sampler2D colors, depths;
uniform mat4 unproject;
uniform vec3 eye;
uniform float range;
uniform vec4 murk;
in vec2 screen;
out vec4 pixel;
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  vec4 scene = texelFetch(colors, at, 0);
  float depth = texelFetch(depths, at, 0).r;
  // A smoothed outline has the sky's depth, so it borrows a neighbour's.
  if (depth == 1. && scene.a > 0.) {
    ivec2 last = textureSize(depths, 0) - 1;
    for (int x = -1; x <= 1; x++)
      depth = min(depth, texelFetch(depths, clamp(at + ivec2(x, -1), ivec2(0), last), 0).r);
  }
  vec4 point = unproject * vec4(screen, depth * 2. - 1., 1);
  vec3 ray = point.xyz / point.w - eye;
  vec3 way = normalize(ray);

  float glow = max(dot(way, vec3(-.72, .1, -.68)), 0.);
  glow *= glow;
  vec3 horizon = mix(vec3(.76, .86, .92), vec3(1, .89, .72), glow * glow);
  vec3 sky = mix(horizon, vec3(.36, .6, .84), smoothstep(-.02, .4, way.y));
  sky = mix(sky, murk.rgb, murk.a);
  float reach = min(length(ray) / range, 1.);
  float haze = reach * reach * mix(.8, 1., reach);
  haze = mix(haze, 1., .4 * murk.a);
  pixel = vec4(mix(scene.rgb + sky * (1. - scene.a), sky, haze), 1);
}`;

/** Sunlight to match the sky. */
export const DAYLIGHT = {
  ambient: [0.44, 0.52, 0.62],
  direction: [0.8, -0.7, -0.3],
  color: [0.92, 0.76, 0.5],
};

/** Sky and haze, which the Renderer does not have, added from the depth buffer in one draw call. */
export class Atmosphere {
  #stage;
  /** @type {ReturnType<typeof createResources> | null} */
  #resources = null;
  #forget = () => (this.#resources = null);

  #samples;

  /** @param {Stage} stage */
  constructor(stage, samples = stage.gl.getContextAttributes()?.antialias ? 4 : 0) {
    this.#samples = samples;
    this.#stage = stage;
    stage.canvas.addEventListener('webglcontextlost', this.#forget);
  }

  /**
   * @param {number} range the distance at which the haze hides everything
   * @param {() => void} drawWorld
   * @param {number[]} [murk] a colour that fills the air, in place of the sky's
   */
  draw(range, drawWorld, murk) {
    const { gl, camera, canvas } = this.#stage;
    const { width, height } = canvas;
    if (this.#resources?.width !== width || this.#resources.height !== height) {
      this.#resources?.dispose();
      this.#resources = createResources(gl, width, height, this.#samples);
    }
    const { program, multisampled, resolved } = this.#resources;
    const colorAndDepth = gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT;

    gl.bindFramebuffer(gl.FRAMEBUFFER, multisampled);
    gl.clearColor(0, 0, 0, 0);
    gl.clear(colorAndDepth);
    drawWorld();
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, colorAndDepth, gl.NEAREST);

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    for (const feature of [gl.DEPTH_TEST, gl.BLEND, gl.CULL_FACE]) gl.disable(feature);
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, 'depths'), 1);
    gl.uniformMatrix4fv(gl.getUniformLocation(program, 'unproject'), false, camera.inverse);
    gl.uniform3fv(gl.getUniformLocation(program, 'eye'), camera.eye);
    gl.uniform1f(gl.getUniformLocation(program, 'range'), range);
    gl.uniform4fv(gl.getUniformLocation(program, 'murk'), murk ? [...murk, 1] : [0, 0, 0, 0]);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /**
   * Translucent things write no depth, so they would get the haze of whatever is behind them.
   * @param {() => void} drawOpaque draws them again, opaque; only the depth is kept
   */
  addDepth(drawOpaque) {
    const { gl } = this.#stage;
    gl.drawBuffers([gl.NONE]);
    drawOpaque();
    gl.drawBuffers([gl.COLOR_ATTACHMENT0]);
  }

  dispose() {
    this.#stage.canvas.removeEventListener('webglcontextlost', this.#forget);
    this.#resources?.dispose();
  }
}

/**
 * Leaves the colour on texture unit 0 and the depth on unit 1.
 * @param {WebGL2RenderingContext} gl
 * @param {number} width
 * @param {number} height
 * @param {number} samples
 */
function createResources(gl, width, height, samples) {
  const program = linkProgram(gl, VERTEX, FRAGMENT);
  const [multisampled, resolved] = [gl.createFramebuffer(), gl.createFramebuffer()];
  const attachments = [
    [gl.COLOR_ATTACHMENT0, gl.RGBA8],
    [gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24],
  ].map(([slot, format], unit) => {
    const [renderbuffer, texture] = [gl.createRenderbuffer(), gl.createTexture()];
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, multisampled);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, slot, gl.RENDERBUFFER, renderbuffer);

    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, resolved);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, slot, gl.TEXTURE_2D, texture, 0);
    return { renderbuffer, texture };
  });

  function dispose() {
    gl.deleteProgram(program);
    gl.deleteFramebuffer(multisampled);
    gl.deleteFramebuffer(resolved);
    for (const { renderbuffer, texture } of attachments) {
      gl.deleteRenderbuffer(renderbuffer);
      gl.deleteTexture(texture);
    }
  }
  return { width, height, program, multisampled, resolved, dispose };
}
