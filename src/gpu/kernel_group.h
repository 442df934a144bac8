/* Scans over a warp and over a group, built on the primitives. */
#ifndef HAUL_GPU_KERNEL_GROUP_H
#define HAUL_GPU_KERNEL_GROUP_H

/* Shares a loop among the threads of a group. It must hold no barrier. */
#define FOR_EACH(index, count)                                                                     \
    for (uint32_t index = thread_number(); (index) < (count); (index) += THREADS)

/* The same, but every thread takes every turn, so `index` may pass `count`. */
#define IN_ROUNDS(index, count)                                                                    \
    for (uint32_t round_start = 0, index = thread_number(); round_start < (count);                 \
         round_start += THREADS, (index) += THREADS)

/* Zero leaves any value unchanged under each. */
enum operation {
    SUM,
    MAXIMUM,
    UNION,
};

PORTABLE uint32_t combine(enum operation operation, uint32_t a, uint32_t b)
{
    return operation == SUM ? a + b : operation == UNION ? a | b : a > b ? a : b;
}

/* Combines the values of this thread and those before it in its warp. */
PORTABLE uint32_t warp_scan(LOCAL struct exchange *exchange, enum operation operation,
                            uint32_t value)
{
    uint32_t lane = thread_number() % WARP_THREADS;
    UNROLL
    for (uint32_t reach = 1; reach < WARP_THREADS; reach *= 2) {
        uint32_t earlier = warp_shuffle(exchange, value, lane - reach);
        value = combine(operation, value, lane >= reach ? earlier : 0);
    }
    return value;
}

/* Combines `*running` with the values of the threads before this one, and then adds all the group's
 * to `*running`. It includes a barrier. */
PORTABLE uint32_t group_scan(LOCAL struct exchange *exchange, enum operation operation,
                             uint32_t value, uint32_t *running)
{
    uint32_t lane = thread_number() % WARP_THREADS, warp = thread_number() / WARP_THREADS;
    uint32_t inclusive = warp_scan(exchange, operation, value);
    uint32_t previous = warp_shuffle(exchange, inclusive, lane - 1);
    uint32_t before = combine(operation, *running, lane > 0 ? previous : 0);
    if (lane == WARP_THREADS - 1)
        exchange->of_warps[warp] = inclusive;
    group_barrier();
    UNROLL
    for (uint32_t other = 0; other < THREADS / WARP_THREADS; other++) {
        uint32_t total = exchange->of_warps[other];
        before = combine(operation, before, other < warp ? total : 0);
        *running = combine(operation, *running, total);
    }
    group_barrier();
    return before;
}

/* Combines the values of all threads. It includes a barrier. */
PORTABLE uint32_t group_reduce(LOCAL struct exchange *exchange, enum operation operation,
                               uint32_t value)
{
    uint32_t total = 0;
    group_scan(exchange, operation, value, &total);
    return total;
}

#endif
