/* MPI_Init publishes a rank's addresses through these two calls, so a layer can add a key to them.
 * A PMIx client of the layer's own could be the wrong library, and some cannot start twice. */
#include "preload/front/binding.h"

#include <dlfcn.h>

enum {
    PMIX_ERROR = -1
};

// NOLINTBEGIN(readability-identifier-naming): PMIx's names
#pragma GCC visibility push(default)
int PMIx_Commit(void);
int PMIx_Fence_nb(const void *ranks, size_t rank_count, const void *options, size_t option_count,
                  any_function on_end, void *context);
#pragma GCC visibility pop
// NOLINTEND(readability-identifier-naming)

int PMIx_Commit(void)
{
    void *library = binding_library_of(__func__);
    if (!library)
        return PMIX_ERROR;
    if (front.before_pmix_commit)
        front.before_pmix_commit(library);
    return ((__typeof__(&PMIx_Commit))dlsym(library, __func__))();
}

int PMIx_Fence_nb(const void *ranks, size_t rank_count, const void *options, size_t option_count,
                  any_function on_end, void *context)
{
    void *library = binding_library_of(__func__);
    if (!library)
        return PMIX_ERROR;
    if (front.before_pmix_fence)
        front.before_pmix_fence(options, option_count);
    __typeof__(&PMIx_Fence_nb) fence = dlsym(library, __func__);
    return fence(ranks, rank_count, options, option_count, on_end, context);
}
