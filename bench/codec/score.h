/* Geometric means over races, as tables. */
#ifndef BENCH_SCORE_H
#define BENCH_SCORE_H

#include "race.h"

struct score {
    unsigned races;
    struct result log_sums[MAX_CONTENDERS];
    unsigned misses[MAX_CONTENDERS];
};

void score_add(struct score *score, const struct lineup *lineup, const struct result *results);
struct result score_mean(const struct score *score, size_t lane);

/* A row for each contender. */
void score_print(const struct score *score, const struct lineup *lineup);

/* memcpy runs in both directions, and the better one is the yardstick. */
double memcpy_speed(struct result result);

void print_columns(const char *first);
void print_result(const char *label, struct result result, double yardstick);

/* A line that says whether `value` reaches `target`, from below or, for a time, from above. */
void print_target(const char *what, double value, bool at_most, double target);

#endif
