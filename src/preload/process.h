/* The clock and standard error of the process that hosts the interposer. */
#ifndef HAUL_PRELOAD_PROCESS_H
#define HAUL_PRELOAD_PROCESS_H

#include <stdint.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static inline uint64_t nanoseconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline uint64_t nanoseconds_now(void)
{
    return nanoseconds_on(CLOCK_MONOTONIC);
}

/* Prints a line in one write, past the program's own stdio buffers. */
#define notice_to(descriptor, format, ...)                                                         \
    dprintf(descriptor, "shorthaul: " format "\n", __VA_ARGS__)
#define notice(...) notice_to(STDERR_FILENO, __VA_ARGS__)

#endif
