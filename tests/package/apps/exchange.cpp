// Reads a buffer and a grid that JavaScript saved, as hex. It edits each, and prints them again.
#include "instancing.h"

#include <cstdio>
#include <string>
#include <vector>

static std::vector<uint8_t> from_hex(const std::string &text) {
  // Off by one, since the bytes need not be aligned.
  std::vector<uint8_t> bytes(1);
  for (size_t at = 0; at < text.size(); at += 2)
    bytes.push_back(std::stoi(text.substr(at, 2), nullptr, 16));
  return bytes;
}

static void print_hex(const ib_bytes &bytes) {
  for (uint32_t at = 0; at < bytes.count; at++) std::printf("%02x", bytes.items[at]);
  std::puts("");
  ib_release(bytes.items);
}

int main(int, char **arguments) {
  const auto saved_buffer = from_hex(arguments[1]), saved_grid = from_hex(arguments[2]);
  const ib_attribute attributes[] = {{"wind-x", 2, false}, {"größe \"\\\n\x01", 1, true}};
  ib_buffer *buffer;
  ib_grid *grid;
  ib_bytes buffer_bytes, grid_bytes;
  uint32_t index;
  if (ib_deserialize(&saved_buffer[1], saved_buffer.size() - 1, &buffer) ||
      ib_index_of(buffer, std::stoull(arguments[3]), &index) ||
      ib_set_rotation(buffer, index, 1, 2, 3, 4) || ib_set_kind(buffer, index, 7) ||
      ib_serialize(buffer, attributes, 2, &buffer_bytes) ||
      ib_grid_deserialize(&saved_grid[1], saved_grid.size() - 1, &grid) ||
      ib_grid_set(grid, -40, 2, 3, 9) || ib_grid_serialize(grid, &grid_bytes))
    return 1;
  print_hex(buffer_bytes);
  print_hex(grid_bytes);
}
