import { Lifetime } from '../base/lifetime.js';
import { checkStatus, construct, core, exchange, heap, wordAt } from '../core/core.js';
import { INDEX_LAYOUT } from '../core/layout.js';
import { storeOf, StoreSource } from '../core/source.js';
import { storeFrom } from '../core/store.js';
import { IB_RANGE } from '../generated/boundary.js';
import { withMeshes } from '../instances/mesh-bounds.js';
import { Cull } from './cull.js';
import { passSettings, passView, setKindLevels } from './list-calls.js';
import { RangeTable } from './range-table.js';

/** @import { InstanceBuffer } from '../instances/instance-buffer.js' */
/** @import { Meshes } from '../instances/mesh-bounds.js' */
/** @import { View } from './cull.js' */
/** @import { LevelRules } from './level-rules.js' */
/** @import { CheckedSettings } from './list-settings.js' */
/** @import { PartList } from './part-list.js' */

/**
 * @typedef {object} ListRules
 * @property {CheckedSettings} settings
 * @property {LevelRules} levels
 * @property {Meshes} meshes
 * @property {number} [limit] instances from this index on are passed over
 * @property {boolean} [byFrustumOnly] whether no setting depends on where instances or the eye are
 * @property {PartList} [parts] a model's, for which each cull also makes a range table
 * @property {Uint32Array} [blended] the batches of those parts that go from far to near
 */

const NO_LIMIT = 2 ** 32 - 1;

/**
 * A cull of a buffer, by the core's `ib_list`.
 * @extends {Cull<ListRules>}
 */
export class ListCull extends Cull {
  #buffer;
  /** @type {{meshes: Meshes, kinds?: LevelRules['kinds'], rules?: ListRules}} what the core has */
  #passed;
  /** Whether the list has every instance, wherever it is. Moving them then changes nothing. */
  isComplete = false;
  /** @type {RangeTable | undefined} a model's, once it has been culled */
  ranges;

  /**
   * @param {string} method
   * @param {InstanceBuffer} instances
   * @param {ListRules} rules Later rules must have as many levels.
   * @param {boolean} [copiesRecords] whether its output is the instances' records, or their indices
   */
  constructor(method, instances, { settings, levels, meshes }, copiesRecords = false) {
    super();
    const buffer = (this.#buffer = storeOf(instances));
    this.#passed = { meshes };
    this.levelCount = levels.count;
    this.address = construct(method, (out) =>
      withMeshes(method, meshes, (boxes) =>
        core.ib_list_new(
          buffer.open(method),
          boxes,
          passSettings(settings, levels),
          copiesRecords,
          out,
        ),
      ),
    );
    this.lifetime = new Lifetime('DrawList', core.ib_list_free, this.address).ownedBy(this);
    const layout = copiesRecords ? buffer.layout : INDEX_LAYOUT;
    /** What was kept: the fading instances, and then level after level. */
    this.output = new StoreSource(
      'DrawList',
      storeFrom(core.ib_list_records, this.address, this.lifetime, layout),
    );
    /** An `ib_fade` for each fading instance. */
    this.fades = new StoreSource(
      'DrawList',
      storeFrom(core.ib_list_fade_records, this.address, this.lifetime, INDEX_LAYOUT),
    );
  }

  contentVersion() {
    return this.isComplete ? this.#buffer.membershipVersion : this.#buffer.placementVersion;
  }

  /**
   * @param {string} method
   * @param {View} view
   * @param {ListRules} rules
   */
  select(method, view, rules) {
    const { limit = NO_LIMIT, parts, blended } = rules;
    const list = this.address;
    this.#buffer.open(method);
    if (rules !== this.#passed.rules) this.#passRules(method, rules);
    if (view.pixelError)
      checkStatus(method, core.ib_list_set_pixel_error(list, ...view.pixelError));
    checkStatus(method, core.ib_list_update(list, passView(view)));
    if (parts)
      (this.ranges ??= new RangeTable(method, parts, this.lifetime)).update(method, list, blended);

    const keepsAll = Boolean(view.unbounded && rules.byFrustumOnly);
    this.isComplete = keepsAll && this.output.count === Math.min(this.#buffer.count, limit);
    return this.contentVersion();
  }

  /** @type {(method: string, rules: ListRules) => void} */
  #passRules(method, rules) {
    const { settings, levels, meshes, limit = NO_LIMIT } = rules;
    const [list, passed] = [this.address, this.#passed];
    passed.rules = undefined;
    if (meshes !== passed.meshes)
      checkStatus(
        method,
        withMeshes(method, meshes, (boxes) => core.ib_list_set_meshes(list, boxes)),
      );
    passed.meshes = meshes;
    if (levels.kinds !== passed.kinds) setKindLevels(method, list, levels.kinds);
    passed.kinds = levels.kinds;
    checkStatus(method, core.ib_list_configure(list, passSettings(settings, levels)));
    core.ib_list_set_limit(list, Math.min(limit, NO_LIMIT));
    passed.rules = rules;
  }

  /**
   * Where the instances of a level are in `output`.
   * @param {number} level
   * @param {number} [kind] only those of one kind
   * @param {boolean} [fading] only those that are fading, of all kinds; they are in no other range
   */
  rangeOf(level, kind, fading = false) {
    heap.u32[(exchange + IB_RANGE.first) / 4] = heap.u32[(exchange + IB_RANGE.count) / 4] = 0;
    if (fading) core.ib_list_fading(this.address, level, exchange);
    else if (kind === undefined) core.ib_list_level(this.address, level, exchange);
    else core.ib_list_kind(this.address, level, kind, exchange);
    return { first: wordAt(exchange + IB_RANGE.first), count: wordAt(exchange + IB_RANGE.count) };
  }

  /** A view of the buffer index of each instance in `output`. */
  indices() {
    const start = core.ib_list_indices(this.address, exchange) / 4;
    return heap.u32.subarray(start, start + wordAt(exchange));
  }

  dispose() {
    this.lifetime.end();
  }
}
