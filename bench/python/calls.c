/* The C side of calls.py: the same calls on the same buffers, in a loop that Python never sees. */
#include <shorthaul/codec.h>

/* Each returns whether every call succeeded. */
HAUL_API bool repeat_compress(struct haul_codec *codec, size_t repeats, const void *model,
                              size_t model_size, const void *values, void *stream, size_t capacity);
HAUL_API bool repeat_decompress(struct haul_codec *codec, size_t repeats, const void *stream,
                                size_t size, void *values, size_t capacity);

/* `model` is a stream whose header gives the array and the settings. */
bool repeat_compress(struct haul_codec *codec, size_t repeats, const void *model, size_t model_size,
                     const void *values, void *stream, size_t capacity)
{
    struct haul_info info;
    size_t size;
    enum haul_status status = haul_inspect(model, model_size, &info, NULL);
    while (status == HAUL_OK && repeats-- > 0)
        status = haul_compress(codec, &info.array, values, &info.settings, stream, capacity, &size,
                               NULL);
    return status == HAUL_OK;
}

bool repeat_decompress(struct haul_codec *codec, size_t repeats, const void *stream, size_t size,
                       void *values, size_t capacity)
{
    enum haul_status status = HAUL_OK;
    while (status == HAUL_OK && repeats-- > 0)
        status = haul_decompress(codec, stream, size, values, capacity, NULL);
    return status == HAUL_OK;
}
