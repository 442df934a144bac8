/* One thread's working memory for carrying a tile. The stages touch none of it. */
#ifndef HAUL_CODEC_CARRIER_SCRATCH_H
#define HAUL_CODEC_CARRIER_SCRATCH_H

#include <stdint.h>

enum {
    CARRIER_BUFFERS = 9,
    /* The most that finished payloads take for one value: two parts, each with its reals, signs,
     * exceptions and their lengths. */
    CARRIED_SIZE_PER_VALUE = 2 * (8 + 8 + 8 + 4),
};

struct carrier_scratch {
    void *values;   /* the tile, dense and in the host's byte order */
    void *parts[2]; /* its two parts, if it is complex */
    void *widened, *signs;
    uint32_t *excepted; /* a bit for each number */
    void *run_numbers;  /* the exceptions, as runs of equal ones */
    uint32_t *run_lengths;
    uint8_t *payload;
};

#endif
