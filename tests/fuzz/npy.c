/* Any bytes are refused with a message, or give a header that survives being written and read. */
#include "io/npy.h"
#include "fuzzer.h"

#include <string.h>

static void require_round_trip(const struct haul_npy *npy)
{
    char header[HAUL_NPY_HEADER_CAPACITY];
    size_t size = haul_npy_write(npy, header);
    struct haul_npy again;
    REQUIRE(size % 64 == 0);
    REQUIRE(haul_npy_parse(header, size, &again, NULL) == HAUL_OK);
    REQUIRE(strcmp(again.type, npy->type) == 0);
    REQUIRE(again.big_endian == npy->big_endian && again.fortran_order == npy->fortran_order);
    REQUIRE(again.rank == npy->rank);
    REQUIRE(memcmp(again.shape, npy->shape, npy->rank * sizeof *npy->shape) == 0);
}

static void parse(const uint8_t *bytes, size_t size)
{
    struct haul_npy npy;
    struct haul_error error = {0};
    if (haul_npy_parse(bytes, size, &npy, &error) == HAUL_OK)
        require_round_trip(&npy);
    else
        REQUIRE(error.message[0] != '\0');
}

/* The length field would stop most mutations, so each input is also tried as a bare dictionary. */
static void parse_as_dictionary(const uint8_t *bytes, size_t size)
{
    const uint8_t prefix[] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, size & 0xff, size >> 8 & 0xff};
    uint8_t *header = malloc(sizeof prefix + size);
    REQUIRE(header);
    memcpy(header, prefix, sizeof prefix);
    memcpy(header + sizeof prefix, bytes, size);
    parse(header, sizeof prefix + size);
    free(header);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    parse(bytes, size);
    parse_as_dictionary(bytes, size);
    return 0;
}
