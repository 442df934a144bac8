/* Open MPI's launcher, and others that serve PMIx. The library is opened only under one of them. */
#include "preload/layer/launcher.h"

#include <dlfcn.h>
#include <pmix.h>
#include <stdlib.h>

/* How long a busy server on another node may take to hand over a rank's keys. */
enum {
    PATIENCE_SECONDS = 30
};

static void *library;
static pmix_proc_t self;

#define PMIX(name) ((__typeof__(&PMIx_##name))dlsym(library, "PMIx_" #name))

static void close_pmix(void)
{
    PMIX(Finalize)(NULL, 0);
}

static bool announce(void)
{
    if (!getenv("PMIX_NAMESPACE"))
        return false;
    library = dlopen("libpmix.so.2", RTLD_LAZY | RTLD_GLOBAL);
    if (!library || PMIX(Init)(&self, NULL, 0) != PMIX_SUCCESS)
        return false;
    pmix_value_t present = {.type = PMIX_BOOL, .data.flag = true};
    if (PMIX(Put)(PMIX_GLOBAL, LAUNCHER_KEY, &present) == PMIX_SUCCESS &&
        PMIX(Commit)() == PMIX_SUCCESS)
        return true;
    close_pmix();
    return false;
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

/* A fence need not have brought the keys of other nodes here, so a miss is checked at the source.
 * That must be spared a rank of this node: the server would wait for its key to appear. */
static bool has_announced(int rank)
{
    pmix_value_t value;
    return get((pmix_rank_t)rank, LAUNCHER_KEY, &from_this_node, &value) ||
           (!is_on_this_node((pmix_rank_t)rank) &&
            get((pmix_rank_t)rank, LAUNCHER_KEY, &from_any_node, &value));
}

const struct launcher pmix_launcher = {announce, has_announced, close_pmix};
