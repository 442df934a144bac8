/* Locks that cost nothing unless the program runs under MPI_THREAD_MULTIPLE. */
#ifndef HAUL_PRELOAD_LOCK_H
#define HAUL_PRELOAD_LOCK_H

#include <pthread.h>
#include <stdbool.h>

/* Recursive, because an error handler may call MPI while the layer holds a lock. */
#define LOCK_INITIALIZER PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP

extern bool threads_share_mpi;

static inline void lock(pthread_mutex_t *mutex)
{
    if (threads_share_mpi)
        pthread_mutex_lock(mutex);
}

static inline void unlock(pthread_mutex_t *mutex)
{
    if (threads_share_mpi)
        pthread_mutex_unlock(mutex);
}

#endif
