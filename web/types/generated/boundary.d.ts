export const BLOCK_SHIFT: 5;
export const ALL_LAYERS: 255;
export const LAST_KIND: 65535;
export const HIDDEN_LAYERS: 0;
export const KINDS: 2;
export const SCALE: 3;
export const COLOR: 6;
export const ROTATION: 10;
export const MAX_STRIDE: 63;
export const IB_OK: 0;
export namespace VECTOR {
    let bytes: number;
    let items: number;
    let count: number;
}
export namespace IB_OPTIONS {
    let bytes_1: number;
    export { bytes_1 as bytes };
    export let capacity: number;
    export let rotation: number;
    export let extra_floats: number;
}
export namespace RECORD_STORE {
    let bytes_2: number;
    export { bytes_2 as bytes };
    export let version: number;
    export let stamps: number;
    export let moved: number;
    export let placement_version: number;
    export let records: number;
    let count_1: number;
    export { count_1 as count };
    let capacity_1: number;
    export { capacity_1 as capacity };
    export let stride: number;
}
export const TRANSFER_BYTES: 16384;
export const PLACEMENT_ROTATION: 6;
export const PLACEMENT_FLOATS: 10;
export const MATRIX_NOT_FINITE: 1;
export const MATRIX_PROJECTS: 2;
export const MATRIX_SHEARS: 4;
export const MATRIX_TURNS: 8;
export const MATRIX_FAULTS: 16;
export const SAVED_ROTATION: 1;
export const SAVED_LAYERS: 2;
export const SAVED_KINDS: 4;
export const SAVED_FOREIGN: 1;
export const SAVED_NEWER: 2;
export const SAVED_CUT: 3;
export const SAVED_OVERLONG: 4;
export const SAVED_INCONSISTENT: 5;
export const SAVED_OUT_OF_MEMORY: 6;
export namespace SAVED_HEADER {
    let bytes_3: number;
    export { bytes_3 as bytes };
    export let length: number;
    export let checksum: number;
    export let flags: number;
    let count_2: number;
    export { count_2 as count };
    let stride_1: number;
    export { stride_1 as stride };
    export let attributes_length: number;
    export let id_count: number;
}
export namespace SAVED_SECTIONS {
    let bytes_4: number;
    export { bytes_4 as bytes };
    export let attributes: number;
    let records_1: number;
    export { records_1 as records };
    export let layers: number;
    export let ids: number;
    export let kinds: number;
}
export namespace ID_SLOT {
    let bytes_5: number;
    export { bytes_5 as bytes };
    export let index: number;
}
export const BUFFER_ORDER: 0;
export const ANY_ORDER: 1;
export const FRONT_TO_BACK: 2;
export const BACK_TO_FRONT: 3;
export const MOST_LEVELS: 1024;
export const PICK_MISSED: -1;
export namespace MESH_BOUNDS {
    let bytes_6: number;
    export { bytes_6 as bytes };
    export let box: number;
    export let by_kind: number;
    export let kind_count: number;
}
export namespace MESH_SHAPE {
    let bytes_7: number;
    export { bytes_7 as bytes };
    let box_1: number;
    export { box_1 as box };
}
export namespace MESH_SET {
    let bytes_8: number;
    export { bytes_8 as bytes };
    let by_kind_1: number;
    export { by_kind_1 as by_kind };
}
export const EVERY_INSTANCE: 256;
export namespace MEASURED_BOUNDS {
    let bytes_9: number;
    export { bytes_9 as bytes };
    let box_2: number;
    export { box_2 as box };
}
export namespace LIST_SETTINGS {
    let bytes_10: number;
    export { bytes_10 as bytes };
    export let max_distance: number;
    export let min_size: number;
    export let hysteresis: number;
    export let layer_mask: number;
    export let order: number;
    export let by_size: number;
    export let mixes_kinds: number;
    export let is_limited: number;
    export let limit: number;
}
export namespace DRAW_LIST {
    let bytes_11: number;
    export { bytes_11 as bytes };
    export let fades: number;
    export let kind_levels: number;
}
export const BY_DISTANCE: 0;
export const BY_SIZE: 1;
export const BY_ERROR: 2;
export const ROW_MEASURE: 0;
export const ROW_FADE: 1;
export const ROW_COUNT: 2;
export const ROW_STARTS: 3;
export const FADE_STEPS: 256;
export const MOST_IN_RANGE: 4096;
export const RANGE_WORDS: 4;
export namespace MODEL_PART {
    let bytes_12: number;
    export { bytes_12 as bytes };
    export let next: number;
    export let level: number;
    export let batch: number;
    export let tag: number;
}
export namespace PART_LIST {
    let bytes_13: number;
    export { bytes_13 as bytes };
    export let first_parts: number;
    export let parts: number;
    let kind_count_1: number;
    export { kind_count_1 as kind_count };
    export let batch_count: number;
}
export namespace PICK_QUERY {
    let bytes_14: number;
    export { bytes_14 as bytes };
    export let ray: number;
    export let meshes: number;
    export let distance: number;
}
export namespace INSTANCE_HIT {
    let bytes_15: number;
    export { bytes_15 as bytes };
    let distance_1: number;
    export { distance_1 as distance };
    let index_1: number;
    export { index_1 as index };
}
export namespace REGION_QUERY {
    let bytes_16: number;
    export { bytes_16 as bytes };
    let box_3: number;
    export { box_3 as box };
    export let radius: number;
    let meshes_1: number;
    export { meshes_1 as meshes };
    export let as_boxes: number;
}
export namespace FRUSTUM_QUERY {
    let bytes_17: number;
    export { bytes_17 as bytes };
    export let view_projection: number;
    let meshes_2: number;
    export { meshes_2 as meshes };
    let as_boxes_1: number;
    export { as_boxes_1 as as_boxes };
}
export namespace NEAREST_QUERY {
    let bytes_18: number;
    export { bytes_18 as bytes };
    export let point: number;
    let max_distance_1: number;
    export { max_distance_1 as max_distance };
}
export namespace CAMERA {
    let bytes_19: number;
    export { bytes_19 as bytes };
    let view_projection_1: number;
    export { view_projection_1 as view_projection };
    export let eye: number;
    export let units: number;
    export let size_scale: number;
    export let allowed_error: number;
    export let unbounded: number;
    export let occluders: number;
}
export const LARGEST_IMAGE_SIDE: 2048;
export namespace OCCLUDER_MESH {
    let bytes_20: number;
    export { bytes_20 as bytes };
    export let positions: number;
    export let indices: number;
    let box_4: number;
    export { box_4 as box };
}
export namespace LEVEL_RANGE {
    let bytes_21: number;
    export { bytes_21 as bytes };
    export let first: number;
    let count_3: number;
    export { count_3 as count };
    let version_1: number;
    export { version_1 as version };
}
export const CELL_LIMIT: 8388608;
export const NO_GROUP: -1;
export const WITH_MATRIX: 1;
export const WITH_COLOR: 2;
export const WITH_CELL: 4;
export const PLAN_READY: 1;
export namespace GRID_FRAME {
    let bytes_22: number;
    export { bytes_22 as bytes };
    export let origin: number;
    export let cell_size: number;
}
export namespace SAVED_GRID_HEADER {
    let bytes_23: number;
    export { bytes_23 as bytes };
    let length_1: number;
    export { length_1 as length };
    export let chunk_count: number;
    export let frame: number;
}
export const LOADING_PIECE_BYTES: 65536;
export namespace GRID_LOADER {
    let bytes_24: number;
    export { bytes_24 as bytes };
    export let at: number;
    export let needed_bytes: number;
}
export namespace CHUNK_KEY {
    let bytes_25: number;
    export { bytes_25 as bytes };
    let next_1: number;
    export { next_1 as next };
}
export namespace GRID_HIT {
    let bytes_26: number;
    export { bytes_26 as bytes };
    let at_1: number;
    export { at_1 as at };
    export let normal: number;
    export let value: number;
    let distance_2: number;
    export { distance_2 as distance };
}
export namespace GRID_VIEW {
    let bytes_27: number;
    export { bytes_27 as bytes };
    let view_projection_2: number;
    export { view_projection_2 as view_projection };
    export let margin: number;
    export let volume: number;
    export let occluders_version: number;
    let occluders_1: number;
    export { occluders_1 as occluders };
}
export namespace BOX_SWEEP {
    let bytes_28: number;
    export { bytes_28 as bytes };
    let box_5: number;
    export { box_5 as box };
    export let delta: number;
}
export namespace ROW_CHANGE {
    let bytes_29: number;
    export { bytes_29 as bytes };
    export let start: number;
    export let added: number;
    export let values: number;
}
export type Core = {
    ib_new: (options: number, out: number) => number;
    ib_free: (buffer: number) => void;
    ib_add_instance: (buffer: number, instance: number, index: number) => number;
    ib_set_transform: (buffer: number, index: number, x: number, y: number, z: number) => number;
    ib_set_scale: (buffer: number, index: number, sx: number, sy: number, sz: number) => number;
    ib_set_color: (buffer: number, index: number, r: number, g: number, b: number, a: number) => number;
    ib_remove: (buffer: number, index: number) => number;
    ib_swap_remove: (buffer: number, index: number) => number;
    ib_pack: (buffer: number, float_count: number) => number;
    ib_sort_spatially: (buffer: number) => number;
    ib_resize: (buffer: number, count: number) => number;
    ib_grid_free: (grid: number) => void;
    ib_grid_clear: (grid: number) => void;
    ib_set_layers: (buffer: number, index: number, mask: number) => number;
    ib_get_layers: (buffer: number, index: number, mask: number) => number;
    ib_set_kind: (buffer: number, index: number, kind: number) => number;
    ib_get_kind: (buffer: number, index: number, kind: number) => number;
    ib_checksum_start: (sum: number) => void;
    ib_checksum_add: (sum: number, words: number, bytes: number) => void;
    ib_checksum_finish: (sum: number) => number;
    ib_heap_fail_after: (successes: number, failures: number) => number;
    ib_heap_used: () => number;
    ib_heap_free: (block: number) => void;
    ib_palette_forget: (palette: number) => void;
    ib_palette_new: (any_opaque: boolean) => number;
    ib_palette_free: (palette: number) => void;
    ib_palette_unknown_count: (palette: number) => number;
    ib_palette_unknown: () => number;
    ib_palette_set_color: (palette: number, value: number, r: number, g: number, b: number, a: number) => number;
    ib_palette_define: (palette: number, value: number, group: number, opaque: boolean) => void;
    ib_palette_list_unknown: (palette: number, grid: number, since: number) => void;
    ib_take_grid_work: () => number;
    ib_cell_grid_new: (frame: number) => number;
    ib_cell_grid_count: (grid: number) => number;
    ib_cell_grid_version: (grid: number, for_listing: boolean) => number;
    ib_cell_grid_rough_bounds: (grid: number) => number;
    ib_cell_grid_get: (grid: number, x: number, y: number, z: number) => number;
    ib_cell_grid_read: (grid: number, box: number, cells: number) => void;
    ib_cell_grid_write: (grid: number, box: number, cells: number, value: number, skip_empty: boolean) => number;
    ib_cell_grid_set: (grid: number, x: number, y: number, z: number, value: number) => number;
    ib_grid_loader_piece: () => number;
    ib_grid_loader_start: (loader: number, grid: number, length: number, chunk_count: number, max_bytes: number) => void;
    ib_grid_loader_read: (loader: number, piece: number, count: number) => number;
    ib_cell_grid_raycast: (grid: number, ray: number, max_distance: number, hit: number) => number;
    ib_saved_grid_describe: (grid: number, chunk_bytes: number, header: number) => void;
    ib_saved_grid_check: (header: number, length: number) => number;
    ib_saved_grid_order: (grid: number) => number;
    ib_saved_grid_encode: (chunk: number, out: number) => number;
    ib_cell_grid_bounds: (grid: number) => number;
    ib_cell_grid_list_chunks: (grid: number, since: number, out: number) => number;
    ib_cell_grid_sweep: (grid: number, sweep: number, passable: number, passable_count: number, hit: number) => number;
    ib_cell_grid_values_in_way: (grid: number, sweep: number, passable: number, passable_count: number, reach: number, out: number) => number;
    ib_grouping_new: (format: number) => number;
    ib_grouping_free: (self: number) => void;
    ib_grouping_group: (self: number, group: number) => number;
    ib_grouping_regroupings: (self: number) => number;
    ib_grouping_next_filled: (self: number, after: number) => number;
    ib_grouping_reserve: (self: number) => number;
    ib_grouping_commit: (self: number, palette: number, matrices: number) => void;
    ib_grouping_abandon: (self: number) => void;
    ib_grouping_begin: (self: number, grid: number, view: number, palette_is_new: boolean) => number;
    ib_grouping_plan: (self: number, grid: number, palette: number) => number;
    ib_grouping_changes: (self: number) => number;
    ib_grouping_invalidate: (self: number, box: number) => void;
    ib_copy_strided: (to: number, to_stride: number, from: number, from_stride: number, size: number, count: number) => void;
    ib_write_placements: (store: number, first: number, count: number, placements: number, rotated: boolean) => void;
    ib_exchange: () => number;
    ib_transfer_area: () => number;
    ib_exchange_block: (bytes: number) => number;
    ib_image_new: (width: number, height: number) => number;
    ib_image_begin: (image: number, view_projection: number) => void;
    ib_image_finish: (image: number) => void;
    ib_image_pixels: (image: number) => number;
    ib_occluder_new: (vertex_count: number, index_count: number) => number;
    ib_occluder_draw: (image: number, mesh: number, placement: number) => void;
    ib_occluder_draw_instances: (image: number, mesh: number, buffer: number, buffer_to_world: number) => number;
    ib_buffer_bounds: (buffer: number, meshes: number, layer_mask: number, limit: number, bounds: number) => number;
    ib_matrices_decompose: (placements: number, matrices: number, count: number, rotated: boolean) => number;
    ib_matrices_compose: (matrices: number, records: number, count: number, stride: number, rotated: boolean) => void;
    ib_meshes_complete: (table: number, kinds: number) => void;
    ib_find_nearest: (buffer: number, query: number, count: number, layer_mask: number, out: number) => number;
    ib_pick: (buffer: number, query: number, layer_mask: number) => number;
    ib_pick_all: (buffer: number, query: number, layer_mask: number, out: number) => number;
    ib_records_find_mirrored: (records: number, count: number, stride: number, matrices: boolean) => number;
    ib_find_in_region: (buffer: number, query: number, layer_mask: number, out: number) => number;
    ib_buffer_id_at: (buffer: number, index: number) => number;
    ib_buffer_index_of: (buffer: number, id: number) => number;
    ib_changes_mark: (changes: number, first: number, count: number, moved: boolean) => void;
    ib_changes_seek: (changes: number, version: number, first: number, end: number, changed: boolean) => number;
    ib_array_new: (stride: number, capacity: number) => number;
    ib_array_free: (array: number) => void;
    ib_array_alloc_element: (array: number) => number;
    ib_array_free_element: (array: number, slot: number) => void;
    ib_array_offset: (array: number, slot: number) => number;
    ib_array_used: (array: number) => number;
    ib_array_pack: (array: number) => void;
    ib_array_sort: (array: number, offset: number, ascending: boolean) => number;
    ib_seed_ids: (seed: number) => void;
    ib_store_overwrite: (store: number, first: number, count: number, offset: number, size: number, from: number, from_stride: number, moves: boolean) => void;
    ib_side_use: (store: number, column: number) => number;
    ib_side_write: (store: number, column: number, first: number, count: number, values: number) => void;
    ib_side_drop: (store: number, column: number) => void;
    ib_side_read: (store: number, column: number, first: number, count: number, values: number) => void;
    ib_saved_describe: (buffer: number, attributes_length: number, header: number) => void;
    ib_saved_locate: (header: number, length: number, sections: number) => number;
    ib_saved_write_ids: (store: number, first: number, count: number, out: number) => void;
    ib_saved_check_ids: (saved: number, count: number, instances: number, named: number) => number;
    ib_saved_start_loading: (store: number, count: number, flags: number, id_count: number) => number;
    ib_saved_read_ids: (store: number, saved: number, count: number) => void;
    ib_store_splice: (store: number, kept: number, added: number) => number;
    ib_store_start_over: (store: number, count: number) => number;
    ib_store_remove_range: (store: number, first: number, count: number) => void;
    ib_store_remove_many: (store: number, indices: number, count: number) => number;
    ib_camera_set_sizes: (view: number, lod_view: number) => void;
    ib_draw_list_new: (stride: number, level_count: number) => number;
    ib_draw_list_free: (list: number) => void;
    ib_draw_list_level_starts: (list: number) => number;
    ib_draw_list_configure: (list: number, settings: number) => void;
    ib_draw_list_resize_kind_levels: (list: number, rows: number) => number;
    ib_draw_list_set_meshes: (list: number, meshes: number) => void;
    ib_draw_list_group_kinds: (list: number, kinds: number) => number;
    ib_draw_list_output: (list: number) => number;
    ib_draw_list_indices: (list: number) => number;
    ib_draw_list_level: (list: number, level: number) => number;
    ib_draw_list_kind: (list: number, level: number, kind: number) => number;
    ib_draw_list_repack: (list: number, buffer: number) => void;
    ib_draw_list_update: (list: number, buffer: number, view: number) => number;
    ib_find_in_frustum: (buffer: number, query: number, polygon: number, corners: number, layer_mask: number, out: number) => number;
    ib_range_table_new: () => number;
    ib_range_table_free: (table: number) => void;
    ib_range_table_build: (table: number, list: number, buffer: number, parts: number) => number;
    ib_range_table_end: (table: number, span: number) => number;
};
