/* Makes the next level of a pyramid from the even columns of one. */
#ifndef HAUL_CODEC_KERNELS_SMALL_HALVE_H
#define HAUL_CODEC_KERNELS_SMALL_HALVE_H

#include "codec/kernels/small/lanes.h"

static void copy_even_heads(const struct view *whole, const struct view *known)
{
    for (size_t plane = 0; plane < known->length[PLANES]; plane++) {
        for (size_t row = 0; row < known->length[ROWS]; row++) {
            const float *from = row_of(whole, plane, row);
            float *to = row_of(known, plane, row);
            for (size_t at = 0; at < known->length[COLUMNS]; at += LANES)
                store(to + at, low_halves_64((longs[2]){(longs)load(from + 2 * at),
                                                        (longs)load(from + 2 * at + LANES)}));
        }
    }
}

static void copy_even_bits(const struct view *whole, const struct view *known)
{
    for (size_t plane = 0; plane < known->length[PLANES]; plane++) {
        for (size_t row = 0; row < known->length[ROWS]; row++) {
            const uint16_t *from = mask_of(whole, plane, row);
            uint16_t *to = mask_of(known, plane, row);
            for (size_t group = 0; group * GROUP < known->length[COLUMNS]; group++) {
                words pair = splat((uint32_t)load_integer(from + 2 * group, sizeof(uint32_t)));
                uint32_t bits = 0;
                EACH_PART (part)
                    bits |=
                        nonzero_lanes_32(pair & splat(1U << 2 * part * LANES) << 2 * lane_numbers())
                        << part * LANES;
                to[group] = (uint16_t)bits;
            }
        }
    }
}

#endif
