#include "codec/small/order.h"

#include "base/bytes.h"
#include "codec/small/sampling.h"

#include <math.h>

enum {
    RUN = 4, /* samples that share their cache lines */
    MAX_SAMPLES = 512,
    MAX_NARROW_ROWS = 256,
    OCTAVE = 1 << 23,
};

/* What is left of a head after the best interpolation for which there are neighbours. */
static float miss_at(const float *head, size_t index, size_t length, ptrdiff_t stride)
{
    if (index + 1 == length)
        return head[0] - head[-stride];
    float inner = head[-stride] + head[stride];
    if (index < 3 || index + 3 >= length)
        return head[0] - inner / 2;
    return head[0] - inner / 2 - (inner - head[-3 * stride] - head[3 * stride]) / 16;
}

/* About the bits that it takes, plus a constant: the bits of a float are nearly its logarithm. */
static uint64_t cost_of(float residual)
{
    float size = fabsf(residual) + 0.5F;
    return load_integer(&size, sizeof size);
}

/* All axes are judged on the same heads, so a head next to an exception counts for none. */
static void add_costs(const struct view *heads, const size_t place[AXES], uint64_t costs[AXES])
{
    float residuals[AXES] = {0};
    for (size_t axis = 0; axis < AXES; axis++) {
        size_t stride = heads->stride[axis], length = heads->length[axis];
        size_t index = place[axis] > 0 ? place[axis] : 1;
        const float *head = row_of(heads, place[PLANES], place[ROWS]) + place[COLUMNS];
        if (length > 1)
            residuals[axis] =
                miss_at(head + (index - place[axis]) * stride, index, length, (ptrdiff_t)stride);
    }
    if (isnan(residuals[PLANES] + residuals[ROWS] + residuals[COLUMNS]))
        return;
    for (size_t axis = 0; axis < AXES; axis++)
        costs[axis] += cost_of(residuals[axis]);
}

unsigned haul_smoothest_axis(const struct view *heads, const unsigned halvings[AXES])
{
    const size_t *length = heads->length;
    size_t count = length[PLANES] * length[ROWS] * length[COLUMNS];
    bool has_choice = count > larger(length[PLANES], larger(length[ROWS], length[COLUMNS]));
    size_t samples = has_choice ? smaller(count / 64 + RUN, MAX_SAMPLES) : 0;
    /* Where the sample meets nothing but a flat background, the axes take turns. */
    uint64_t costs[AXES];
    for (size_t axis = 0; axis < AXES; axis++)
        costs[axis] = (uint64_t)halvings[axis] * OCTAVE;
    for (size_t number = 0; number < samples / RUN; number++) {
        size_t place[AXES];
        sample_place(number, length, place);
        for (size_t step = 0; step < RUN; step++) {
            add_costs(heads, place, costs);
            place[COLUMNS] = place[COLUMNS] + 1 < length[COLUMNS] ? place[COLUMNS] + 1 : 0;
        }
    }
    /* Short rows leave lanes empty, so they are halved only for a clear gain, and not at all
     * while there are many of them. */
    if (length[COLUMNS] < 2 * GROUP)
        costs[COLUMNS] += samples * OCTAVE / 4;
    if (length[COLUMNS] <= GROUP && length[PLANES] * length[ROWS] > MAX_NARROW_ROWS)
        costs[COLUMNS] = UINT64_MAX;
    unsigned best = AXES;
    for (unsigned axis = 0; axis < AXES; axis++)
        if (length[axis] > 1 && (best == AXES || costs[axis] < costs[best]))
            best = axis;
    return best;
}
