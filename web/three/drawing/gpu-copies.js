/** Copies of sources on the GPU, for whichever renderers draw them. None of this keeps a renderer alive. */
import { disposeWith, Lifetime, lifetimes } from '../../base/lifetime.js';
import { BufferCopy, TextureCopy } from '../../for-adapters.js';
import { Shared } from './shared.js';

/** @import { Source } from '../../for-adapters.js' */
/** @import { ThreeGlDevice } from '../internals/gl-state.js' */

/** @typedef {import('../../for-adapters.js').Device & {textures: WeakMap<Source, any>}} Device */

class Hold extends Lifetime {
  dispose() {
    this.end();
  }
}

/**
 * While a source is held, its copies last until its last holder lets go. So a buffer is on the GPU once,
 * for all its meshes, parts and cameras. The copies of any other source last as long as the source.
 * @type {Shared<Source, Hold>}
 */
export const heldSources = new Shared(() => new Hold('texture'));

/**
 * @template {TextureCopy | BufferCopy} Copy
 * @param {WeakMap<Source, {copy: Copy}>} copies a device's
 * @param {Source} source
 * @param {Copy} copy
 */
function keep(copies, source, copy) {
  const entry = { copy, dispose: () => (copies.delete(source), copy.dispose()) };
  copies.set(source, disposeWith(entry, heldSources.peek(source) ?? lifetimes.get(source)));
  return entry;
}

/**
 * Sends what has changed, and returns the device's texture.
 * @type {(method: string, device: Device, source: Source) => any}
 */
export function uploadTexture(method, device, source) {
  const { textures } = device;
  const { copy } = textures.get(source) ?? keep(textures, source, new TextureCopy(device, source));
  copy.upload(method);
  return copy.texture;
}

/** @type {(method: string, device: ThreeGlDevice, source: Source) => WebGLBuffer} */
export function uploadBuffer(method, device, source) {
  const { buffers } = device;
  const { copy } = buffers.get(source) ?? keep(buffers, source, new BufferCopy(device, source));
  copy.upload(method);
  return copy.buffer;
}
