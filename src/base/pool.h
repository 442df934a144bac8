/* A pool of threads that help the caller with one task at a time. */
#ifndef HAUL_BASE_POOL_H
#define HAUL_BASE_POOL_H

#include <shorthaul/base.h>

#define HAUL_MAX_THREADS 1024

struct haul_pool;

/* `threads` counts the caller. */
enum haul_status haul_pool_create(unsigned threads, struct haul_pool **pool,
                                  struct haul_error *error);
void haul_pool_destroy(struct haul_pool *pool);

/* Runs `task` on the caller, as thread 0, and on each other thread that is ready before the caller
 * has finished; returns when all have. A task must therefore claim its work piece by piece, and
 * nobody waits for a thread that is asleep, descheduled or lost in a fork. */
void haul_pool_run(struct haul_pool *pool, void (*task)(void *context, unsigned thread),
                   void *context);

/* One step of waiting for another thread. `*steps` starts at 0. */
void haul_pool_relax(unsigned *steps);

#endif
