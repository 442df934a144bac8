/* The codec on a GPU. It writes and reads the same bytes as the CPU's. */
#ifndef SHORTHAUL_GPU_CODEC_H
#define SHORTHAUL_GPU_CODEC_H

#include <shorthaul/codec.h>
#include <shorthaul/gpu.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A codec like any other, whose calls on arrays in host memory do their work on `device`, or on the
 * CPU if its kernels lack the type, mode or preset. It also takes the calls below. The device must
 * outlive it. */
HAUL_API enum haul_status haul_codec_create_on(struct haul_device *device,
                                               struct haul_codec **codec, struct haul_error *error);

/* ---- From device memory to device memory ----
 *
 * A call queues its work on the device's stream and returns; haul_gpu_finish gives the outcome, and
 * must come before the codec's next call. Values must be aligned to their size. Only f32 and f64
 * with HAUL_FAST are supported, and neither a pointwise bound nor the search for a target. */

/* A relative bound makes it wait for a pass that finds the range. */
HAUL_API enum haul_status haul_gpu_compress(struct haul_codec *codec,
                                            const struct haul_array *array, const void *values,
                                            const struct haul_settings *settings, void *stream,
                                            size_t capacity, struct haul_error *error);

/* The start of a stream, in host memory. */
struct haul_header {
    size_t size;
    unsigned char bytes[1024];
};

/* Fetches and reads a stream's header, which waits for the device. `info` may be NULL. */
HAUL_API enum haul_status haul_gpu_inspect(struct haul_codec *codec, const void *stream,
                                           size_t stream_size, struct haul_header *header,
                                           struct haul_info *info, struct haul_error *error);

/* `header` is that of haul_gpu_inspect, for this stream or one of the same array and absolute
 * bound. If it is NULL, the call fetches it first. */
HAUL_API enum haul_status haul_gpu_decompress(struct haul_codec *codec,
                                              const struct haul_header *header, const void *stream,
                                              size_t stream_size, void *values, size_t capacity,
                                              struct haul_error *error);

/* Waits for the queued call, and gives the bytes that it wrote. Damage and a lack of space are
 * reported here. */
HAUL_API enum haul_status haul_gpu_finish(struct haul_codec *codec, size_t *size,
                                          struct haul_error *error);

#ifdef __cplusplus
}
#endif

#endif
