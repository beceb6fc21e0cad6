/* A reader and a writer whose bytes are the host's. */
#include "../base/linkage.h"
#include "../instancing/saving.h"

#ifdef IB_MODULE
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name "Bytes")))
IMPORT(read) void host_read(void *user, uint32_t offset, void *to, uint32_t count);
IMPORT(open) bool host_open(void *user, uint32_t length);
IMPORT(write) void host_write(void *user, uint32_t offset, const void *from, uint32_t count);

EXPORT const ib_reader *ib_host_reader(uint32_t length) {
  static ib_reader reader = {.read = host_read};
  reader.length = length;
  return &reader;
}

EXPORT const ib_writer *ib_host_writer(void) {
  static const ib_writer writer = {.open = host_open, .write = host_write};
  return &writer;
}
#endif
