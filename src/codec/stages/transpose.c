#include "codec/stages/transpose.h"

/* Inlined with a constant size and direction, each value is one load and one store. */
INLINE void move_values(uint8_t *interleaved, uint8_t *grouped, size_t count, size_t components,
                        size_t size, bool to_groups)
{
    for (size_t component = 0; component < components; component++) {
#pragma GCC unroll 4
        for (size_t at = component; at < count; at += components, grouped += size) {
            if (to_groups)
                memcpy(grouped, interleaved + at * size, size);
            else
                memcpy(interleaved + at * size, grouped, size);
        }
    }
}

void haul_transpose(struct list interleaved, size_t components, void *grouped)
{
    if (interleaved.size == sizeof(float))
        move_values(interleaved.at, grouped, interleaved.count, components, sizeof(float), true);
    else
        move_values(interleaved.at, grouped, interleaved.count, components, sizeof(double), true);
}

void haul_untranspose(const void *grouped, size_t components, struct list interleaved)
{
    uint8_t *groups = (uint8_t *)grouped;
    if (interleaved.size == sizeof(float))
        move_values(interleaved.at, groups, interleaved.count, components, sizeof(float), false);
    else
        move_values(interleaved.at, groups, interleaved.count, components, sizeof(double), false);
}
