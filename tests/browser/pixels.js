/** Runs in the page: contexts, and what they show. */
export const SIDE = 96;

export function makeContext() {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  const gl = canvas.getContext('webgl2', { antialias: false, preserveDrawingBuffer: true });
  if (!gl) throw new Error('This browser has no WebGL2');
  return gl;
}

export function picture(gl, x = 0, y = 0, width = SIDE, height = SIDE) {
  const pixels = new Uint8Array(width * height * 4);
  gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return pixels;
}

/** How many pixels differ by more than rounding. */
export function differences(one, other) {
  let count = 0;
  for (let at = 0; at < one.length; at += 4) {
    if ([0, 1, 2].some((k) => Math.abs(one[at + k] - other[at + k]) > 3)) count++;
  }
  return count;
}

export const litPixels = (pixels) => differences(pixels, new Uint8Array(pixels.length));

export function contextSwitch(gl) {
  const extension = gl.getExtension('WEBGL_lose_context');
  const after = (event, action) =>
    new Promise((resolve) => {
      gl.canvas.addEventListener(event, () => setTimeout(resolve), { once: true });
      action();
    });
  return {
    lose: () => after('webglcontextlost', () => extension.loseContext()),
    restore: () => after('webglcontextrestored', () => extension.restoreContext()),
  };
}

/** Notes the arguments of every call to one of a context's methods. */
export function spyOn(gl, name) {
  const calls = [];
  const real = gl[name].bind(gl);
  gl[name] = (...args) => (calls.push(args), real(...args));
  return calls;
}

/** What `action` throws, as text; or nothing. */
export function errorOf(action) {
  try {
    action();
    return '';
  } catch (error) {
    return String(error);
  }
}

/** Runs `action` with a context, which must end with no GL error. */
export async function withContext(action) {
  const gl = makeContext();
  const result = await action(gl);
  const error = gl.getError();
  gl.getExtension('WEBGL_lose_context').loseContext();
  if (error) throw new Error(`GL error ${error}`);
  return result;
}
