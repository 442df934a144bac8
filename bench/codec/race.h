/* Times contenders on one sample. They take turns, so a slow spell of the machine hits them all. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include "lineup.h"

/* Speeds are the best seen, in GB/s of the original data. */
struct result {
    double ratio, compress, decompress;
    bool bound_held;
};

/* Fills in a result for each contender. Ends the program if Shorthaul misses the bound. */
void race(const struct lineup *lineup, const struct sample *sample, unsigned rounds,
          struct result results[MAX_CONTENDERS]);

#endif
