/* The numbers that are stored exactly. NaN holds their places among the reals, which the stages
 * treat as a mask, and they are listed in order, as runs of equal ones. */
#ifndef HAUL_CODEC_CARRIER_EXCEPTIONS_H
#define HAUL_CODEC_CARRIER_EXCEPTIONS_H

#include "codec/stages/pack.h"
#include "codec/tile.h"

/* Both take the places of the exceptions from the workspace's `carried.excepted`. */

/* Lists the exceptions among `numbers`, and marks them in `widened`. Returns the number of runs. */
size_t haul_exceptions_collect(struct workspace *work, struct list numbers, struct list widened);
uint8_t *haul_exceptions_encode(struct workspace *work, const struct recipe *recipe,
                                size_t number_size, size_t run_count, uint8_t *out);

/* Reads the runs, which must add up to `total`, and puts them back among `numbers`. */
bool haul_exceptions_decode(struct workspace *work, const struct recipe *recipe, struct reader *in,
                            size_t run_count, size_t total, struct list numbers);

#endif
