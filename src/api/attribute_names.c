#include "attribute_names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A row's keys, the built-in fields, and what every JavaScript object has. */
static const char TAKEN_NAMES[] =
    "x y z sx sy sz r g b a qx qy qz qw position scale color rotation matrix constructor "
    "hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf __proto__ "
    "__defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__ ";

static bool is_taken(const char *name) {
  for (const char *taken = TAKEN_NAMES; *taken; taken = strchr(taken, ' ') + 1) {
    const size_t length = strcspn(taken, " ");
    if (strlen(name) == length && !strncmp(name, taken, length)) return true;
  }
  return false;
}

/* With no overlong form, surrogate or code point past the last. */
static bool is_utf8(const uint8_t *text) {
  static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
  while (*text) {
    const uint8_t lead = *text++;
    if (lead < 0x80) continue;
    if (lead < 0xc0 || lead >= 0xf8) return false;
    const uint32_t more = 1U + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t point = lead & (0x3fU >> more);
    for (uint32_t k = 0; k < more; k++, text++) {
      if (*text >> 6 != 2) return false;
      point = point << 6 | (*text & 0x3fU);
    }
    if (point < least[more] || point > 0x10ffff || (point >= 0xd800 && point < 0xe000))
      return false;
  }
  return true;
}

/* A JavaScript object lists the keys that are array indices first, ascending. All others rank last.
 */
static uint64_t key_rank(const char *name) {
  const bool is_number = !name[strspn(name, "0123456789")] && (*name != '0' || !name[1]);
  const uint64_t number = is_number ? strtoull(name, NULL, 10) : UINT32_MAX;
  return number < UINT32_MAX ? number : UINT32_MAX;
}

bool ib_names_are_valid(const ib_attribute *attributes, uint32_t count) {
  for (uint32_t k = 0; k < count; k++) {
    const char *name = attributes[k].name;
    if (!name || !*name || is_taken(name) || !is_utf8((const uint8_t *)name)) return false;
    if (k && key_rank(name) < key_rank(attributes[k - 1].name)) return false;
    for (uint32_t earlier = 0; earlier < k; earlier++) {
      if (!strcmp(attributes[earlier].name, name)) return false;
    }
  }
  return true;
}

/* Returns the length with the text added. */
static uint32_t append_text(char *out, uint32_t length, const char *text) {
  for (; *text; text++, length++) {
    if (out) out[length] = *text;
  }
  return length;
}

static uint32_t append_escaped(char *out, uint32_t length, const char *name) {
  static const char special[] = "\"\\\b\f\n\r\t";
  for (; *name; name++) {
    char piece[8] = {*name};
    const char *found = strchr(special, *name);
    if (found) (void)snprintf(piece, sizeof piece, "\\%c", "\"\\bfnrt"[found - special]);
    else if ((uint8_t)*name < ' ') (void)snprintf(piece, sizeof piece, "\\u%04x", (uint8_t)*name);
    length = append_text(out, length, piece);
  }
  return length;
}

uint32_t ib_write_attributes(const ib_attribute *attributes, uint32_t count, char *out) {
  uint32_t length = append_text(out, 0, "[");
  for (uint32_t k = 0; k < count; k++) {
    char rest[48];
    (void)snprintf(rest, sizeof rest, "\",\"size\":%u,\"type\":\"%s\"}", attributes[k].size,
                   attributes[k].integer ? "uint32" : "float32");
    length = append_text(out, length, k ? ",{\"name\":\"" : "{\"name\":\"");
    length = append_escaped(out, length, attributes[k].name);
    length = append_text(out, length, rest);
  }
  return append_text(out, length, "]");
}
