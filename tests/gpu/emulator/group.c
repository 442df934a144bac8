/* A warp runs as far as it can before the next one starts, and warps take turns in both orders. So
 * a missing barrier gives a wrong result here, and not only once in a while on a card. */
#include "group.h"

#include "fiber.h"
#include "gpu/threads.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WARPS (GPU_THREADS / EMULATED_WARP_THREADS)

enum stop {
    AT_EXCHANGE,
    AT_BARRIER,
    AT_END,
};

struct emulated_place emulated_place;

static struct fiber scheduler, threads[GPU_THREADS];
static emulated_kernel *running_kernel;
static void *const *running_arguments;
static enum stop last_stop;
static uint32_t offered[EMULATED_WARP_THREADS], exchanged[EMULATED_WARP_THREADS];

void emulate_fault(const char *reason)
{
    fprintf(stderr, "CUDA emulator: %s (group %u, thread %u)\n", reason, emulated_place.group,
            emulated_place.thread);
    abort();
}

void *emulate_memory(size_t size)
{
    void *memory;
    return posix_memalign(&memory, 256, size) == 0 ? memset(memory, 0xa5, size) : NULL;
}

static void stop_thread(enum stop stop)
{
    last_stop = stop;
    fiber_switch(&threads[emulated_place.thread], &scheduler);
}

void emulate_barrier(void)
{
    stop_thread(AT_BARRIER);
}

const uint32_t *emulate_exchange(uint32_t value)
{
    offered[emulated_place.thread % EMULATED_WARP_THREADS] = value;
    stop_thread(AT_EXCHANGE);
    return exchanged;
}

static void run_thread(void)
{
    for (;;) {
        void *const *a = running_arguments;
        running_kernel(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
        stop_thread(AT_END);
    }
}

/* Runs a warp to its next barrier, or to its end. */
static enum stop run_warp(unsigned warp)
{
    do {
        for (unsigned lane = 0; lane < EMULATED_WARP_THREADS; lane++) {
            enum stop previous = last_stop;
            emulated_place.thread = warp * EMULATED_WARP_THREADS + lane;
            fiber_switch(&scheduler, &threads[emulated_place.thread]);
            if (lane > 0 && last_stop != previous)
                emulate_fault("only part of a warp reached a barrier or a warp operation");
        }
        memcpy(exchanged, offered, sizeof exchanged);
    } while (last_stop == AT_EXCHANGE);
    return last_stop;
}

static void run_group(void)
{
    bool backwards = emulated_place.group % 2;
    enum stop stop;
    do {
        stop = run_warp(backwards ? WARPS - 1 : 0);
        for (unsigned turn = 1; turn < WARPS; turn++)
            if (run_warp(backwards ? WARPS - 1 - turn : turn) != stop)
                emulate_fault("only part of a group reached a barrier");
        backwards = !backwards;
    } while (stop != AT_END);
}

void emulate_launch(emulated_kernel *kernel, unsigned groups, size_t memory_size,
                    void *const arguments[])
{
    for (unsigned thread = 0; thread < GPU_THREADS; thread++)
        if (!threads[thread].stack_pointer)
            fiber_create(&threads[thread], run_thread);
    running_kernel = kernel;
    running_arguments = arguments;
    for (unsigned group = 0; group < groups; group++) {
        emulated_place = (struct emulated_place){0, group, groups, emulate_memory(memory_size)};
        run_group();
        free(emulated_place.memory);
    }
}
