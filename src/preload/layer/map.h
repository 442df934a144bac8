/* A thread-safe map from MPI handles to the layer's records. A record begins with its entry, so
 * insertion cannot fail, and the entry that a search gives is the record. */
#ifndef HAUL_PRELOAD_MAP_H
#define HAUL_PRELOAD_MAP_H

#include "preload/layer/lock.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAP_BUCKET_BITS = 12
};

struct map_entry {
    uintptr_t key;
    struct map_entry *next;
};

/* Starts as zeros, which glibc takes for an unlocked mutex. */
struct map {
    pthread_mutex_t mutex;
    atomic_size_t count;
    struct map_entry *buckets[1 << MAP_BUCKET_BITS];
};

void map_insert(struct map *map, struct map_entry *entry, uintptr_t key);
void *map_find(struct map *map, uintptr_t key);

/* Gives the record that was removed, or NULL. */
void *map_remove(struct map *map, uintptr_t key);

#endif
