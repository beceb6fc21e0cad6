import { Box3, BufferGeometry, GLBufferAttribute, Sphere } from 'three';
import { remember } from '../instances/for-adapters.js';
import { AttributeTable, isInstanced } from './attribute-table.js';
import { Shared } from './shared.js';

const NO_BOX = new Box3();

/**
 * A live copy of one of the caller's attributes, for which three.js makes another GL buffer.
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
      : { updateRanges: [], onUploadCallback() {}, _listeners: undefined };
    return Object.assign(Object.create(original), own);
  });
}

/** Follows one of the caller's geometries, on which three.js then never writes or listens. */
export class DrawGeometry {
  geometry = new BufferGeometry();
  /** Around the vertices with their morph targets, and the caller's `boundingBox` if there is one. */
  box = new Box3();
  /**
   * Its instanced attributes.
   * @type {AttributeTable | undefined}
   */
  table;
  /** Rises when the box or the set of attributes changes. */
  revision = 0;

  /** @type {unknown[]} */
  #seen = [];
  #positionVersion = -1;
  #vertexBox = new Box3();
  #givenBox = new Box3();
  #sphere = new Sphere();

  /** @param {BufferGeometry} original */
  constructor(original) {
    this.original = original;
    this.follow();
  }

  /** Takes over what the caller has changed. It runs for every pass, and so makes no garbage. */
  follow() {
    const { geometry, original } = this;
    if (this.#attributesChanged()) this.#takeAttributes();
    geometry.groups = original.groups;
    geometry.drawRange = original.drawRange;
    geometry.boundingSphere = this.#sphere;

    /** @type {any} */
    const position = original.attributes.position;
    const version = position ? (position.data ?? position).version : 0;
    const given = original.boundingBox ?? NO_BOX;
    if (version === this.#positionVersion && given.equals(this.#givenBox)) return;
    if (version !== this.#positionVersion && position?.array) {
      geometry.computeBoundingBox();
      this.#vertexBox.copy(geometry.boundingBox ?? NO_BOX);
    }
    this.#positionVersion = version;
    this.#givenBox.copy(given);
    geometry.boundingBox = this.box.copy(this.#vertexBox).union(given).clone();
    this.box.getBoundingSphere(this.#sphere);
    this.revision++;
  }

  #attributesChanged() {
    const { index, attributes, morphAttributes } = this.original;
    const seen = this.#seen;
    let at = 2;
    for (const name in attributes) if (seen[at++] !== attributes[name]) return true;
    return at !== seen.length || seen[0] !== index || seen[1] !== morphAttributes.position;
  }

  #takeAttributes() {
    const { geometry } = this;
    const { index, attributes, morphAttributes, morphTargetsRelative } = this.original;
    geometry.dispose();
    const aliases = new Map();
    Object.assign(geometry, { attributes: {}, morphAttributes, morphTargetsRelative });
    geometry.index = index && aliasOf(index, aliases);
    const named = Object.entries(attributes);
    for (const [name, attribute] of named) {
      // three.js chooses a shader by which attributes there are, but need not upload these.
      const unused =
        isInstanced(attribute) &&
        Object.assign(
          new GLBufferAttribute(/** @type {any} */ (null), 0, attribute.itemSize, 4, 0),
          { array: new Float32Array(0) },
        );
      geometry.setAttribute(name, unused || aliasOf(attribute, aliases));
    }
    const instanced = named.filter(([, attribute]) => isInstanced(attribute));
    this.table = instanced.length ? new AttributeTable(instanced) : undefined;
    this.#seen = [index, morphAttributes.position, ...Object.values(attributes)];
    this.#positionVersion = -1;
    this.#vertexBox.makeEmpty();
  }

  dispose() {
    this.geometry.dispose();
  }
}

/** @type {Shared<BufferGeometry, DrawGeometry>} */
export const drawGeometries = new Shared((original) => new DrawGeometry(original));
