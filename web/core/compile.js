import { bytesByRank, codeLength, wasmText } from '../generated/wasm.js';

/** The empty module, with a type section for one function that returns a v128. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

/**
 * Each of the 87 commonest bytes is one character from `(` to `~`; the rest have a space or `!`
 * before it. Unlike base64 this keeps repeats visible to gzip, which saves a quarter of the download.
 */
function decodeText() {
  const bytes = new Uint8Array(wasmText.length);
  let length = 0;
  for (let i = 0; i < wasmText.length; i++) {
    const prefix = wasmText.charCodeAt(i) < 40 ? wasmText.charCodeAt(i++) - 31 : 0;
    bytes[length++] = bytesByRank[prefix * 87 + wasmText.charCodeAt(i) - 40];
  }
  return bytes.subarray(0, length);
}

/**
 * The byte after each `local.get`, `local.set` or `local.tee` is stored apart, at the end. Code that
 * differs only in its variables then repeats, which saves another eighth.
 */
function decodeWasm() {
  const parts = decodeText();
  const bytes = new Uint8Array(parts.length);
  for (let i = 0, code = 0, local = codeLength; i < bytes.length;) {
    const byte = (bytes[i++] = parts[code++]);
    if (byte >= 0x20 && byte <= 0x22) bytes[i++] = parts[local++];
  }
  return bytes;
}

/** Compiles the core, or says what in the environment prevents it. */
export function compile() {
  if (typeof WebAssembly !== 'object' || !WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    throw new Error(
      'instancing-wasm needs WebAssembly with SIMD, which is missing or switched off here. ' +
        'Use Chrome 115, Firefox 94, Safari 17.2, Node 20 or later, with WebAssembly enabled.',
    );
  }
  try {
    return new WebAssembly.Module(decodeWasm());
  } catch (cause) {
    const advice = /main thread/.test(String(cause))
      ? 'Before version 115, Chrome compiles so much at once only in a worker.'
      : `If the page has a Content Security Policy, add 'wasm-unsafe-eval' to its script-src.`;
    throw new Error(
      `instancing-wasm was not allowed to compile WebAssembly. ${advice} (${cause})`,
      { cause },
    );
  }
}
