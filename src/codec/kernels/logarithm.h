/* A logarithm from exactly rounded operations. Included once for each type by values.h.
 *
 * For t from 1 to 2, the parabola (t^2 + 2) / 3 stands in for 2^(t - 1). It meets the next octave's
 * with the same slope, so a smooth field stays smooth, and a square root inverts it. Each step
 * from a real to its logarithm keeps the order of magnitudes. */

static bool NAMED(logarithm)(void *widened, size_t count, double step, void *signs)
{
    const reals scale = NAMED(splat_real)(1 / step);
    const real_bits one = (real_bits)NAMED(splat_real)(1);
    real_bits any_sign = {0};
    for (size_t at = 0; at < count; at += REAL_LANES) {
        reals value = NAMED(load_reals)(widened, at);
        real_bits size = (real_bits)NAMED(magnitude)(value);
        reals exponent = NAMED(real_of_whole)(size >> FRACTION_BITS) - (EXPONENT_BIAS + 1);
        reals significand = (reals)((size & (OCTAVE - 1)) | one);
        reals octaves = exponent + NAMED(square_root)(3 * significand - 2);
        store((real *)widened + at, (words)(octaves * scale));
        store((real *)signs + at, (words)((real_bits)(value < 0) & (real_bits)(-(reals)one)));
        any_sign |= NAMED(sign_of)(value);
    }
    return NAMED(nonzero_lanes)(any_sign) != 0;
}

static void NAMED(exponential)(void *widened, size_t count, double step, const void *signs)
{
    for (size_t at = 0; at < count; at += REAL_LANES) {
        reals octaves = NAMED(load_reals)(widened, at) * (real)step;
        reals sum = octaves - (real)0.5 + ROUNDER;
        reals root = octaves - (sum - ROUNDER) + 1;
        reals significand = (root * root + 2) * ((real)1 / 3);
        reals size = (reals)((real_bits)significand + ((real_bits)sum << FRACTION_BITS));
        if (signs)
            size = NAMED(choose)((real_bits)(NAMED(load_reals)(signs, at) < 0), -size, size);
        store((real *)widened + at, (words)size);
    }
}
