import { wasmHex } from './generated/wasm.js';

/** The empty module, with a type section for one function that returns a v128. */
const SIMD_PROBE = '0061736d010000000105016000017b';

/**
 * The wasm is embedded as hex because gzip finds its repeats, which base64 hides.
 * @param {string} hex
 */
function decode(hex) {
  const digit = (/** @type {number} */ at) => {
    const code = hex.charCodeAt(at);
    return (code & 15) + (code >> 6) * 9;
  };
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = digit(2 * i) * 16 + digit(2 * i + 1);
  return bytes;
}

/** Compiles the core, or says what in the environment prevents it. */
export function compile() {
  if (typeof WebAssembly !== 'object' || !WebAssembly.validate(decode(SIMD_PROBE))) {
    throw new Error(
      'instancing-wasm needs WebAssembly with SIMD, which is missing or switched off here. ' +
        'Use Chrome 91, Firefox 89, Safari 16.4, Node 20 or later, with WebAssembly enabled.',
    );
  }
  try {
    return new WebAssembly.Module(decode(wasmHex));
  } catch (cause) {
    throw new Error(
      'instancing-wasm was not allowed to compile WebAssembly. If the page has a Content ' +
        `Security Policy, add 'wasm-unsafe-eval' to its script-src. (${cause})`,
      { cause },
    );
  }
}
