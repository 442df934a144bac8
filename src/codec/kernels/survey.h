/* Finds extreme values. Included once for each type by values.h. */

#include <math.h>

/* The two largest distinct values that each lane has seen. */
struct NAMED(podium) {
    reals first, second;
};

INLINE reals NAMED(without)(reals value, real_bits excluded)
{
    return (reals)blend((words)excluded, (words)NAMED(splat_real)(-INFINITY), (words)value);
}

INLINE void NAMED(contend)(struct NAMED(podium) * podium, reals value)
{
    reals loser = (reals)blend((words)(value > podium->first), (words)podium->first, (words)value);
    podium->second =
        NAMED(max)(podium->second, NAMED(without)(loser, (real_bits)(value == podium->first)));
    podium->first = NAMED(max)(podium->first, value);
}

INLINE void NAMED(survey_vector)(reals value, const struct NAMED(validity) * validity,
                                 struct NAMED(podium) * top, struct NAMED(podium) * bottom)
{
    real_bits excluded = ~(real_bits)(NAMED(magnitude)(value) < (real)INFINITY);
    excluded |= NAMED(are_invalid)(value, validity);
    NAMED(contend)(top, NAMED(without)(value, excluded));
    NAMED(contend)(bottom, NAMED(without)(-value, excluded));
}

static void NAMED(survey)(const void *values, size_t count, const struct validity *declared,
                          struct extremes *extremes)
{
    const struct NAMED(validity) validity = NAMED(spread_validity)(declared);
    const reals nothing = NAMED(splat_real)(-INFINITY);
    struct NAMED(podium) top = {nothing, nothing};
    struct NAMED(podium) bottom = top; /* of the negated values */
    size_t at = 0;
    for (; at + REAL_LANES <= count; at += REAL_LANES)
        NAMED(survey_vector)(NAMED(load_reals)(values, at), &validity, &top, &bottom);
    reals rest = nothing;
    memcpy(&rest, (const uint8_t *)values + at * sizeof(real), (count - at) * sizeof(real));
    NAMED(survey_vector)(rest, &validity, &top, &bottom);
    for (size_t lane = 0; lane < REAL_LANES; lane++) {
        struct extremes found = {{top.first[lane], top.second[lane]},
                                 {bottom.first[lane], bottom.second[lane]}};
        merge_extremes(extremes, &found);
    }
}
