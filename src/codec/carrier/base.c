#include "codec/carrier/base.h"

#include "base/bytes.h"
#include "codec/rules/choices.h"

/* Places in which each sample looks for a valid number. */
#define TRIES_PER_SAMPLE 16

/* The nearest multiple of 2^BASE_SHIFT steps, counted in those. It depends only on the number's
 * code, so decoded numbers give the same base. */
static int64_t coarse_code(__int128 number, int64_t reach)
{
    __int128 stride = (__int128)(2 * reach + 1) << BASE_SHIFT;
    __int128 shifted = number + reach + stride / 2;
    return (int64_t)((shifted < 0 ? shifted - stride + 1 : shifted) / stride);
}

static uint64_t bits_at(const struct box *numbers, size_t index)
{
    size_t row = index / numbers->columns;
    return load_integer(numbers->origin + row / numbers->rows * numbers->plane_stride +
                            row % numbers->rows * numbers->row_stride +
                            index % numbers->columns * sizeof(uint64_t),
                        sizeof(uint64_t));
}

static bool take_sample(const struct carrier *carrier, const struct box *numbers, size_t sample,
                        int64_t *code)
{
    const size_t places = FORM_SAMPLES * TRIES_PER_SAMPLE;
    bool is_signed = carrier->number->type == HAUL_I64;
    for (size_t tried = 0; tried < TRIES_PER_SAMPLE; tried++) {
        size_t place = sample * TRIES_PER_SAMPLE + tried;
        /* The offset keeps the places out of step with rows. */
        size_t count = box_count(numbers);
        uint64_t bits = bits_at(numbers, (place * count / places + place * place) % count);
        if (is_valid(&carrier->validity, is_signed ? (double)(int64_t)bits : (double)bits)) {
            *code =
                coarse_code(is_signed ? (__int128)(int64_t)bits : bits, (int64_t)carrier->reach);
            return true;
        }
    }
    return false;
}

int64_t haul_carrier_base(const struct carrier *carrier, const struct box *numbers)
{
    int64_t codes[FORM_SAMPLES];
    size_t found = 0;
    for (size_t sample = 0; sample < FORM_SAMPLES; sample++)
        found += take_sample(carrier, numbers, sample, &codes[found]);
    return typical_code(codes, found) * (2 * (int64_t)carrier->reach + 1);
}
