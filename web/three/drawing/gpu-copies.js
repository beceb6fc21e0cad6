/** Copies of sources on the GPU, for whichever renderers draw them. None of this keeps a renderer alive. */
import { disposeWith, Lifetime, lifetimes } from '../../base/lifetime.js';
import { TextureCopy } from '../../for-adapters.js';
import { Shared } from './shared.js';

/** @import { Source } from '../../for-adapters.js' */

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

/** @type {(device: Device, source: Source) => {copy: TextureCopy}} */
function keep(device, source) {
  const [{ textures }, copy] = [device, new TextureCopy(device, source)];
  const entry = { copy, dispose: () => (textures.delete(source), copy.dispose()) };
  textures.set(source, disposeWith(entry, heldSources.peek(source) ?? lifetimes.get(source)));
  return entry;
}

/**
 * Sends what has changed, and returns the device's texture.
 * @type {(method: string, device: Device, source: Source) => any}
 */
export function uploadTexture(method, device, source) {
  const { copy } = device.textures.get(source) ?? keep(device, source);
  copy.upload(method);
  return copy.texture;
}
