/* The names of a buffer's attributes, under JavaScript's rule, and the JSON that saves them. */
#ifndef IB_ATTRIBUTE_NAMES_H
#define IB_ATTRIBUTE_NAMES_H

#include "../instancing/saving.h"

/* Whether a JavaScript buffer could have attributes of these names, in this order. */
bool ib_names_are_valid(const ib_attribute *attributes, uint32_t count);
/* Writes what JSON.stringify would, unless `out` is null, and returns its length. */
uint32_t ib_write_attributes(const ib_attribute *attributes, uint32_t count, char *out);

#endif
