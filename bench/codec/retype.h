/* A field as a program would store it in another type. */
#ifndef BENCH_RETYPE_H
#define BENCH_RETYPE_H

#include "sample.h"

/* The sample must be of f32. Integers cover its range in 250 levels if they have 8 bits, and
 * otherwise in 60,000. A complex value has the reversed field as its second part. */
void sample_retype(struct sample *sample, enum haul_type type);

#endif
