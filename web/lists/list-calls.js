/** Fills in the structs that the C API's calls on an `ib_list` take. */
import { checkStatus, core, exchange, heap, passDoubles, withBlock } from '../core/core.js';
import {
  IB_BY_DISTANCE,
  IB_BY_ERROR,
  IB_BY_SIZE,
  IB_KIND_LEVELS,
  IB_LIST_SETTINGS,
  IB_VIEW,
} from '../generated/boundary.js';
import { ORDERS } from './list-settings.js';
import { addressOf } from './occluders.js';

/** @import { View } from './cull.js' */
/** @import { KindLevels, LevelRules } from './level-rules.js' */
/** @import { CheckedSettings } from './list-settings.js' */

const MEASURES = { lod: IB_BY_DISTANCE, lodSizes: IB_BY_SIZE, errors: IB_BY_ERROR };
const MATRIX_BYTES = 16 * 8;

/**
 * Returns the address of an `ib_list_settings`.
 * @param {CheckedSettings} settings
 * @param {LevelRules} levels
 */
export function passSettings(settings, { count, kinds }) {
  const { f64, u32, u8 } = heap;
  const bySize = !kinds && settings.lodSizes.length > 0;
  const starts = core.ib_transfer_area();
  // Where kinds have their own thresholds these are not used, but must be valid.
  for (let k = 0; k + 1 < count; k++)
    f64[starts / 8 + k] = kinds ? k : (bySize ? settings.lodSizes : settings.lod)[k];
  u32[(exchange + IB_LIST_SETTINGS.level_starts) / 4] = starts;
  u32[(exchange + IB_LIST_SETTINGS.level_count) / 4] = count;
  u8[exchange + IB_LIST_SETTINGS.by_size] = Number(bySize);
  f64[(exchange + IB_LIST_SETTINGS.max_distance) / 8] = settings.maxDistance;
  f64[(exchange + IB_LIST_SETTINGS.min_size) / 8] = settings.minSize;
  f64[(exchange + IB_LIST_SETTINGS.hysteresis) / 8] = settings.hysteresis;
  u32[(exchange + IB_LIST_SETTINGS.order) / 4] = ORDERS[settings.sort];
  u32[(exchange + IB_LIST_SETTINGS.layer_mask) / 4] = settings.layerMask;
  return exchange;
}

/**
 * @param {string} method
 * @param {number} list its address
 * @param {KindLevels[]} [kinds]
 */
export function setKindLevels(method, list, kinds = []) {
  const startCount = kinds.reduce((sum, { starts }) => sum + starts.length, 0);
  withBlock(method, kinds.length * IB_KIND_LEVELS.bytes + 8 * startCount, (block) => {
    const { f64, u32 } = heap;
    let startsAt = block + kinds.length * IB_KIND_LEVELS.bytes;
    kinds.forEach(({ measure, starts, fade }, kind) => {
      const at = block + kind * IB_KIND_LEVELS.bytes;
      u32[(at + IB_KIND_LEVELS.starts) / 4] = startsAt;
      u32[(at + IB_KIND_LEVELS.level_count) / 4] = starts.length + 1;
      u32[(at + IB_KIND_LEVELS.measure) / 4] = MEASURES[measure];
      f64[(at + IB_KIND_LEVELS.fade) / 8] = fade;
      f64.set(starts, startsAt / 8);
      startsAt += 8 * starts.length;
    });
    checkStatus(method, core.ib_list_set_kind_levels(list, block, kinds.length));
  });
}

/**
 * Returns the address of an `ib_view`. What it points at follows it in the exchange.
 * @param {View} view
 */
export function passView({ matrix, lodMatrix, eye, occluders, occluderMatrix, units, unbounded }) {
  const { u32, u8 } = heap;
  const after = IB_VIEW.bytes;
  passDoubles(matrix, IB_VIEW.view_projection);
  passDoubles(eye, IB_VIEW.eye);
  u32[(exchange + IB_VIEW.lod_view) / 4] = lodMatrix === matrix ? 0 : passDoubles(lodMatrix, after);
  u32[(exchange + IB_VIEW.occluders) / 4] = occluders ? addressOf(occluders) : 0;
  u32[(exchange + IB_VIEW.occluder_view) / 4] =
    occluders && occluderMatrix ? passDoubles(occluderMatrix, after + MATRIX_BYTES) : 0;
  u32[(exchange + IB_VIEW.units) / 4] = units ? passDoubles(units, after + 2 * MATRIX_BYTES) : 0;
  u8[exchange + IB_VIEW.unbounded] = Number(unbounded === true);
  return exchange;
}
