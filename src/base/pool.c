#include "base/pool.h"

#include "base/error.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Waking a thread costs as much as compressing a megabyte, so an idle one first polls for some
 * tens of microseconds. */
enum {
    PAUSE_STEPS = 256,
    STEPS_BEFORE_SLEEP = 512,
};

/* The pool's state is one word, so that a helper joins a task only while it is open. */
#define HELPERS ((uint64_t)0xffff) /* how many are in the task */
#define OPEN ((uint64_t)1 << 16)
#define STOPPING ((uint64_t)1 << 17)
#define ROUND ((uint64_t)1 << 18) /* the rest counts tasks */

struct helper {
    struct haul_pool *pool;
    pthread_t thread;
};

struct haul_pool {
    _Atomic uint64_t state;
    void (*task)(void *context, unsigned thread);
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    atomic_uint sleepers;
    pid_t process; /* a forked child has the pool but not its threads */
    unsigned helper_count;
    struct helper helpers[];
};

void haul_pool_relax(unsigned *steps)
{
    if (++*steps > PAUSE_STEPS) {
        sched_yield();
        return;
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static uint64_t await_round_after(struct haul_pool *pool, uint64_t round)
{
    for (unsigned steps = 0; steps < STEPS_BEFORE_SLEEP; haul_pool_relax(&steps))
        if (pool->state / ROUND != round)
            return pool->state;
    pthread_mutex_lock(&pool->lock);
    pool->sleepers++;
    while (pool->state / ROUND == round)
        pthread_cond_wait(&pool->wake, &pool->lock);
    pool->sleepers--;
    pthread_mutex_unlock(&pool->lock);
    return pool->state;
}

static void *help(void *argument)
{
    struct helper *self = argument;
    struct haul_pool *pool = self->pool;
    for (uint64_t state = 0; !(state & STOPPING);) {
        state = await_round_after(pool, state / ROUND);
        while ((state & OPEN) && !atomic_compare_exchange_weak(&pool->state, &state, state + 1))
            continue;
        if (state & OPEN) {
            pool->task(pool->context, 1 + (unsigned)(self - pool->helpers));
            pool->state--;
        }
    }
    return NULL;
}

static void start_round(struct haul_pool *pool, uint64_t flag)
{
    pool->state += ROUND + flag;
    if (pool->sleepers > 0 && getpid() == pool->process) {
        pthread_mutex_lock(&pool->lock);
        pthread_cond_broadcast(&pool->wake);
        pthread_mutex_unlock(&pool->lock);
    }
}

void haul_pool_run(struct haul_pool *pool, void (*task)(void *context, unsigned thread),
                   void *context)
{
    pool->task = task;
    pool->context = context;
    start_round(pool, OPEN);
    task(context, 0);
    pool->state -= OPEN;
    for (unsigned steps = 0; pool->state & HELPERS;)
        haul_pool_relax(&steps);
}

/* Helpers block the signals that can be sent to a process, so that those reach the program's own
 * threads. Returns an errno value. */
static int start_helpers(struct haul_pool *pool, unsigned count)
{
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGSEGV);
    pthread_sigmask(SIG_BLOCK, &blocked, &previous);
    int failure = 0;
    while (pool->helper_count < count && !failure) {
        struct helper *helper = &pool->helpers[pool->helper_count];
        helper->pool = pool;
        failure = pthread_create(&helper->thread, NULL, help, helper);
        pool->helper_count += !failure;
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return failure;
}

enum haul_status haul_pool_create(unsigned threads, struct haul_pool **pool,
                                  struct haul_error *error)
{
    struct haul_pool *made = calloc(1, sizeof *made + (threads - 1) * sizeof(struct helper));
    if (!made)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for %u threads", threads);
    pthread_mutex_init(&made->lock, NULL);
    pthread_cond_init(&made->wake, NULL);
    made->process = getpid();
    int failure = threads > 1 ? start_helpers(made, threads - 1) : 0;
    if (failure) {
        haul_pool_destroy(made);
        return haul_fail(error, HAUL_SYSTEM_ERROR, "cannot start %u threads: %s", threads,
                         strerror(failure));
    }
    *pool = made;
    return HAUL_OK;
}

void haul_pool_destroy(struct haul_pool *pool)
{
    if (pool && getpid() == pool->process) {
        start_round(pool, STOPPING);
        for (unsigned index = 0; index < pool->helper_count; index++)
            pthread_join(pool->helpers[index].thread, NULL);
        pthread_cond_destroy(&pool->wake);
        pthread_mutex_destroy(&pool->lock);
    }
    free(pool);
}
