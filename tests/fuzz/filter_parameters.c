/* Any parameters are refused with a reason, or are written back in a form that reads the same. */
#include "filter/parameters.h"
#include "fuzzer.h"

#include <string.h>

struct parameters {
    unsigned at[HAUL_HDF5_MAX_PARAMETERS + 1]; /* room for one too many */
    size_t count;
};

static bool rewrite(const struct parameters *in, struct parameters *out)
{
    struct haul_filter filter;
    struct haul_error error = {0};
    enum haul_status status = haul_filter_read(in->at, in->count, &filter, &error);
    if (status == HAUL_OK)
        status = haul_filter_write(&filter, out->at, &out->count, &error);
    REQUIRE(status == HAUL_OK || (status == error.status && error.message[0] != '\0'));
    return status == HAUL_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct parameters given = {.count = size / sizeof(unsigned)}, once = {0}, twice = {0};
    if (size > sizeof given.at)
        return -1;
    memcpy(given.at, bytes, size);
    if (!rewrite(&given, &once))
        return 0;
    REQUIRE(once.count <= HAUL_HDF5_MAX_PARAMETERS);
    REQUIRE(rewrite(&once, &twice));
    REQUIRE(once.count == twice.count && memcmp(once.at, twice.at, sizeof once.at) == 0);
    return 0;
}
