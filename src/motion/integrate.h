/* Moves all instances of a buffer by their rates, in one pass over its memory. */
#ifndef IB_INTEGRATE_H
#define IB_INTEGRATE_H

#include "values.h"

/* The step has been checked. Returns how many instances went. */
uint32_t ib_buffer_integrate(ib_buffer *buffer, const ib_step *given);

#endif
