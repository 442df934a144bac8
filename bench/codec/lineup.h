/* Who takes part in a race. */
#ifndef BENCH_LINEUP_H
#define BENCH_LINEUP_H

#include "contender.h"

#define MAX_CONTENDERS 16

struct lineup {
    size_t count;
    struct contender contenders[MAX_CONTENDERS];
};

/* Every lineup begins with memcpy and the best instruction set, each on one thread. */
enum {
    MEMCPY_LANE,
    LEADING_LANE
};

/* The optional entrants. */
enum {
    WITH_TWO_THREADS = 1 << 0,       /* the leading instruction set again, in the last lane */
    WITH_TWO_THREAD_MEMCPY = 1 << 1, /* in the lane before that */
    WITH_ZFP = 1 << 2,
    WITH_BLOSC2 = 1 << 3,
};

/* With `only_isa` NULL, every instruction set that the processor has takes part. */
struct lineup lineup_create(const char *only_isa, unsigned entrants);
void lineup_destroy(struct lineup *lineup);

#endif
