import { bytesByRank } from '../generated/wasm.js';

/** @typedef {{codeLength: number, text: string}} EmbeddedWasm */

/**
 * Each of the 87 commonest bytes is one character from `(` to `~`; the rest have a space or `!`
 * before it. Unlike base64 this keeps repeats visible to gzip, which saves a quarter of the download.
 * @param {string} wasmText
 */
function decodeText(wasmText) {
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
 * @param {EmbeddedWasm} wasm
 */
function decodeWasm({ codeLength, text }) {
  const parts = decodeText(text);
  const bytes = new Uint8Array(parts.length);
  for (let i = 0, code = 0, local = codeLength; i < bytes.length;) {
    const byte = (bytes[i++] = parts[code++]);
    if (byte >= 0x20 && byte <= 0x22) bytes[i++] = parts[local++];
  }
  return bytes;
}

/**
 * Compiles the core or one of its parts, or says what that needs.
 * @param {EmbeddedWasm} wasm
 */
export function compile(wasm) {
  try {
    return new WebAssembly.Module(decodeWasm(wasm));
  } catch (cause) {
    throw new Error(
      'instancing-wasm could not compile its WebAssembly. It needs Chrome 115, Firefox 94, Safari 17.2, ' +
        `Node 20 or later, and 'wasm-unsafe-eval' in the script-src of any Content Security Policy. (${cause})`,
      { cause },
    );
  }
}
