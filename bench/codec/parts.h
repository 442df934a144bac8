/* The parts of the benchmark, each with its samples and its targets. */
#ifndef BENCH_PARTS_H
#define BENCH_PARTS_H

#include "lineup.h"

struct plan {
    const char *folder;
    const char *only_field; /* or NULL */
    double only_bound;      /* or 0 */
    unsigned rounds;
};

void part_fields(const struct plan *plan, const struct lineup *lineup);
void part_fills(const struct plan *plan, const struct lineup *lineup);
void part_large(const struct plan *plan, const struct lineup *lineup);
void part_small(const struct plan *plan, const struct lineup *lineup);
void part_lossless(const struct plan *plan, const struct lineup *lineup);
void part_messages(const struct plan *plan, const struct lineup *lineup);
void part_types(const struct plan *plan, const struct lineup *lineup);
void part_pointwise(const struct plan *plan, const struct lineup *lineup);
void part_targets(const struct plan *plan, const struct lineup *lineup);

#endif
