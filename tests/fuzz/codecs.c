#include "codecs.h"

#include "support/small_examples.h"

#include "codec/records.h"

struct haul_codec *fuzzer_codec(bool portable)
{
    static struct haul_codec *codecs[2];
    if (!codecs[portable]) {
        setenv("SHORTHAUL_ISA", portable ? "portable" : "", true);
        REQUIRE(haul_codec_create(1, &codecs[portable], NULL) == HAUL_OK);
    }
    return codecs[portable];
}

/* Few random specimens are smooth and long enough for the preset `small` to interpolate them. */
static struct specimen draw_start(unsigned seed, struct random *random)
{
    if (one_in(random, 2))
        return specimen_draw_mixed(seed, one_in(random, 32) ? 100000 : 1200);
    return small_example_specimen(&small_examples[random_below(random, small_example_count)], seed);
}

size_t mutate_or_restart(uint8_t *bytes, size_t size, size_t capacity, unsigned seed, writer *write)
{
    struct random random = {seed};
    if (!one_in(&random, 64))
        return LLVMFuzzerMutate(bytes, size, capacity);
    struct specimen specimen = draw_start(seed, &random);
    enum haul_status status = write(fuzzer_codec(false), &specimen, bytes, capacity, &size);
    specimen_release(&specimen);
    return status == HAUL_OK ? size : LLVMFuzzerMutate(bytes, size, capacity);
}

/* Makes the last record's size fit what is there, so that bytes can be inserted or removed. */
static void mend_last_record(uint8_t *stream, size_t size)
{
    struct haul_info info;
    if (haul_inspect(stream, size, &info, NULL) != HAUL_OK || info.tile_count == 0)
        return;
    size_t end = size - info.tile_count * INDEX_ENTRY_SIZE;
    size_t start = load_integer(stream + size - INDEX_ENTRY_SIZE, INDEX_ENTRY_SIZE);
    if (start < end - RECORD_FRAMING)
        put_integer(stream + start, end - start, RECORD_SIZE_FIELD);
}

size_t mutate_stream(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    size = mutate_or_restart(bytes, size, capacity, seed, write_stream);
    if (seed % 8 != 0)
        mend_last_record(bytes, size);
    return size;
}

bool decode_whole(struct haul_codec *codec, const uint8_t *bytes, size_t size, struct buffer values)
{
    struct haul_error error = {0};
    enum haul_status status = haul_decompress(codec, bytes, size, values.at, values.size, &error);
    REQUIRE(status == HAUL_OK || (status == error.status && error.message[0] != '\0'));
    return status == HAUL_OK;
}
