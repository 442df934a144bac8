/* Looks back through states that the test has made up. */
#include "codec/gpu/encode.h"

/* `states` starts with the number of the tile, and gets its place there. */
KERNEL(1) look_back(GLOBAL uint64_t *states)
{
    GROUP_VARIABLE struct shared shared;
    struct work work = {0, &shared, 0};
    uint64_t place = find_place(work, states + 1, (uint32_t)states[0]);
    group_barrier();
    if (thread_number() == THREADS - 1)
        states[0] = place;
}
