/* A benchmark has nothing to save, so any failure ends it. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <shorthaul/base.h>

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

void check(enum haul_status status, const struct haul_error *error);

/* Memory that starts on a cache line and has been touched. */
void *allocate(size_t size);

#endif
