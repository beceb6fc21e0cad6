/* What saved buffers and saved grids have in common: the first four words, the padding, and moving
 * the bytes in pieces. */
#ifndef IB_SAVED_BYTES_H
#define IB_SAVED_BYTES_H

#include "../base/checksum.h"
#include "../base/heap.h"
#include "../instancing/saving.h"

enum {
  /* Sections are padded with zeros to this, which is also what the checksum reads at a time. */
  SAVED_ALIGNMENT = 16,
  /* A piece of this size stays in the first-level cache. */
  PIECE_BYTES = 1 << 14,
  LONGEST_PIECE_BYTES = 1 << 16,
};

typedef struct saved_start {
  uint32_t magic, version, length;
  uint32_t checksum; /* of all that follows it */
} saved_start;

INLINE uint64_t saved_padded(uint64_t bytes) {
  return (bytes + SAVED_ALIGNMENT - 1) / SAVED_ALIGNMENT * SAVED_ALIGNMENT;
}

/* Reads at most LONGEST_PIECE_BYTES. The result is aligned, and lasts until the next piece is read
 * or written. */
const void *ib_read_piece(const ib_reader *reader, uint32_t offset, uint32_t count);
/* Reads a header, and checks its magic number and version against those of this release. */
ib_status ib_read_header(const ib_reader *reader, uint32_t magic, uint32_t newest_version,
                         void *header, uint32_t header_bytes);
/* Whether there are as many bytes as the header says. */
ib_status ib_check_length(const ib_reader *reader, const saved_start *start);
/* Call it once the length has been checked. */
bool ib_checksum_holds(const ib_reader *reader, const saved_start *start);

/* Bytes on their way to a writer. Only one can be open at a time. */
typedef struct saved_output {
  const ib_writer *writer;
  saved_start start;
  checksum sum;
  uint32_t written, waiting; /* in bytes: given to the writer, and still in the piece */
} saved_output;

/* `header` begins with a saved_start, whose checksum is ignored. False if the writer refuses. */
bool ib_output_open(saved_output *out, const ib_writer *writer, const void *header,
                    uint32_t header_bytes);
void ib_output_append(saved_output *out, const void *bytes, uint32_t count);
void ib_output_pad(saved_output *out);
/* Pads the last section, and writes the checksum. */
void ib_output_close(saved_output *out);

#endif
