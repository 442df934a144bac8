#include "codecs.h"

struct haul_codec *fuzzer_codec(bool portable)
{
    static struct haul_codec *codecs[2];
    if (!codecs[portable]) {
        setenv("SHORTHAUL_ISA", portable ? "portable" : "", true);
        REQUIRE(haul_codec_create(1, &codecs[portable], NULL) == HAUL_OK);
    }
    return codecs[portable];
}

size_t mutate_or_restart(uint8_t *bytes, size_t size, size_t capacity, unsigned seed, writer *write)
{
    struct random random = {seed};
    if (!one_in(&random, 64))
        return LLVMFuzzerMutate(bytes, size, capacity);
    struct specimen specimen = specimen_draw(seed, one_in(&random, 32) ? 100000 : 1200);
    enum haul_status status = write(fuzzer_codec(false), &specimen, bytes, capacity, &size);
    specimen_release(&specimen);
    return status == HAUL_OK ? size : LLVMFuzzerMutate(bytes, size, capacity);
}
