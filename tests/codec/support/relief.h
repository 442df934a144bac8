/* Smooth fields of f32 or f64, for the preset `small`. */
#ifndef TESTS_CODEC_SUPPORT_RELIEF_H
#define TESTS_CODEC_SUPPORT_RELIEF_H

#include "specimen.h"

/* Waves that reach `height` on either side of `level`. Zero turns each other field off. */
struct relief {
    double level, height;
    double roughness;   /* the share of the height that is noise */
    double step;        /* values are multiples of this, in the type's own arithmetic */
    bool shifts_planes; /* each plane has its own offset, of less than a step */
    bool narrow;        /* values are rounded to f32 */
    double land;        /* takes the place of the crests */
};

/* A bound of 0 stands for the lossless mode. The seed gives the noise. */
struct specimen relief_specimen(struct haul_array array, struct relief relief, double bound,
                                uint64_t seed);

/* A bounded or exact field of some tens of uneven tiles, in any layout, with or without land. */
struct specimen relief_draw_tiled(uint64_t seed);

#endif
