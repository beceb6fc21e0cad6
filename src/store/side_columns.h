/* Values that follow a record about without being part of it. A column costs nothing until it is
 * first used. It is as long as its store's capacity and zero past the count, so appending a record
 * need not touch it. To add one, give it a name and a width here. */
#ifndef IB_SIDE_COLUMNS_H
#define IB_SIDE_COLUMNS_H

#include "../base/linkage.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef enum side_column {
  HIDDEN_LAYERS, /* uint8_t: the layers that the record is not in */
  ID_SLOTS,      /* uint32_t: the record's slot in the id table */
  KINDS,         /* uint16_t: which of several meshes the record places */
  SIDE_COLUMN_COUNT,
} side_column;

static const uint8_t column_bytes[SIDE_COLUMN_COUNT] = {
    [HIDDEN_LAYERS] = 1, [ID_SLOTS] = 4, [KINDS] = 2};

/* Zeroed, it has none in use. */
typedef struct side_columns {
  void *of[SIDE_COLUMN_COUNT];
} side_columns;

INLINE uint8_t *column_value(const side_columns *columns, int column, uint32_t index) {
  return (uint8_t *)columns->of[column] + (size_t)index * column_bytes[column];
}

/* Does nothing if the column is in use already. False when out of memory. */
bool ib_columns_use(side_columns *columns, side_column column, uint32_t capacity);
void ib_columns_stop_using(side_columns *columns, side_column column);
/* Fills `copy` with longer copies of the columns in use. False, with none, when out of memory. */
bool ib_columns_copy(side_columns *copy, const side_columns *columns, uint32_t count,
                     uint32_t capacity);
void ib_columns_release(side_columns *columns);

/* Each of these acts on every column in use. */
void ib_columns_zero(side_columns *columns, uint32_t first, uint32_t count);
/* The two ranges may overlap. */
void ib_columns_shift(side_columns *columns, uint32_t to, uint32_t from, uint32_t count);
/* Leaves zero at `from`, even if it is also `to`. */
INLINE void columns_move_one(side_columns *columns, uint32_t to, uint32_t from) {
  UNROLLED for (int column = 0; column < SIDE_COLUMN_COUNT; column++) {
    if (!columns->of[column]) continue;
    memmove(column_value(columns, column, to), column_value(columns, column, from),
            column_bytes[column]);
    memset(column_value(columns, column, from), 0, column_bytes[column]);
  }
}

/* Value i becomes what was at `order[i]`. `scratch` has four bytes for each. */
void ib_columns_permute(side_columns *columns, const uint32_t *order, uint32_t count,
                        void *scratch);

#endif
