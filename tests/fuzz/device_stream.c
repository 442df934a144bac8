/* The device's decoder, on the CUDA emulator, stays within its buffers for any bytes, and gives the
 * CPU's verdict and values. */
#include "codecs.h"

#include <shorthaul/gpu_codec.h>

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    return mutate_stream(bytes, size, capacity, seed);
}

/* A new codec has buffers of just the size that this input needs, so no overrun goes unseen. */
static bool decode_on_device(const uint8_t *bytes, size_t size, struct buffer values)
{
    static struct haul_device *device;
    if (!device)
        REQUIRE(haul_device_open(HAUL_CUDA, 0, &device, NULL) == HAUL_OK);
    struct haul_codec *codec;
    REQUIRE(haul_codec_create_on(device, &codec, NULL) == HAUL_OK);
    bool sound = decode_whole(codec, bytes, size, values);
    haul_codec_destroy(codec);
    return sound;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct haul_info info;
    if (haul_inspect(bytes, size, &info, NULL) != HAUL_OK || info.size > MAX_DECODED_SIZE)
        return 0;
    struct buffer reference = buffer_make(info.size, 0), values = buffer_make(info.size, 0);
    bool sound = decode_whole(fuzzer_codec(false), bytes, size, reference);
    REQUIRE(decode_on_device(bytes, size, values) == sound);
    REQUIRE(!sound || buffer_equal(values, reference));
    buffer_release(values);
    buffer_release(reference);
    return 0;
}
