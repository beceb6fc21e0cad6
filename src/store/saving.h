/* The format of a serialised buffer, which docs/data.md describes. It is a promise: bytes of any
 * version must open in every later release.
 *
 * The host moves the bytes, so that they are never all in the heap beside the buffer. Everything
 * here that reads takes them for hostile. */
#ifndef IB_SAVING_H
#define IB_SAVING_H

#include "buffer.h"

enum {
  SAVED_MAGIC = 0x42495749, /* "IWIB" */
  SAVED_VERSION = 2,
  SAVED_ROTATION = 1,
  SAVED_LAYERS = 2,
  SAVED_KINDS = 4, /* the one thing that version 2 adds */
  /* Every section is padded with zeros to this, which is also what the checksum reads at a time. */
  SAVED_ALIGNMENT = 16,
};

typedef struct saved_header {
  uint32_t magic, version, length;
  uint32_t checksum; /* of all that follows it */
  uint32_t flags, count, stride, attributes_length, id_count;
  uint32_t zeros[3];
} saved_header;

/* Where each starts, in bytes. */
typedef struct saved_sections {
  uint32_t attributes, records, layers, ids, kinds;
} saved_sections;

typedef enum saved_fault {
  SAVED_FINE,
  SAVED_FOREIGN,
  SAVED_NEWER,
  SAVED_CUT,
  SAVED_OVERLONG,
  SAVED_INCONSISTENT,
  SAVED_OUT_OF_MEMORY,
} saved_fault;

INLINE uint64_t saved_padded(uint64_t bytes) {
  return (bytes + SAVED_ALIGNMENT - 1) / SAVED_ALIGNMENT * SAVED_ALIGNMENT;
}

/* Bytes that end inside the magic number are compared as far as they go. */
INLINE bool saved_is_foreign(uint32_t found, uint32_t magic, double length) {
  return (found ^ magic) & (length < 4 ? (1U << 8 * (uint32_t)length) - 1 : UINT32_MAX);
}

/* Fills in all of a header but its checksum. */
void ib_saved_describe(const ib_buffer *buffer, uint32_t attributes_length, saved_header *header);
/* `header` is the start of `length` bytes, with zeros for any that are missing. */
saved_fault ib_saved_locate(const saved_header *header, double length, saved_sections *sections);

/* Copies out some of the id table, with zeros for the slots that no instance holds. */
void ib_saved_write_ids(const record_store *store, uint32_t first, uint32_t count, id_slot *out);

/* Loading takes three steps, of which the first and the last may be taken a piece at a time. */

/* Whether saved ids are sound. `named` has a bit for each instance, and starts as zeros. */
bool ib_saved_check_ids(const id_slot *saved, uint32_t count, uint32_t instances, uint8_t *named);
/* Gives a store the saved count, the side columns that are flagged and no others, and room for the
 * ids. The caller then writes the records and those columns. False, with nothing changed, when out
 * of memory. */
bool ib_saved_start_loading(record_store *store, uint32_t count, uint32_t flags, uint32_t id_count);
/* Appends checked ids to the store's table. */
void ib_saved_read_ids(record_store *store, const id_slot *saved, uint32_t count);

#endif
