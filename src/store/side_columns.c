#include "side_columns.h"

#include "../base/heap.h"

#include <string.h>

bool ib_columns_use(side_columns *columns, side_column column, uint32_t capacity) {
  if (!columns->of[column]) {
    columns->of[column] = ib_heap_zeroed((uint64_t)capacity * column_bytes[column]);
  }
  return columns->of[column];
}

void ib_columns_stop_using(side_columns *columns, side_column column) {
  ib_heap_free(columns->of[column]);
  columns->of[column] = NULL;
}

bool ib_columns_copy(side_columns *copy, const side_columns *columns, uint32_t count,
                     uint32_t capacity) {
  *copy = (side_columns){0};
  for (int column = 0; column < SIDE_COLUMN_COUNT; column++) {
    if (!columns->of[column]) continue;
    if (!ib_columns_use(copy, (side_column)column, capacity)) {
      ib_columns_release(copy);
      return false;
    }
    memcpy(copy->of[column], columns->of[column], (size_t)count * column_bytes[column]);
  }
  return true;
}

void ib_columns_release(side_columns *columns) {
  for (int column = 0; column < SIDE_COLUMN_COUNT; column++) ib_heap_free(columns->of[column]);
  *columns = (side_columns){0};
}

void ib_columns_zero(side_columns *columns, uint32_t first, uint32_t count) {
  for (int column = 0; column < SIDE_COLUMN_COUNT; column++) {
    if (!columns->of[column]) continue;
    memset(column_value(columns, column, first), 0, (size_t)count * column_bytes[column]);
  }
}

void ib_columns_shift(side_columns *columns, uint32_t to, uint32_t from, uint32_t count) {
  for (int column = 0; column < SIDE_COLUMN_COUNT; column++) {
    if (!columns->of[column]) continue;
    memmove(column_value(columns, column, to), column_value(columns, column, from),
            (size_t)count * column_bytes[column]);
  }
}

/* Unrolling makes each width a constant, and so each copy one instruction. */
void ib_columns_permute(side_columns *columns, const uint32_t *order, uint32_t count,
                        void *scratch) {
  UNROLLED for (int column = 0; column < SIDE_COLUMN_COUNT; column++) {
    uint8_t *values = columns->of[column];
    if (!values) continue;
    const size_t bytes = column_bytes[column];
    const uint8_t *old = memcpy(scratch, values, count * bytes);
    for (uint32_t i = 0; i < count; i++) memcpy(values + i * bytes, old + order[i] * bytes, bytes);
  }
}
