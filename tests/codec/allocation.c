/* The library's use of the heap. The linker sends its allocations through the wrappers here. */
#include "support/checks.h"

#include "codec/header.h"
#include "codec/workspace.h"

static size_t allocations;
static size_t failing_allocation; /* counted from 1; 0 if none fails */

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t size);
void *__wrap_aligned_alloc(size_t alignment, size_t size);

static bool grant(void)
{
    return ++allocations != failing_allocation;
}

void *__wrap_malloc(size_t size)
{
    return grant() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return grant() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *memory, size_t size)
{
    return grant() ? __real_realloc(memory, size) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return grant() ? __real_aligned_alloc(alignment, size) : NULL;
}

static void message_calls_never_allocate(void **state)
{
    (void)state;
    for (enum texture texture = 0; texture < TEXTURE_COUNT; texture++) {
        struct haul_codec *codec = make_codec(2);
        struct specimen message =
            specimen_make((struct haul_array)ARRAY(HAUL_F64, 40000), texture, 0);
        struct buffer frame = buffer_make(haul_message_bound(message.values.size), 0);
        size_t size = 0;
        allocations = 0;
        assert_int_equal(write_frame(codec, &message, frame.at, 10, &size), HAUL_NO_SPACE);
        assert_ok(write_frame(codec, &message, frame.at, frame.size, &frame.size));
        assert_ok(haul_message_size(frame.at, frame.size, &size, NULL));
        assert_ok(
            haul_message_decompress(codec, frame.at, frame.size, message.values.at, size, NULL));
        assert_int_equal(allocations, 0);
        buffer_release(frame);
        specimen_release(&message);
        haul_codec_destroy(codec);
    }
}

/* Callers allocate what haul_inspect says, so a short stream must not be able to ask for much. */
static void an_absurd_size_is_refused_before_any_allocation(void **state)
{
    (void)state;
    struct haul_codec *codec = make_codec(1);
    for (size_t turn = 0; turn < 2 * TYPE_COUNT; turn++) {
        struct haul_array array = ARRAY(HAUL_F32 + turn / 2, (uint64_t)1 << 40);
        struct haul_settings settings = {.preset = turn % 2 ? HAUL_SMALL : HAUL_FAST};
        struct plan plan;
        assert_ok(haul_plan_make(&array, &settings, NULL, &plan, NULL));
        uint8_t stream[2 * MAX_HEADER_SIZE] = {0}, value[16];
        haul_header_write(&plan, stream);
        struct haul_info info;
        const uint64_t one = 1;
        allocations = 0;
        assert_refused(haul_inspect(stream, sizeof stream, &info, &error), HAUL_DAMAGED,
                       "truncated");
        assert_refused(haul_decompress(codec, stream, sizeof stream, value, SIZE_MAX, &error),
                       HAUL_DAMAGED, "truncated");
        assert_refused(haul_decompress_region(codec, stream, sizeof stream, &one, &one, value,
                                              sizeof value, &error),
                       HAUL_DAMAGED, "truncated");
        assert_int_equal(allocations, 0);
    }
    haul_codec_destroy(codec);
}

static enum haul_status discard(void *context, const void *bytes, size_t size,
                                struct haul_error *error)
{
    (void)context;
    (void)bytes;
    (void)size;
    (void)error;
    return HAUL_OK;
}

/* Makes one of each object, and stops at the first failure. */
static enum haul_status use_everything(struct haul_error *error)
{
    const struct haul_array array = ARRAY(HAUL_F32, 100);
    const struct haul_settings settings = {0}, target = {.mode = HAUL_RATIO, .bound = 2};
    const float values[100] = {0};
    uint8_t stream[2048];
    struct cursor cursor = {stream, 0};
    struct haul_codec *codec = NULL;
    struct haul_survey *survey = NULL;
    struct haul_encoder *encoder = NULL;
    struct haul_decoder *decoder = NULL;
    enum haul_status status = haul_codec_create(2, &codec, error);
    if (status == HAUL_OK)
        status = haul_compress(codec, &array, values, &settings, stream, sizeof stream,
                               &cursor.left, error);
    if (status == HAUL_OK)
        status = haul_find_bound(codec, &array, values, &target, &(double){0}, error);
    if (status == HAUL_OK)
        status = haul_survey_create(codec, &array, &settings, &survey, error);
    if (status == HAUL_OK)
        status = haul_encoder_create(codec, &array, &settings, NULL,
                                     (struct haul_sink){discard, NULL}, &encoder, error);
    if (status == HAUL_OK)
        status = haul_decoder_create(codec, cursor_source(&cursor), &decoder, error);
    haul_decoder_destroy(decoder);
    haul_encoder_destroy(encoder);
    haul_survey_destroy(survey);
    haul_codec_destroy(codec);
    return status;
}

/* Under AddressSanitizer, this also shows that a failure leaks nothing. */
static void a_failure_of_any_allocation_is_reported(void **state)
{
    (void)state;
    allocations = 0;
    assert_ok(use_everything(NULL));
    size_t needed = allocations;
    assert_true(needed > 0);
    for (failing_allocation = needed; failing_allocation > 0; failing_allocation--) {
        allocations = 0;
        assert_refused(use_everything(&error), HAUL_NO_MEMORY, "out of memory");
    }
}

/* A codec grows for larger tiles and other types, and keeps what it has if it cannot. */
static void a_codec_outlives_a_failure_to_grow(void **state)
{
    (void)state;
    struct specimen specimen =
        specimen_make((struct haul_array)ARRAY(HAUL_F16, 200, 200), SMOOTH, 0.5);
    specimen.settings.preset = HAUL_SMALL;
    struct haul_codec *codec = make_codec(2);
    struct buffer stream = stream_of(codec, &specimen), values = values_of_stream(codec, stream, 0);
    struct buffer room = buffer_make(values.size, 0);
    for (size_t turn = 0; turn < 2 * WORKSPACE_BUFFERS; turn++) {
        haul_codec_destroy(codec);
        codec = make_codec(2);
        struct haul_error error = {0};
        failing_allocation = allocations + 1 + turn / 2;
        enum haul_status status =
            turn % 2 ? haul_decompress(codec, stream.at, stream.size, room.at, room.size, &error)
                     : haul_compress(codec, &specimen.array, specimen.values.at, &specimen.settings,
                                     room.at, room.size, &(size_t){0}, &error);
        failing_allocation = 0;
        assert_int_equal(status, HAUL_NO_MEMORY);
        assert_non_null(strstr(error.message, "out of memory"));
        if (turn % 16 < 2)
            expect_same(&specimen, "after a failure", values, round_trip(codec, &specimen));
    }
    haul_codec_destroy(codec);
    buffer_release(room);
    buffer_release(values);
    buffer_release(stream);
    specimen_release(&specimen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(message_calls_never_allocate),
        cmocka_unit_test(an_absurd_size_is_refused_before_any_allocation),
        cmocka_unit_test(a_failure_of_any_allocation_is_reported),
        cmocka_unit_test(a_codec_outlives_a_failure_to_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
