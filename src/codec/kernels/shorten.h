/* Between reals and their numbers in a shorter format. Included once for each type by values.h.
 *
 * The bits of a positive real count the reals before it. Less those of the format's first normal
 * number, and without their last places, they count that format's numbers. Below its first normal
 * number, adding that number puts a real in fixed point. */

struct NAMED(short_format) {
    reals first_normal, zero_gap;
    unsigned dropped_bits;
};

INLINE struct NAMED(short_format) NAMED(spread_format)(const struct short_format *format)
{
    return (struct NAMED(short_format)){
        NAMED(splat_real)(format->spacing * (double)((uint64_t)1 << format->fraction_bits)),
        NAMED(splat_real)(format->signed_zero), FRACTION_BITS - format->fraction_bits};
}

static void NAMED(shorten)(void *widened, size_t count, const struct short_format *given)
{
    const struct NAMED(short_format) format = NAMED(spread_format)(given);
    const real_word half = (real_word)1 << (format.dropped_bits - 1);
    for (size_t at = 0; at < count; at += REAL_LANES) {
        reals value = NAMED(load_reals)(widened, at);
        reals size = NAMED(magnitude)(value);
        real_bits place =
            (real_bits)NAMED(choose)((real_bits)(size < format.first_normal),
                                     size + format.first_normal, (reals)((real_bits)size + OCTAVE));
        reals number = NAMED(real_of_whole)((place - (real_bits)format.first_normal + half) >>
                                            format.dropped_bits);
        real_bits negative = (real_bits)(NAMED(sign_of)(value) != 0);
        store((real *)widened + at,
              (words)NAMED(choose)(negative, -(number + format.zero_gap), number));
    }
}

static void NAMED(lengthen)(void *widened, size_t count, const struct short_format *given)
{
    const struct NAMED(short_format) format = NAMED(spread_format)(given);
    const reals subnormals = NAMED(splat_real)((double)((uint64_t)1 << given->fraction_bits));
    for (size_t at = 0; at < count; at += REAL_LANES) {
        reals value = NAMED(load_reals)(widened, at);
        real_bits negative = (real_bits)(value < 0);
        reals number = NAMED(choose)(negative, -value - format.zero_gap, value);
        real_bits place =
            (NAMED(whole_of_real)(number) << format.dropped_bits) + (real_bits)format.first_normal;
        reals size = NAMED(choose)((real_bits)(number < subnormals),
                                   (reals)place - format.first_normal, (reals)(place - OCTAVE));
        store((real *)widened + at, (words)NAMED(choose)(negative, -size, size));
    }
}
