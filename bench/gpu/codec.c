/* Times the codec from device memory to device memory, and checks its bytes against the CPU's.
 * Every rate counts the bytes of the array once. */
#include "field.h"
#include "measure.h"

#include "gpu/device.h"

#include <shorthaul/gpu_codec.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RELATIVE_BOUND 1e-3

/* One field on the device, and the CPU's codec to compare with. */
struct trial {
    struct haul_device *device;
    struct haul_codec *gpu, *cpu;
    struct field field;
    struct haul_settings settings;
    struct haul_header header;
    void *values, *stream, *decoded;
    size_t capacity, stream_size;
    double copy_seconds;
};

static void compress(void *context)
{
    struct trial *trial = context;
    require(haul_gpu_compress(trial->gpu, &trial->field.array, trial->values, &trial->settings,
                              trial->stream, trial->capacity, &failure));
    require(haul_gpu_finish(trial->gpu, &trial->stream_size, &failure));
}

static void decompress(void *context)
{
    struct trial *trial = context;
    size_t size;
    require(haul_gpu_decompress(trial->gpu, &trial->header, trial->stream, trial->stream_size,
                                trial->decoded, trial->field.size, &failure));
    require(haul_gpu_finish(trial->gpu, &size, &failure));
}

static size_t compress_on_cpu(const struct trial *trial, struct haul_settings settings,
                              void *stream)
{
    size_t size;
    require(haul_compress(trial->cpu, &trial->field.array, trial->field.values, &settings, stream,
                          trial->capacity, &size, &failure));
    return size;
}

/* The same bound, as a solver that knows it beforehand gives it: no pass finds the range. */
static struct haul_settings absolute_settings(const struct trial *trial)
{
    void *stream = allocate(trial->capacity);
    struct haul_settings relative = {.mode = HAUL_RELATIVE, .bound = RELATIVE_BOUND};
    struct haul_info info;
    require(haul_inspect(stream, compress_on_cpu(trial, relative, stream), &info, &failure));
    free(stream);
    return (struct haul_settings){.mode = HAUL_ABSOLUTE, .bound = info.absolute_bound};
}

static bool device_holds(const struct trial *trial, const void *memory, const void *expected,
                         size_t size)
{
    void *actual = allocate(size);
    require(haul_device_download(trial->device, actual, memory, 0, size, &failure));
    require(haul_device_wait(trial->device, &failure));
    bool same = memcmp(actual, expected, size) == 0;
    free(actual);
    return same;
}

static void check_against_cpu(const struct trial *trial)
{
    void *stream = allocate(trial->capacity), *decoded = allocate(trial->field.size);
    size_t size = compress_on_cpu(trial, trial->settings, stream);
    require(haul_decompress(trial->cpu, stream, size, decoded, trial->field.size, &failure));
    if (size != trial->stream_size || !device_holds(trial, trial->stream, stream, size))
        give_up("the device's stream is not the CPU's");
    if (!device_holds(trial, trial->decoded, decoded, trial->field.size))
        give_up("the device's values are not the CPU's");
    free(decoded);
    free(stream);
}

static void print_rate(const struct trial *trial, const char *mode, const char *action,
                       double seconds)
{
    double size = (double)trial->field.size;
    printf("%s %s, %s\t%.2f GB/s\t%.0f%% of a copy, ratio %.2f, the CPU's bytes\n", action,
           haul_type_name(trial->field.array.type), mode, size / seconds * 1e-9,
           100 * trial->copy_seconds / seconds, size / (double)trial->stream_size);
}

static void measure_mode(struct trial *trial, const char *mode, struct haul_settings settings)
{
    trial->settings = settings;
    double compressing = median_seconds(compress, trial);
    require(haul_gpu_inspect(trial->gpu, trial->stream, trial->stream_size, &trial->header, NULL,
                             &failure));
    /* The copy left the right values there, which would hide a decoder that wrote none. */
    require(haul_device_clear(trial->device, trial->decoded, trial->field.size, &failure));
    double decompressing = median_seconds(decompress, trial);
    check_against_cpu(trial);
    print_rate(trial, mode, "compress", compressing);
    print_rate(trial, mode, "decompress", decompressing);
}

/* Frees the field. */
static void measure_field(struct haul_device *device, struct field field)
{
    struct trial trial = {
        .device = device, .field = field, .capacity = haul_compress_bound(&field.array)};
    require(haul_codec_create(0, &trial.cpu, &failure));
    require(haul_codec_create_on(device, &trial.gpu, &failure));
    require(haul_device_allocate(device, field.size, &trial.values, &failure));
    require(haul_device_allocate(device, field.size, &trial.decoded, &failure));
    require(haul_device_allocate(device, trial.capacity, &trial.stream, &failure));
    require(haul_device_upload(device, trial.values, 0, field.values, field.size, &failure));

    trial.copy_seconds = copy_seconds(device, trial.decoded, trial.values, field.size);
    printf("copy %.0f MiB of %s\t%.2f GB/s\ton %s\n", (double)field.size / (1 << 20),
           haul_type_name(field.array.type), (double)field.size / trial.copy_seconds * 1e-9,
           haul_device_name(device));
    measure_mode(&trial, "relative 1e-3",
                 (struct haul_settings){.mode = HAUL_RELATIVE, .bound = RELATIVE_BOUND});
    measure_mode(&trial, "same, as absolute", absolute_settings(&trial));
    measure_mode(&trial, "lossless", (struct haul_settings){.mode = HAUL_LOSSLESS});

    haul_device_free(device, trial.stream);
    haul_device_free(device, trial.decoded);
    haul_device_free(device, trial.values);
    haul_codec_destroy(trial.gpu);
    haul_codec_destroy(trial.cpu);
    free(field.values);
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3) {
        fprintf(stderr, "usage: %s cuda|opencl [MEBIBYTES | FIELD.npy]\n", argv[0]);
        return 2;
    }
    struct haul_device *device = open_device(argv[1]);
    const char *input = argc == 3 ? argv[2] : "1024";
    char *end;
    size_t mebibytes = strtoul(input, &end, 10);
    if (*end != '\0') {
        measure_field(device, field_read(input));
    } else {
        measure_field(device, field_synthesize(HAUL_F32, mebibytes));
        measure_field(device, field_synthesize(HAUL_F64, mebibytes));
    }
    haul_device_close(device);
    return 0;
}
