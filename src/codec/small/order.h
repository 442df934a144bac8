/* Chooses the axis along which a pyramid is halved next. */
#ifndef HAUL_CODEC_SMALL_ORDER_H
#define HAUL_CODEC_SMALL_ORDER_H

#include "codec/small/pass.h"

/* Of the axes longer than 1, that along which a sample of the heads interpolates best. Half of all
 * the heads are then predicted along it. `halvings` counts those so far. */
unsigned haul_smoothest_axis(const struct view *heads, const unsigned halvings[AXES]);

#endif
