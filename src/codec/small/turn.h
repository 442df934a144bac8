/* A tile whose rows are shorter than a group, such as one of x, y, z, is turned: its longest axis
 * and its columns change places. */
#ifndef HAUL_CODEC_SMALL_TURN_H
#define HAUL_CODEC_SMALL_TURN_H

#include "codec/box.h"

/* The dense box at `origin` that holds `box`, turned if its rows are short. */
struct box haul_turned_box(const struct box *box, void *origin);

/* Copy between `box` and that box, reversing each value's bytes if `swap` is set. */
void haul_turn(const struct box *box, bool swap, void *turned);
void haul_turn_back(void *turned, bool swap, const struct box *box);

#endif
