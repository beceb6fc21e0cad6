/* The format of a serialised buffer, which docs/formats.md describes. It is a promise: bytes of any
 * version must open in every later release. Bytes that are read may be hostile. */
#ifndef IB_SAVING_H
#define IB_SAVING_H

#include "buffer.h"
#include "saved_bytes.h"

enum {
  SAVED_MAGIC = 0x42495749, /* "IWIB" */
  SAVED_VERSION = 3,
  SAVED_ROTATION = 1,
  SAVED_LAYERS = 2,
  SAVED_KINDS = 4, /* the one thing that version 2 adds */
  SAVED_CLOCK = 8, /* version 3 adds this, the spilled playback and scatters' marks */
};

typedef struct saved_header {
  saved_start start;
  uint32_t flags, count, stride, attributes_length, id_count;
  uint32_t spilled_count;
  double clock;
} saved_header;

/* Where each section starts, in bytes. The attributes come first, after the header. */
typedef struct saved_sections {
  uint64_t records, layers, ids, kinds, spilled, end;
} saved_sections;

/* The stride must be in range, so that nothing wraps. */
INLINE saved_sections sections_of(const saved_header *header) {
  const uint64_t count = header->count;
  saved_sections at = {.records = sizeof *header + saved_padded(header->attributes_length)};
  at.layers = at.records + saved_padded(count * header->stride * sizeof(float));
  at.ids = at.layers + saved_padded(header->flags & SAVED_LAYERS ? count : 0);
  at.kinds = at.ids + saved_padded((uint64_t)header->id_count * sizeof(id_slot));
  at.spilled = at.kinds + saved_padded(header->flags & SAVED_KINDS ? count * sizeof(uint16_t) : 0);
  at.end = at.spilled + (uint64_t)header->spilled_count * SPILLED_PLAYBACK_BYTES;
  return at;
}

#endif
