#include "saved_bytes.h"

#include <string.h>

/* Too large for the stack, and the heap may be full. */
static _Alignas(SAVED_ALIGNMENT) uint32_t shared_piece[LONGEST_PIECE_BYTES / sizeof(uint32_t)];

const void *ib_read_piece(const ib_reader *reader, uint32_t offset, uint32_t count) {
  ASSERT(count <= LONGEST_PIECE_BYTES && (uint64_t)offset + count <= reader->length);
  reader->read(reader->user, offset, shared_piece, count);
  return shared_piece;
}

ib_status ib_read_header(const ib_reader *reader, uint32_t magic, uint32_t newest_version,
                         void *header, uint32_t header_bytes) {
  if (!reader || !reader->read) return IB_BAD_ARGUMENT;
  const uint32_t length = least_of(reader->length, header_bytes);
  memset(header, 0, header_bytes);
  reader->read(reader->user, 0, header, length);
  /* Bytes that end inside the magic number are compared as far as they go. */
  if (memcmp(header, &magic, least_of(length, sizeof magic)) != 0) return IB_FOREIGN_BYTES;
  const saved_start *start = header;
  if (start->version > newest_version) return IB_NEWER_FORMAT;
  if (length < header_bytes) return IB_CUT_SHORT;
  return start->version && start->length % SAVED_ALIGNMENT == 0 ? IB_OK : IB_ALTERED;
}

ib_status ib_check_length(const ib_reader *reader, const saved_start *start) {
  if (reader->length == start->length) return IB_OK;
  return reader->length < start->length ? IB_CUT_SHORT : IB_ALTERED;
}

bool ib_checksum_holds(const ib_reader *reader, const saved_start *start) {
  checksum sum;
  ib_checksum_start(&sum);
  for (uint32_t at = sizeof *start; at < start->length;) {
    const uint32_t count = least_of(start->length - at, PIECE_BYTES);
    ib_checksum_add(&sum, ib_read_piece(reader, at, count), count);
    at += count;
  }
  return ib_checksum_finish(&sum) == start->checksum;
}

bool ib_output_open(saved_output *out, const ib_writer *writer, const void *header,
                    uint32_t header_bytes) {
  const saved_start *start = header;
  if (!writer->open(writer->user, start->length)) return false;
  *out = (saved_output){.writer = writer, .start = *start, .written = sizeof *start};
  ib_checksum_start(&out->sum);
  ib_output_append(out, start + 1, header_bytes - sizeof *start);
  return true;
}

static void flush_piece(saved_output *out) {
  ib_checksum_add(&out->sum, shared_piece, out->waiting);
  out->writer->write(out->writer->user, out->written, shared_piece, out->waiting);
  out->written += out->waiting;
  out->waiting = 0;
}

void ib_output_append(saved_output *out, const void *bytes, uint32_t count) {
  for (uint32_t done = 0; done < count;) {
    const uint32_t taken = least_of(count - done, LONGEST_PIECE_BYTES - out->waiting);
    memcpy((uint8_t *)shared_piece + out->waiting, (const uint8_t *)bytes + done, taken);
    out->waiting += taken;
    done += taken;
    if (out->waiting == LONGEST_PIECE_BYTES) flush_piece(out);
  }
}

void ib_output_pad(saved_output *out) {
  static const uint8_t zeros[SAVED_ALIGNMENT];
  ib_output_append(out, zeros, (uint32_t)saved_padded(out->waiting) - out->waiting);
}

void ib_output_close(saved_output *out) {
  ib_output_pad(out);
  flush_piece(out);
  ASSERT(out->written == out->start.length);
  out->start.checksum = ib_checksum_finish(&out->sum);
  out->writer->write(out->writer->user, 0, &out->start, sizeof out->start);
}
