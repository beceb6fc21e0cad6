import { BufferGeometry, GLBufferAttribute } from 'three';
import { remember } from '../../base/remember.js';
import { OWN_LISTENERS } from '../internals/proxy-material.js';
import { AttributeTable, isInstanced } from './attribute-table.js';
import { Shared } from './shared.js';

/** @import { GeometryWatcher } from './geometry-watcher.js' */

/**
 * A live copy of one of the caller's attributes, for which three.js makes another GPU buffer.
 * Disposing of ours then deletes nothing that the caller's other meshes use.
 * @param {any} original
 * @param {Map<object, any>} aliases
 * @returns {any}
 */
function aliasOf(original, aliases) {
  if (original.isGLBufferAttribute) return original;
  return remember(aliases, original, () => {
    const own = original.isInterleavedBufferAttribute
      ? { data: aliasOf(original.data, aliases) }
      : { updateRanges: [], onUploadCallback() {}, ...OWN_LISTENERS };
    return Object.assign(Object.create(original), own);
  });
}

/**
 * Takes the place of an instanced attribute. three.js chooses a shader by which attributes there
 * are, but need not upload these.
 * @param {{itemSize: number}} attribute
 */
const placeholderFor = ({ itemSize }) =>
  Object.assign(new GLBufferAttribute(/** @type {any} */ (null), 0, itemSize, 4, 0), {
    array: new Float32Array(0),
  });

/** What a renderer gets in place of one of the caller's geometries, which it then never touches. */
export class ProxyGeometry {
  geometry = new BufferGeometry();
  /**
   * The caller's instanced attributes, which a shader reads by the instance's index.
   * @type {AttributeTable | undefined}
   */
  instancedAttributes;
  /** Differs whenever the set of attributes does. */
  layoutRevision = -1;

  /** @param {GeometryWatcher} watcher */
  constructor(watcher) {
    this.watcher = watcher;
  }

  /** Catches up with the watcher. */
  follow() {
    const { geometry, watcher } = this;
    if (watcher.layoutRevision !== this.layoutRevision) {
      const aliases = this.takeAttributes();
      geometry.index = watcher.geometry.index && aliasOf(watcher.geometry.index, aliases);
    }
    geometry.groups = watcher.geometry.groups;
    geometry.drawRange = watcher.geometry.drawRange;
    return this;
  }

  /** @type {(attribute: any, aliases: Map<object, any>) => any} */
  standInFor(attribute, aliases) {
    return aliasOf(attribute, aliases);
  }

  takeAttributes() {
    const { geometry, watcher } = this;
    const { attributes, morphAttributes, morphTargetsRelative } = watcher.geometry;
    geometry.dispose();
    const aliases = new Map();
    Object.assign(geometry, { attributes: {}, morphAttributes, morphTargetsRelative });
    const named = Object.entries(attributes);
    for (const [name, each] of named)
      geometry.setAttribute(
        name,
        isInstanced(each) ? placeholderFor(each) : this.standInFor(each, aliases),
      );
    const instanced = named.filter(([, attribute]) => isInstanced(attribute));
    this.instancedAttributes = instanced.length ? new AttributeTable(instanced) : undefined;
    this.layoutRevision = watcher.layoutRevision;
    return aliases;
  }

  dispose() {
    this.geometry.dispose();
  }
}

/** @type {Shared<GeometryWatcher, ProxyGeometry>} */
export const proxyGeometries = new Shared((watcher) => new ProxyGeometry(watcher));

/**
 * A geometry that shares another's vertex data, but has these attributes.
 * @param {BufferGeometry} geometry
 * @param {[string, any][]} attributes
 */
export function withAttributes(geometry, attributes) {
  const {
    name,
    index,
    groups,
    drawRange,
    morphAttributes,
    morphTargetsRelative,
    boundingBox,
    userData,
  } = geometry;
  return Object.assign(new BufferGeometry(), {
    name,
    index,
    morphAttributes,
    morphTargetsRelative,
    userData,
    attributes: Object.fromEntries(attributes),
    groups: structuredClone(groups),
    drawRange: { ...drawRange },
    boundingBox: boundingBox?.clone() ?? null,
  });
}
