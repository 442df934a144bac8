/* Estimates of what packing would cost. Included once for each size by words.h. */

static uint32_t NAMED(block_cost)(const void *source, const struct sample *sample,
                                  const struct predictor *predictor)
{
    uint32_t cost = 0;
    for (size_t index = 0; index < sample->count; index++) {
        const word *at = (const word *)source + sample->first + index * sample->stride;
        vector largest = {0};
        UNROLLED (part, BLOCK_VECTORS) {
            vector residual = NAMED(zigzag)(
                NAMED(difference)(at + part * WORD_LANES, predictor->lags, predictor->lag_count));
            largest = (vector)blend((words)(residual > largest), (words)residual, (words)largest);
        }
        float size = (float)NAMED(max_of_lanes)(largest) + 1;
        cost += (uint32_t)load_integer(&size, sizeof size) / BITS_PER_COST;
    }
    return cost;
}

/* `residuals` are below 2^31 - 1. */
INLINE words NAMED(lane_costs)(words residuals)
{
    return (words) __builtin_convertvector((signed_words)residuals + 1, floats) / BITS_PER_COST;
}

static uint32_t NAMED(word_cost)(const void *source, const struct sample *sample, size_t lag)
{
    words cost = {0};
    for (size_t index = 0; index < sample->count; index++) {
        const word *at = (const word *)source + sample->first + index * sample->stride;
        UNROLLED (part, BLOCK_VECTORS) {
            words residuals =
                (words)NAMED(zigzag)(NAMED(difference_once)(at + part * WORD_LANES, &lag));
            if (WORD_BITS == 16)
                cost += NAMED(lane_costs)(residuals & 0xffff) + NAMED(lane_costs)(residuals >> 16);
            else
                cost += NAMED(lane_costs)(residuals >> 2);
        }
    }
    return sum_of_lanes(cost);
}
