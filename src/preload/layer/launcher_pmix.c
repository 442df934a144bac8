/* Open MPI's launcher, and others that serve PMIx. This borrows MPI's own client. */
#include "preload/layer/launcher.h"

#include "preload/layer/real.h"

#include <dlfcn.h>
#include <pmix.h>
#include <stdlib.h>

/* How long a busy server on another node may take to hand over a rank's keys. */
enum {
    PATIENCE_SECONDS = 10
};

static bool announced, fence_collected;
static void *library;
static pmix_proc_t self;

#define PMIX(name) ((__typeof__(&PMIx_##name))dlsym(library, "PMIx_" #name))

static void put_key(void *pmix)
{
    front->before_pmix_commit = NULL;
    const char *job = getenv("PMIX_NAMESPACE"), *rank = getenv("PMIX_RANK");
    if (!job || !rank)
        return;
    library = pmix;
    strncpy(self.nspace, job, PMIX_MAX_NSLEN);
    self.rank = (pmix_rank_t)strtoul(rank, NULL, 10);
    pmix_value_t present = {.type = PMIX_BOOL, .data.flag = true};
    announced = PMIX(Put)(PMIX_GLOBAL, LAUNCHER_KEY, &present) == PMIX_SUCCESS;
}

/* Open MPI can be told to leave keys on their nodes until they are asked for. */
static void note_fence(const void *options, size_t count)
{
    for (const pmix_info_t *option = options; count > 0; option++, count--)
        if (strcmp(option->key, PMIX_COLLECT_DATA) == 0)
            fence_collected |= option->value.type != PMIX_BOOL || option->value.data.flag;
}

static void announce(void)
{
    front->before_pmix_fence = note_fence;
    front->before_pmix_commit = put_key;
}

static bool is_in_use(void)
{
    return announced;
}

/* Only for keys whose values own no memory. */
static bool get(pmix_rank_t rank, const char *key, const pmix_info_t *how, pmix_value_t *value)
{
    pmix_proc_t process = self;
    process.rank = rank;
    pmix_key_t padded_key = {0};
    strncpy(padded_key, key, PMIX_MAX_KEYLEN);
    pmix_value_t *found = NULL;
    if (PMIX(Get)(&process, padded_key, how, 1, &found) != PMIX_SUCCESS)
        return false;
    *value = *found;
    free(found);
    return true;
}

static const pmix_info_t from_this_node = {.key = PMIX_IMMEDIATE,
                                           .value = {.type = PMIX_BOOL, .data.flag = true}};
static const pmix_info_t from_any_node = {
    .key = PMIX_TIMEOUT, .value = {.type = PMIX_INT, .data.integer = PATIENCE_SECONDS}};

static bool is_on_this_node(pmix_rank_t rank)
{
    pmix_value_t own, other;
    return get(self.rank, PMIX_NODEID, &from_this_node, &own) &&
           get(rank, PMIX_NODEID, &from_this_node, &other) && own.data.uint32 == other.data.uint32;
}

/* A server may wait for a missing key, so another node is asked only if it could have this one. */
static bool has_announced(int rank)
{
    pmix_value_t value;
    if (get((pmix_rank_t)rank, LAUNCHER_KEY, &from_this_node, &value))
        return true;
    return !is_on_this_node((pmix_rank_t)rank) && !fence_collected &&
           get((pmix_rank_t)rank, LAUNCHER_KEY, &from_any_node, &value);
}

const struct launcher pmix_launcher = {announce, is_in_use, has_announced};
