/* Kernels that show what each primitive of gpu/kernel.h gives, for primitives.c to check. */
#include "gpu/kernel.h"

#include "primitives.h"

KERNEL(1) probe_shape(GLOBAL struct shape *shape)
{
    if (thread_number() == THREADS - 1 && group_number() == group_count() - 1) {
        shape->threads = THREADS;
        shape->warp_threads = WARP_THREADS;
        shape->groups = group_count();
    }
}

KERNEL(1) probe_collectives(GLOBAL const uint32_t *values, GLOBAL struct collective *results)
{
    GROUP_VARIABLE struct exchange exchange;
    uint32_t running = 0;
    IN_ROUNDS (i, VALUE_COUNT) {
        uint32_t value = values[i];
        results[i].shuffled = warp_shuffle(&exchange, value, value);
        results[i].ballot = warp_ballot(&exchange, value & 1);
        results[i].warp_sum = warp_scan(&exchange, SUM, value);
        results[i].sum_before = group_scan(&exchange, SUM, value, &running);
        results[i].maximum = group_reduce(&exchange, MAXIMUM, value);
        results[i].bits = group_reduce(&exchange, UNION, value);
    }
}

/* Each group goes over all the values. */
KERNEL(1) probe_atomics(GLOBAL const uint32_t *values, GLOBAL struct totals *totals)
{
    GROUP_VARIABLE uint32_t sum, bits;
    if (thread_number() == 0)
        sum = bits = 0;
    group_barrier();
    FOR_EACH (i, VALUE_COUNT) {
        local_add(&sum, values[i]);
        local_or(&bits, values[i]);
        global_max(&totals->maximum, values[i]);
    }
    group_barrier();
    if (thread_number() == 0) {
        global_add(&totals->sum, sum);
        global_max(&totals->bits, bits);
        /* Whoever holds the ticket before this one is already running, so the wait ends. */
        uint64_t ticket = global_add(&totals->tickets, 1);
        while (global_observe(&totals->baton) != ticket * BATON_STEP)
            continue;
        global_publish(&totals->baton, (ticket + 1) * BATON_STEP);
    }
}

/* Reverses the values, through GROUP_MEMORY where there is any. */
KERNEL(1) probe_wide(GLOBAL const uint8_t *from, GLOBAL uint8_t *spare, GLOBAL uint8_t *to)
{
    GLOBAL uint8_t *between = spare ? spare : GROUP_MEMORY;
    uint32_t words[4];
    FOR_EACH (i, VALUE_COUNT / 4) {
        load_wide(from + 16 * i, words);
        uint32_t reversed[4] = {words[3], words[2], words[1], words[0]};
        store_wide(between + 16 * i, reversed);
    }
    group_barrier();
    FOR_EACH (i, VALUE_COUNT / 4) {
        load_wide(between + 16 * (VALUE_COUNT / 4 - 1 - i), words);
        store_wide(to + 16 * i, words);
    }
}

KERNEL(1) probe_arithmetic(GLOBAL const uint32_t *values, GLOBAL struct arithmetic *results)
{
    FOR_EACH (i, VALUE_COUNT) {
        uint32_t value = values[i];
        uint64_t wide = widen(value);
        results[i].set_bits = count_bits(value);
        results[i].leading_zeros = leading_zeros(value);
        results[i].high_32 = high_product_32(value, ~value);
        results[i].high_64 = high_product_64(wide, ~wide);
        results[i].f32 = bits_of_float(float_formula(float_of_bits(value >> 2)));
        results[i].f64 = bits_of_double(double_formula(double_of_bits(wide >> 2)));
    }
}
