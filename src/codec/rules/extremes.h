/* The ends of a set of values. */
#ifndef HAUL_CODEC_RULES_EXTREMES_H
#define HAUL_CODEC_RULES_EXTREMES_H

#include "base/portable.h"

/* The two largest distinct values, and the same of the negated values; -infinity if absent. */
struct extremes {
    double top[2], bottom[2];
};

#define NO_EXTREMES ((struct extremes){{-INFINITY, -INFINITY}, {-INFINITY, -INFINITY}})

PORTABLE void keep_largest_two(double largest[2], double value)
{
    if (value > largest[0]) {
        largest[1] = largest[0];
        largest[0] = value;
    } else if (value < largest[0] && value > largest[1]) {
        largest[1] = value;
    }
}

PORTABLE void merge_extremes(struct extremes *into, const struct extremes *other)
{
    for (int place = 0; place < 2; place++) {
        keep_largest_two(into->top, other->top[place]);
        keep_largest_two(into->bottom, other->bottom[place]);
    }
}

#endif
