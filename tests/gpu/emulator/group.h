/* Runs the threads of a CUDA block as fibers, on the calling thread. */
#ifndef TESTS_GPU_EMULATOR_GROUP_H
#define TESTS_GPU_EMULATOR_GROUP_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define EMULATED_WARP_THREADS 32

/* Where the running thread is. */
struct emulated_place {
    unsigned thread, group, group_count;
    void *memory;
};
extern struct emulated_place emulated_place;

/* A kernel with fewer parameters ignores the rest. */
typedef void emulated_kernel(void *, void *, void *, void *, void *, void *, void *, void *);

/* Runs the groups one after another, so a group may wait only for those before it. */
void emulate_launch(emulated_kernel *kernel, unsigned groups, size_t memory_size,
                    void *const arguments[]);

void emulate_barrier(void);

/* Waits for this thread's warp, and returns the values of its lanes. */
const uint32_t *emulate_exchange(uint32_t value);

/* Ends the program, as a fault would end a kernel. */
__attribute__((noreturn)) void emulate_fault(const char *reason);

/* Exactly `size` bytes, aligned as CUDA's are and full of rubbish; or NULL. */
void *emulate_memory(size_t size);

#ifdef __cplusplus
}
#endif

#endif
