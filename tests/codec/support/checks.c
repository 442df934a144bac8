#include "checks.h"

#include <inttypes.h>
#include <stdlib.h>

int set_up_codec(void **state)
{
    *state = make_codec(1);
    return 0;
}

int tear_down_codec(void **state)
{
    haul_codec_destroy(*state);
    return 0;
}

struct haul_codec *make_codec(unsigned threads)
{
    struct haul_codec *codec;
    assert_ok(haul_codec_create(threads, &codec, NULL));
    return codec;
}

struct haul_codec *make_codec_for(enum haul_isa isa, unsigned threads)
{
    setenv("SHORTHAUL_ISA", haul_isa_name(isa), true);
    struct haul_codec *codec = make_codec(threads);
    unsetenv("SHORTHAUL_ISA");
    assert_string_equal(haul_codec_isa(codec), haul_isa_name(isa));
    return codec;
}

static size_t skew_of(const struct specimen *specimen)
{
    return specimen->seed % 64;
}

static struct buffer written_by(writer *write, struct haul_codec *codec,
                                const struct specimen *specimen, size_t capacity)
{
    struct buffer room = buffer_make(capacity, skew_of(specimen));
    size_t size = 0;
    assert_ok(write(codec, specimen, room.at, capacity, &size));
    assert_in_range(size, 1, capacity);
    struct buffer written = buffer_copy(room.at, size, skew_of(specimen));
    buffer_release(room);
    return written;
}

void expect_capacities_respected(struct haul_codec *codec, const struct specimen *specimen,
                                 writer *write)
{
    const char fence[] = "beyond the capacity";
    /* With this much room, tiles are encoded in place rather than copied there. */
    size_t ample = 32 * specimen->values.size + 8192;
    struct buffer expected = written_by(write, codec, specimen, ample);
    const size_t capacities[] = {0, 9, expected.size / 2, expected.size - 1, expected.size};
    for (size_t index = 0; index < COUNT_OF(capacities); index++) {
        size_t capacity = capacities[index];
        struct buffer room = buffer_make(capacity, 0);
        buffer_append(&room, fence, sizeof fence);
        enum haul_status status = write(codec, specimen, room.at, capacity, &room.size);
        assert_memory_equal(room.at + capacity, fence, sizeof fence);
        assert_int_equal(status, capacity < expected.size ? HAUL_NO_SPACE : HAUL_OK);
        assert_true(status != HAUL_OK || buffer_equal(expected, room));
        buffer_release(room);
    }
    buffer_release(expected);
}

struct buffer stream_of(struct haul_codec *codec, const struct specimen *specimen)
{
    return written_by(write_stream, codec, specimen, haul_compress_bound(&specimen->array));
}

struct buffer frame_of(struct haul_codec *codec, const struct specimen *specimen)
{
    return written_by(write_frame, codec, specimen, haul_message_bound(specimen->values.size));
}

struct buffer round_trip(struct haul_codec *codec, const struct specimen *specimen)
{
    struct buffer stream = stream_of(codec, specimen);
    struct buffer values = values_of_stream(codec, stream, skew_of(specimen));
    buffer_release(stream);
    return values;
}

struct buffer values_of_stream(struct haul_codec *codec, struct buffer stream, size_t skew)
{
    struct haul_info info;
    assert_ok(haul_inspect(stream.at, stream.size, &info, NULL));
    struct buffer values = buffer_make(info.size, skew);
    assert_ok(haul_decompress(codec, stream.at, stream.size, values.at, values.size, NULL));
    return values;
}

struct buffer values_of_frame(struct haul_codec *codec, struct buffer frame, size_t skew)
{
    size_t size = 0;
    assert_ok(haul_message_size(frame.at, frame.size, &size, NULL));
    struct buffer values = buffer_make(size, skew);
    assert_ok(haul_message_decompress(codec, frame.at, frame.size, values.at, values.size, NULL));
    return values;
}

void expect_same(const struct specimen *specimen, const char *what, struct buffer expected,
                 struct buffer actual)
{
    bool same = buffer_equal(expected, actual);
    buffer_release(actual);
    if (!same)
        fail_msg("seed %" PRIu64 ", %s: other bytes than expected: %s", specimen->seed,
                 haul_type_name(specimen->array.type), what);
}

void expect_promises_kept(const struct specimen *specimen, struct buffer decoded, double bound)
{
    assert_int_equal(decoded.size, specimen->values.size);
    const char *broken = specimen_broken_promise(specimen, decoded.at, bound);
    if (broken)
        fail_msg("seed %" PRIu64 ", %s, bound %a: %s", specimen->seed,
                 haul_type_name(specimen->array.type), bound, broken);
}
