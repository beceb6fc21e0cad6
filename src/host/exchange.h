/* Memory through which the module's host passes what does not fit in a call's numbers. */
#ifndef IB_EXCHANGE_H
#define IB_EXCHANGE_H

enum { EXCHANGE_BYTES = 768 };

/* Long arrays cross in pieces of this size, which stay in the first-level cache. */
enum { TRANSFER_BYTES = 16384 };

#endif
