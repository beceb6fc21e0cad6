/** Keeps an attribute's array and a column of a buffer in step, for code written for an InstancedMesh. */
import { readInstanced } from '../drawing/attribute-table.js';
import { versionOf } from '../drawing/geometry-notes.js';

/** @import { InstanceBuffer } from '../../index.js' */

/** @typedef {Float32Array | Uint32Array} Values */

/**
 * @typedef {object} ColumnAccess
 * @property {number} size
 * @property {Float32ArrayConstructor | Uint32ArrayConstructor} Type
 * @property {() => number} version differs whenever the column may have changed
 * @property {(first: number, count: number) => ArrayLike<number>} read
 * @property {(index: number, values: Values, at: number) => unknown} write returns `REFUSED` if the buffer
 *   got something else in the values' place
 * @property {(values: any, known: any) => (first: number, end: number) => number} [translator] for
 *   matrices, as a DirectWriter's
 * @property {ArrayLike<number>} blank the values of an instance that was never set
 */

/** @typedef {{start: number, count: number}} UpdateRange of an array */

export const REFUSED = Symbol('refused');

/** @type {UpdateRange[]} */
const WHOLE = [{ start: 0, count: Infinity }];
/** With more than this, one pass over the whole array is as quick. */
const MOST_RANGES = 1024;
/** So many updates of the whole array in a row are each written back at once. */
const PROMPT_UPDATES = 16;

/** @type {(one: number, other: number) => boolean} */
const isSame = (one, other) => one === other || (one !== one && other !== other);

export class AttributeLink {
  /** @type {any} the caller's attribute, if the array is not the link's own */
  assigned;
  /** Whether the caller has the array. Until then it holds only spare instances, and is not kept in step. */
  isShared = false;
  /** @type {Values | undefined} nothing until someone needs it */
  #values;
  /** @type {Values} what the buffer had, which tells the caller's writes apart */
  #known = new Float32Array(0);
  #instances;
  #column;
  #bufferVersion = 0;
  #columnVersion = -1;
  #assignedVersion = -1;
  /**
   * Where the caller may write until the next frame. three.js reads an attribute only as it draws, so writes may
   * come after `needsUpdate`; and it reads all of it the first time.
   * @type {UpdateRange[] | undefined}
   */
  #pending = WHOLE;
  /** Whether anything has been flagged since what is pending was last written back. */
  #isFlagged = true;
  /** Counts the updates of the whole array since then. */
  #wholeUpdates = 0;
  /** Whether an instance has been set by a call since the last update, which would account for the next. */
  #wasSet = false;
  /** Whether the buffer lacks an update that nothing accounts for. */
  isDeferred = false;
  /** @type {Map<number, ArrayLike<number>>} by index, what the buffer has in place of values that it refused */
  #refused = new Map();

  /**
   * @param {InstanceBuffer} instances
   * @param {ColumnAccess} column
   */
  constructor(instances, column) {
    this.#instances = instances;
    this.#column = column;
  }

  /** Whether the array has all of the buffer's changes. */
  get isCurrent() {
    return this.#columnVersion === this.#column.version();
  }

  /** To call after a change to the buffer that the array, being current before, already has. */
  stayCurrent() {
    this.#columnVersion = this.#column.version();
    this.#bufferVersion = this.#instances.version;
  }

  /**
   * The array, with the buffer's changes wherever the caller has not written to it.
   * @param {number} length how many instances it has room for, if it is the link's own
   */
  array(length) {
    const { size } = this.#column;
    const values = this.reserve(length);
    this.#isFlagged ||= !this.isShared;
    this.isShared = true;
    if (this.isCurrent) return values;
    const known = this.#known;
    const changes = this.#instances.changesSince(this.#bufferVersion);
    for (let i = 0; i < changes.length; i += 2) {
      const fresh = this.#withRefusedKept(
        changes[i],
        this.#column.read(changes[i], changes[i + 1]),
      );
      for (let k = 0, at = changes[i] * size; k < fresh.length && at < known.length; k++, at++) {
        if (Object.is(values[at], known[at])) values[at] = fresh[k];
        known[at] = fresh[k];
      }
    }
    this.stayCurrent();
    return values;
  }

  /**
   * The array keeps values that the buffer refused, so that the caller can mend them, until the buffer changes there.
   * @type {(first: number, fresh: ArrayLike<number>) => ArrayLike<number>}
   */
  #withRefusedKept(first, fresh) {
    if (!this.#refused.size) return fresh;
    const [{ size }, kept] = [this.#column, Float64Array.from(fresh)];
    for (const [index, instead] of this.#refused) {
      const at = (index - first) * size;
      if (at < 0 || at >= kept.length) continue;
      if (kept.subarray(at, at + size).some((value, k) => value !== instead[k]))
        this.#refused.delete(index);
      else kept.set(this.#known.subarray(index * size, (index + 1) * size), at);
    }
    return kept;
  }

  /**
   * The array as it stands, which may lack the buffer's changes.
   * @param {number} length how many instances it has room for, if it is the link's own
   */
  reserve(length) {
    if (!this.assigned && this.#values?.length !== length * this.#column.size) this.#resize(length);
    return /** @type {Values} */ (this.#values);
  }

  /** @param {number} length */
  #resize(length) {
    const { size, Type, blank } = this.#column;
    [this.#values, this.#known] = [this.#values ?? [], this.#known].map((old) => {
      const resized = new Type(length * size);
      for (let at = old.length; at < resized.length; at += size) resized.set(blank, at);
      resized.set(old.slice(0, length * size));
      return resized;
    });
  }

  /**
   * Uses this array from now on, as if the caller had written all of it.
   * @param {Values} values
   */
  adopt(values) {
    this.#values = values;
  }

  /**
   * Follows one of the caller's attributes from now on, or with none, an array of its own again.
   * @param {any} attribute
   * @param {boolean} written whether the buffer has its values already
   */
  assign(attribute, written) {
    this.assigned = attribute;
    this.isShared = Boolean(attribute);
    this.#values = attribute && this.#valuesOfAssigned();
    this.#known = this.#values?.slice() ?? new Float32Array(0);
    this.#assignedVersion = versionOf(attribute);
    this.#expect([]);
    this.#refused.clear();
    this.#bufferVersion = 0;
    this.#columnVersion = -1;
    if (attribute && !written) this.writeRange(0, Infinity);
    if (attribute) this.stayCurrent();
  }

  /** Its own array if that will do, and otherwise a converted copy. */
  #valuesOfAssigned() {
    const { size, Type } = this.#column;
    const { array, itemSize, data, count, meshPerAttribute = 1 } = this.assigned;
    if (array instanceof Type && itemSize === size && !data && meshPerAttribute === 1) return array;
    const length = count * (data?.meshPerAttribute ?? meshPerAttribute);
    return readInstanced(this.assigned, length, new Type(length * size), 0, size);
  }

  /**
   * Notes values that the buffer has just been given, or that lie beyond its count.
   * @param {number} index
   * @param {ArrayLike<number>} given
   */
  note(index, given) {
    const { size } = this.#column;
    const [values, known, assigned] = [this.#values, this.#known, this.assigned];
    if (!values || index * size >= values.length) return;
    this.#wasSet = true;
    for (let k = 0, at = index * size; k < size; k++, at++) known[at] = values[at] = given[k];
    for (let k = 0; assigned && assigned.array !== values && k < size; k++)
      assigned.setComponent(index, k, given[k]);
  }

  /** @param {UpdateRange[]} ranges with none, all of the array */
  #expect(ranges) {
    this.#isFlagged = true;
    const pending = (this.#pending ??= []);
    if (!ranges.length || pending === WHOLE || pending.length + ranges.length > MOST_RANGES)
      this.#pending = WHOLE;
    else pending.push(...ranges);
  }

  /**
   * Takes a `needsUpdate`. Code that sets it after each instance would have the whole array read as often, so
   * only the first such updates are written back at once.
   * @param {UpdateRange[]} ranges with none, all of the array
   */
  update(ranges) {
    this.#expect(ranges);
    if (!this.isShared) return;
    if (ranges.length) return this.#writeChanges(ranges);
    const wasSet = this.#wasSet;
    this.#wasSet = false;
    if (this.#wholeUpdates++ < (wasSet ? 1 : PROMPT_UPDATES)) this.#writeChanges(WHOLE);
    else this.isDeferred ||= !wasSet;
  }

  /**
   * Writes back all that is pending.
   * @param {boolean} isFrame
   * @param {UpdateRange[]} [lateRanges] those of the link's own attribute, which it takes if an update is pending
   */
  follow(isFrame, lateRanges) {
    const { assigned } = this;
    const updates = assigned ? versionOf(assigned) - this.#assignedVersion : 0;
    if (updates) {
      this.#assignedVersion += updates;
      // Another mesh that shares the attribute may have cleared the ranges of earlier updates.
      this.#expect(updates === 1 && assigned.array === this.#values ? assigned.updateRanges : []);
      (assigned.data ?? assigned).clearUpdateRanges();
    }
    if (!this.#pending || !(isFrame || this.#isFlagged)) return;
    if (lateRanges?.length) this.#expect(lateRanges.splice(0));
    if (assigned) this.#values = this.#valuesOfAssigned();
    if (assigned && this.#values?.length !== this.#known.length) this.assign(assigned, false);
    this.isDeferred = false;
    if (this.isShared) this.#writeChanges(this.#pending);
    this.#isFlagged = false;
    this.#wholeUpdates = 0;
    if (isFrame) this.#pending = undefined;
  }

  /** @param {UpdateRange[]} ranges */
  #writeChanges(ranges) {
    const { size } = this.#column;
    const current = this.isCurrent;
    for (const { start, count } of ranges) {
      const end = Math.ceil((start + count) / size);
      this.#write(Math.max(0, Math.floor(start / size)), end, current ? 'moves' : 'changes');
    }
    if (current) this.stayCurrent();
  }

  /**
   * Writes back some instances, changed or not.
   * @param {number} first
   * @param {number} end
   */
  writeRange(first, end) {
    this.#write(first, end, 'all');
  }

  /**
   * @param {number} first
   * @param {number} end
   * @param {'all' | 'changes' | 'moves'} what `moves` are changes, of which those that only translate
   *   need no more than that written
   */
  #write(first, end, what) {
    const [values, known] = [this.#values, this.#known];
    if (!values) return;
    const { size, write, translator } = this.#column;
    const stop = Math.min(end, values.length / size, this.#instances.count);
    const translate =
      what === 'moves' &&
      !this.#refused.size &&
      values.byteOffset % 8 === 0 &&
      translator?.(values, known);
    for (let index = first; index < stop; index++) {
      if (translate && (index = translate(index, stop)) === stop) return;
      const at = index * size;
      let k = 0;
      if (what !== 'all') while (k < size && isSame(values[at + k], known[at + k])) k++;
      if (k === size) continue;
      if (write(index, values, at) === REFUSED)
        this.#refused.set(index, this.#column.read(index, 1));
      else if (this.#refused.size) this.#refused.delete(index);
      for (; k < size; k++) known[at + k] = values[at + k];
    }
  }
}
