/* Invariants that only the test builds check. The condition must have no side effect. */
#ifndef IB_INVARIANT_H
#define IB_INVARIANT_H

#ifdef IB_TESTING
/* The trap's stack trace names the function, and needs no C library in the module. */
#define ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define ASSERT(condition) ((void)0)
#endif

#endif
