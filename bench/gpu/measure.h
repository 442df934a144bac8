/* What the GPU benchmarks share. Each prints rows for the table of tools/gpu-check: what was
 * measured, the result and a remark, separated by tabs. */
#ifndef BENCH_GPU_MEASURE_H
#define BENCH_GPU_MEASURE_H

#include <shorthaul/gpu.h>

/* Every call reports here, and `require` ends the program with the message. */
extern struct haul_error failure;
void require(enum haul_status status);

__attribute__((noreturn, format(printf, 1, 2))) void give_up(const char *format, ...);
void *allocate(size_t size);

/* `name` is "cuda" or "opencl". */
struct haul_device *open_device(const char *name);

/* The median seconds of `work`, which waits for the device. A first run warms up. */
double median_seconds(void (*work)(void *context), void *context);

/* The same for a copy within the device: the yardstick of a kernel that memory limits. */
double copy_seconds(struct haul_device *device, void *to, const void *from, size_t size);

#endif
