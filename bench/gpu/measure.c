#include "measure.h"

#include "gpu/device.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Runs go on for this long, so that a card's clocks rise, within limits on their number. */
#define ENOUGH_SECONDS 0.5
#define FEWEST_RUNS 3
#define MOST_RUNS 1000

struct haul_error failure;

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

void require(enum haul_status status)
{
    if (status != HAUL_OK)
        give_up("%s", failure.message);
}

void *allocate(size_t size)
{
    void *bytes = malloc(size);
    if (!bytes)
        give_up("no memory for %zu bytes", size);
    return bytes;
}

struct haul_device *open_device(const char *name)
{
    bool cuda = strcmp(name, "cuda") == 0;
    if (!cuda && strcmp(name, "opencl") != 0)
        give_up("the device is cuda or opencl, not %s", name);
    struct haul_device *device;
    require(haul_device_open(cuda ? HAUL_CUDA : HAUL_OPENCL, 0, &device, &failure));
    return device;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static int compare_doubles(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

double median_seconds(void (*work)(void *context), void *context)
{
    work(context);
    double seconds[MOST_RUNS], end = now() + ENOUGH_SECONDS;
    size_t runs = 0;
    while (runs < FEWEST_RUNS || (runs < MOST_RUNS && now() < end)) {
        double start = now();
        work(context);
        seconds[runs++] = now() - start;
    }
    qsort(seconds, runs, sizeof *seconds, compare_doubles);
    return seconds[runs / 2];
}

struct copy {
    struct haul_device *device;
    void *to;
    const void *from;
    size_t size;
};

static void copy_once(void *context)
{
    const struct copy *copy = context;
    require(haul_device_copy(copy->device, copy->to, copy->from, copy->size, &failure));
    require(haul_device_wait(copy->device, &failure));
}

double copy_seconds(struct haul_device *device, void *to, const void *from, size_t size)
{
    return median_seconds(copy_once, &(struct copy){device, to, from, size});
}
