#include "codec/carrier/base.h"

#include "codec/rules/choices.h"

/* The nearest multiple of 2^BASE_SHIFT steps, counted in those. It depends only on the number's
 * code, so decoded numbers give the same base. */
static int64_t coarse_code(__int128 number, int64_t reach)
{
    __int128 stride = (__int128)(2 * reach + 1) << BASE_SHIFT;
    __int128 shifted = number + reach + stride / 2;
    return (int64_t)((shifted < 0 ? shifted - stride + 1 : shifted) / stride);
}

int64_t haul_carrier_base(const struct carrier *carrier, const uint64_t *numbers, size_t count)
{
    int64_t reach = (int64_t)carrier->reach;
    int64_t codes[FORM_SAMPLES];
    size_t found = 0;
    for (size_t sample = 0; sample < FORM_SAMPLES; sample++) {
        /* Each sample is the first valid number in its share of the tile. */
        for (size_t at = sample * count / FORM_SAMPLES; at < (sample + 1) * count / FORM_SAMPLES;
             at++) {
            bool is_signed = carrier->number->type == HAUL_I64;
            int64_t as_signed = (int64_t)numbers[at];
            if (is_valid(&carrier->validity, is_signed ? (double)as_signed : (double)numbers[at])) {
                codes[found++] = coarse_code(is_signed ? (__int128)as_signed : numbers[at], reach);
                break;
            }
        }
    }
    return typical_code(codes, found) * (2 * reach + 1);
}
