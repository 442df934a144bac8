/* The codec on a device gives the CPU's bytes, and the CPU's verdicts. */
#include "support.h"

#include "gpu/opencl.h"
#include "support/checks.h"
#include "support/examples.h"

#include <shorthaul/gpu_codec.h>

#include <stdlib.h>

static struct haul_codec *cpu, *gpu;

static int set_up(void **state)
{
    (void)state;
    cpu = make_codec(1);
    return haul_codec_create_on(test_device(), &gpu, NULL);
}

static int tear_down(void **state)
{
    (void)state;
    haul_codec_destroy(gpu);
    haul_codec_destroy(cpu);
    return 0;
}

/* Oclgrind takes about a second for a thousand values. */
static size_t by_speed(size_t on_oclgrind, size_t otherwise)
{
    return strstr(haul_device_name(test_device()), "Oclgrind") ? on_oclgrind : otherwise;
}

/* Finishes a call that wrote to `memory`, which it frees. */
static enum haul_status collect(enum haul_status queued, void *memory, struct buffer *bytes,
                                struct haul_error *error)
{
    size_t size = 0;
    enum haul_status status = queued == HAUL_OK ? haul_gpu_finish(gpu, &size, error) : queued;
    *bytes = buffer_make(status == HAUL_OK ? size : 0, 0);
    test_download(bytes->at, memory, bytes->size);
    haul_device_free(test_device(), memory);
    return status;
}

static enum haul_status compress(const struct specimen *specimen, size_t capacity,
                                 struct buffer *stream, struct haul_error *error)
{
    void *values = test_upload(specimen->values.at, specimen->values.size);
    void *room = test_upload(NULL, capacity);
    enum haul_status status = collect(haul_gpu_compress(gpu, &specimen->array, values,
                                                        &specimen->settings, room, capacity, error),
                                      room, stream, error);
    haul_device_free(test_device(), values);
    return status;
}

static enum haul_status decompress(const struct haul_header *header, struct buffer stream,
                                   size_t capacity, struct buffer *values, struct haul_error *error)
{
    void *bytes = test_upload(stream.at, stream.size);
    void *room = test_upload(NULL, capacity);
    enum haul_status status =
        collect(haul_gpu_decompress(gpu, header, bytes, stream.size, room, capacity, error), room,
                values, error);
    haul_device_free(test_device(), bytes);
    return status;
}

/* Buffers are exactly as large as they must be, so that any overrun shows. Releases the specimen.
 */
static void expect_agreement(struct specimen specimen)
{
    struct buffer stream = stream_of(cpu, &specimen), values = values_of_stream(cpu, stream, 0),
                  made;
    struct haul_error error;
    if (compress(&specimen, stream.size, &made, &error) != HAUL_OK)
        fail_msg("%s", error.message);
    expect_same(&specimen, "the device's stream", stream, made);
    if (decompress(NULL, stream, values.size, &made, &error) != HAUL_OK)
        fail_msg("%s", error.message);
    expect_same(&specimen, "the device's values", values, made);
    buffer_release(values);
    buffer_release(stream);
    specimen_release(&specimen);
}

static void every_path_gives_the_same_bytes(void **state)
{
    (void)state;
    for (size_t index = 0; index < COUNT_OF(examples); index++) {
        struct haul_array array = examples[index].array;
        size_t count = 1;
        for (unsigned axis = 0; axis < array.rank; axis++)
            count *= array.shape[axis];
        array.shape[0] = divide_up(array.shape[0], divide_up(count, by_speed(2500, count)));
        expect_agreement(specimen_make(array, examples[index].texture, examples[index].bound));
    }
}

static void random_arrays_give_the_same_bytes(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < by_speed(6, test_device_is_slow() ? 150 : 1000); seed++)
        expect_agreement(specimen_draw(seed, by_speed(300, seed % 10 ? 2000 : 200000)));
}

/* Stored tiles have records of every size at which XXH3 changes its method. */
static void checksums_agree_at_every_size(void **state)
{
    (void)state;
    const size_t lengths[] = {1, 2, 3, 6, 7, 15, 23, 30, 31, 35, 58, 59, 254, 255, 270, 271, 511};
    for (size_t index = 0; index < COUNT_OF(lengths); index++)
        expect_agreement(
            specimen_make((struct haul_array)ARRAY(HAUL_F32, lengths[index]), BITS, 0));
}

static void a_relative_bound_gives_the_same_bytes_and_refusals(void **state)
{
    (void)state;
    struct specimen specimen =
        specimen_make((struct haul_array)ARRAY(HAUL_F64, by_speed(2, 1000), 500), MASKED, 1e-3);
    specimen.settings.mode = HAUL_RELATIVE;
    struct buffer made;
    assert_refused(compress(&specimen, 0, &made, &error), HAUL_BAD_INPUT, "--fill");
    buffer_release(made);
    specimen.settings.fills[specimen.settings.fill_count++] = MASK_VALUE;
    expect_agreement(specimen);
}

static void calls_on_host_memory_give_the_same_bytes(void **state)
{
    (void)state;
    struct specimen specimen = specimen_make(
        (struct haul_array)ARRAY(HAUL_F32, by_speed(1, 3000), by_speed(100, 3100)), SMOOTH, 0.01);
    struct buffer stream = stream_of(cpu, &specimen), values = values_of_stream(cpu, stream, 0);
    expect_capacities_respected(gpu, &specimen, write_stream);
    expect_same(&specimen, "the device's stream", stream, stream_of(gpu, &specimen));
    struct buffer streamed = {0};
    assert_ok(decode_source(gpu, cursor_source(&(struct cursor){stream.at, stream.size}), &streamed,
                            NULL));
    expect_same(&specimen, "the values in pieces", values, streamed);
    buffer_release(values);
    buffer_release(stream);
    specimen_release(&specimen);
}

static void what_the_kernels_lack_goes_to_the_cpu_or_is_refused(void **state)
{
    (void)state;
    const struct {
        enum haul_type type;
        struct haul_settings settings;
    } cases[] = {
        {HAUL_I16, {0}},
        {HAUL_F16, {.mode = HAUL_RELATIVE, .bound = 1e-2}},
        {HAUL_C64, {.mode = HAUL_ABSOLUTE, .bound = 1e-2}},
        {HAUL_F32, {.mode = HAUL_POINTWISE, .bound = 1e-2}},
        {HAUL_F32, {.preset = HAUL_SMALL}},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        struct specimen specimen =
            specimen_make((struct haul_array)ARRAY(cases[index].type, 300), SMOOTH, 0);
        specimen.settings = cases[index].settings;
        struct buffer stream = stream_of(cpu, &specimen), values = round_trip(cpu, &specimen), made;
        expect_same(&specimen, "the stream", stream, stream_of(gpu, &specimen));
        expect_same(&specimen, "the values", values, values_of_stream(gpu, stream, 0));
        assert_refused(compress(&specimen, stream.size, &made, &error), HAUL_UNSUPPORTED, "host");
        buffer_release(made);
        assert_refused(decompress(NULL, stream, values.size, &made, &error), HAUL_UNSUPPORTED,
                       "host");
        buffer_release(made);
        buffer_release(values);
        buffer_release(stream);
        specimen_release(&specimen);
    }
}

static void a_target_is_sought_only_in_host_memory(void **state)
{
    (void)state;
    struct specimen specimen = specimen_make((struct haul_array)ARRAY(HAUL_F32, 100), SMOOTH, 60);
    specimen.settings.mode = HAUL_PSNR;
    struct buffer stream = stream_of(cpu, &specimen), made;
    expect_same(&specimen, "the stream", stream, stream_of(gpu, &specimen));
    assert_refused(compress(&specimen, stream.size, &made, &error), HAUL_UNSUPPORTED, "host");
    buffer_release(made);
    buffer_release(stream);
    specimen_release(&specimen);
}

static void expect_damage(const struct haul_header *header, struct buffer stream, size_t capacity)
{
    struct buffer made;
    enum haul_status status = decompress(header, stream, capacity, &made, NULL);
    assert_true(status == HAUL_DAMAGED || status == HAUL_BAD_INPUT || status == HAUL_UNSUPPORTED);
    buffer_release(made);
}

static void every_cut_and_flipped_byte_is_reported(void **state)
{
    (void)state;
    struct specimen specimen =
        specimen_make((struct haul_array)ARRAY(HAUL_F32, 20, 20), MASKED, 0.1);
    struct buffer stream = stream_of(cpu, &specimen);
    struct haul_header header;
    void *memory = test_upload(stream.at, stream.size);
    assert_ok(haul_gpu_inspect(gpu, memory, stream.size, &header, NULL, NULL));
    haul_device_free(test_device(), memory);
    for (size_t at = 0; at < stream.size; at += by_speed(17, 1)) {
        expect_damage(NULL, (struct buffer){stream.at, at, NULL}, specimen.values.size);
        stream.at[at] ^= 1 << at % 8;
        expect_damage(&header, stream, specimen.values.size);
        stream.at[at] ^= 1 << at % 8;
    }
    buffer_release(stream);
    specimen_release(&specimen);
}

static void wrong_calls_are_refused(void **state)
{
    (void)state;
    struct specimen specimen = specimen_make((struct haul_array)ARRAY(HAUL_F32, 500), NOISE, 0.01);
    struct buffer stream = stream_of(cpu, &specimen), made;
    assert_refused(compress(&specimen, stream.size - 1, &made, &error), HAUL_NO_SPACE,
                   "stream takes");
    buffer_release(made);
    assert_refused(decompress(NULL, stream, 1999, &made, &error), HAUL_NO_SPACE,
                   "array takes 2000");
    buffer_release(made);
    size_t size;
    assert_refused(haul_gpu_finish(gpu, &size, &error), HAUL_BAD_ARGUMENT, "no call");
    assert_refused(haul_gpu_finish(cpu, &size, &error), HAUL_BAD_ARGUMENT, "haul_codec_create_on");
    void *memory = test_upload(stream.at, stream.size), *room = test_upload(NULL, 2000);
    assert_ok(haul_gpu_decompress(gpu, NULL, memory, stream.size, room, 2000, NULL));
    assert_refused(haul_gpu_decompress(gpu, NULL, memory, stream.size, room, 2000, &error),
                   HAUL_BAD_ARGUMENT, "awaits haul_gpu_finish");
    assert_ok(collect(HAUL_OK, room, &made, NULL));
    haul_device_free(test_device(), memory);
    buffer_release(made);
    buffer_release(stream);
    specimen_release(&specimen);
}

/* The emulator has no streams, but OpenCL shows the same host code. */
static void a_call_is_finished_on_the_stream_that_has_it(void **state)
{
    (void)state;
    if (test_backend() != HAUL_OPENCL)
        skip();
    const struct opencl *opencl = (const struct opencl *)test_device();
    void *other = opencl->calls.create_queue(opencl->context, opencl->handle, 0, NULL);
    struct specimen specimen =
        specimen_make((struct haul_array)ARRAY(HAUL_F32, by_speed(1, 3000), 500), SMOOTH, 0.01);
    struct buffer expected = stream_of(cpu, &specimen), made;
    void *values = test_upload(specimen.values.at, specimen.values.size);
    void *room = test_upload(NULL, expected.size);
    haul_device_set_stream(test_device(), other);
    enum haul_status queued = haul_gpu_compress(gpu, &specimen.array, values, &specimen.settings,
                                                room, expected.size, NULL);
    haul_device_set_stream(test_device(), NULL);
    assert_ok(collect(queued, room, &made, NULL));
    expect_same(&specimen, "the other stream's bytes", expected, made);
    opencl->calls.release_queue(other);
    haul_device_free(test_device(), values);
    buffer_release(expected);
    specimen_release(&specimen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_gives_the_same_bytes),
        cmocka_unit_test(random_arrays_give_the_same_bytes),
        cmocka_unit_test(checksums_agree_at_every_size),
        cmocka_unit_test(a_relative_bound_gives_the_same_bytes_and_refusals),
        cmocka_unit_test(calls_on_host_memory_give_the_same_bytes),
        cmocka_unit_test(what_the_kernels_lack_goes_to_the_cpu_or_is_refused),
        cmocka_unit_test(a_target_is_sought_only_in_host_memory),
        cmocka_unit_test(every_cut_and_flipped_byte_is_reported),
        cmocka_unit_test(wrong_calls_are_refused),
        cmocka_unit_test(a_call_is_finished_on_the_stream_that_has_it),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
