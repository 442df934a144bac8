/* Any values and settings keep every promise, and give one stream on two instruction sets. */
#include "codecs.h"

#include "base/bytes.h"
#include "codec/rules/format.h"

#include <math.h>

/* An input is this, and then the values. */
struct preamble {
    uint8_t type, big_endian, mode, preset, rewritable, fill_count, has_valid_range;
    uint16_t columns, rows, tile_shape[AXES];
    double bound, valid_min, valid_max;
    double fills[HAUL_MAX_FILLS];
};

static enum haul_status write_input(struct haul_codec *codec, const struct specimen *specimen,
                                    void *out, size_t capacity, size_t *size)
{
    (void)codec;
    const struct haul_array *array = &specimen->array;
    const struct haul_settings *settings = &specimen->settings;
    struct preamble preamble = {
        .type = (uint8_t)(array->type - HAUL_F32),
        .big_endian = array->big_endian,
        .mode = (uint8_t)settings->mode,
        .preset = (uint8_t)settings->preset,
        .rewritable = settings->rewritable,
        .fill_count = (uint8_t)settings->fill_count,
        .has_valid_range = settings->has_valid_range,
        .columns = (uint16_t)fast_axis(array, 0),
        .rows = (uint16_t)fast_axis(array, 1),
        .bound = settings->bound,
        .valid_min = settings->valid_min,
        .valid_max = settings->valid_max,
    };
    memcpy(preamble.fills, settings->fills, sizeof preamble.fills);
    for (size_t axis = 0; axis < AXES; axis++)
        preamble.tile_shape[axis] = (uint16_t)settings->tile_shape[axis];
    if (capacity < sizeof preamble)
        return HAUL_NO_SPACE;
    *size = smaller(capacity, sizeof preamble + specimen->values.size);
    put_bytes(put_bytes(out, &preamble, sizeof preamble), specimen->values.at,
              *size - sizeof preamble);
    return HAUL_OK;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    return mutate_or_restart(bytes, size, capacity, seed, write_input);
}

static struct specimen read_input(const struct preamble *preamble, const uint8_t *values,
                                  size_t size)
{
    enum haul_type type = HAUL_F32 + preamble->type % TYPE_COUNT;
    size_t count = size / haul_type_size(type);
    size_t columns = larger(1, smaller(preamble->columns, count));
    size_t rows = larger(1, smaller(preamble->rows, count / columns));
    size_t planes = count / columns / rows;
    struct specimen specimen = {
        .array = ARRAY(type, planes, rows, columns),
        .settings = {.mode = preamble->mode % (HAUL_RATIO + 1),
                     .preset = preamble->preset % (HAUL_SMALL + 1),
                     .rewritable = preamble->rewritable % 2,
                     .fill_count = preamble->fill_count % (HAUL_MAX_FILLS + 1)},
        .values = buffer_copy(values, planes * rows * columns * haul_type_size(type), size % 8),
    };
    specimen.array.big_endian = preamble->big_endian % 2;
    specimen.settings.bound = specimen.settings.mode == HAUL_LOSSLESS ? 0 : fabs(preamble->bound);
    memcpy(specimen.settings.fills, preamble->fills, sizeof preamble->fills);
    for (size_t axis = 0; axis < AXES; axis++)
        specimen.settings.tile_shape[axis] = preamble->tile_shape[axis];
    if (preamble->has_valid_range % 2)
        set_valid_range(&specimen.settings, preamble->valid_min, preamble->valid_max);
    return specimen;
}

/* Gives no bytes if the settings or, for a relative bound or a target, the values are refused. */
static struct buffer compress(struct haul_codec *codec, const struct specimen *specimen)
{
    struct buffer stream = buffer_make(haul_compress_bound(&specimen->array), 0);
    enum haul_status status = write_stream(codec, specimen, stream.at, stream.size, &stream.size);
    REQUIRE(status == HAUL_OK || status == HAUL_BAD_ARGUMENT || status == HAUL_BAD_INPUT);
    stream.size = status == HAUL_OK ? stream.size : 0;
    return stream;
}

/* Gives the specimen that a stream decodes to, with the bound that it kept. */
static struct specimen decompress(struct buffer stream)
{
    struct haul_info info;
    REQUIRE(haul_inspect(stream.at, stream.size, &info, NULL) == HAUL_OK);
    struct specimen decoded = {info.array, info.settings, buffer_make(info.size, 0), 0};
    if (info.settings.mode != HAUL_POINTWISE) {
        decoded.settings.mode = HAUL_ABSOLUTE;
        decoded.settings.bound = info.absolute_bound;
    }
    REQUIRE(haul_decompress(fuzzer_codec(false), stream.at, stream.size, decoded.values.at,
                            info.size, NULL) == HAUL_OK);
    return decoded;
}

static void require_no_drift(const struct specimen *decoded)
{
    struct buffer stream = compress(fuzzer_codec(false), decoded);
    struct specimen second = decompress(stream);
    REQUIRE(buffer_equal(second.values, decoded->values));
    specimen_release(&second);
    buffer_release(stream);
}

static void require_promises(const struct specimen *specimen, struct buffer stream)
{
    const struct haul_settings *asked = &specimen->settings;
    struct specimen decoded = decompress(stream);
    double bound = decoded.settings.bound;
    REQUIRE(!specimen_broken_promise(specimen, decoded.values.at, bound));
    if (asked->mode == HAUL_PSNR)
        REQUIRE(specimen_psnr(specimen, decoded.values.at) >= asked->bound);
    else if (asked->mode == HAUL_RATIO)
        REQUIRE(decoded.values.size == 0 ||
                (double)decoded.values.size / (double)stream.size >= asked->bound);
    else
        REQUIRE(asked->mode == HAUL_RELATIVE || bound <= asked->bound);
    decoded.settings.rewritable = asked->rewritable;
    if (asked->preset == HAUL_FAST || asked->rewritable)
        require_no_drift(&decoded);
    specimen_release(&decoded);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct preamble preamble;
    if (size < sizeof preamble)
        return 0;
    memcpy(&preamble, bytes, sizeof preamble);
    struct specimen specimen =
        read_input(&preamble, bytes + sizeof preamble, size - sizeof preamble);
    struct buffer reference = compress(fuzzer_codec(true), &specimen);
    struct buffer stream = compress(fuzzer_codec(false), &specimen);
    REQUIRE(buffer_equal(stream, reference));
    if (stream.size > 0)
        require_promises(&specimen, stream);
    buffer_release(stream);
    buffer_release(reference);
    specimen_release(&specimen);
    return 0;
}
