#include "preload/layer/map.h"

/* The link that leads to the entry of `key`, or that ends its chain. */
static struct map_entry **locate(struct map *map, uintptr_t key)
{
    /* Fibonacci hashing spreads aligned pointers and consecutive integers alike. */
    uint64_t hash = key * UINT64_C(0x9e3779b97f4a7c15);
    struct map_entry **link = &map->buckets[hash >> (64 - MAP_BUCKET_BITS)];
    while (*link && (*link)->key != key)
        link = &(*link)->next;
    return link;
}

void map_insert(struct map *map, struct map_entry *entry, uintptr_t key)
{
    *entry = (struct map_entry){.key = key};
    lock(&map->mutex);
    *locate(map, key) = entry;
    map->count++;
    unlock(&map->mutex);
}

void *map_find(struct map *map, uintptr_t key)
{
    if (map->count == 0)
        return NULL;
    lock(&map->mutex);
    struct map_entry *entry = *locate(map, key);
    unlock(&map->mutex);
    return entry;
}

void *map_remove(struct map *map, uintptr_t key)
{
    lock(&map->mutex);
    struct map_entry **link = locate(map, key);
    struct map_entry *entry = *link;
    if (entry) {
        *link = entry->next;
        map->count--;
    }
    unlock(&map->mutex);
    return entry;
}
