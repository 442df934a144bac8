/* Frames: exact tiles with the least framing, for messages. */
#include "base/error.h"
#include "base/integers.h"
#include "codec/checksum.h"
#include "codec/codec.h"
#include "codec/plan.h"
#include "codec/tile.h"

enum {
    TYPE_BITS = 4, /* of the first byte; the version has the rest */
    MAX_FRAME_HEADER = 1 + MAX_VARINT_SIZE,
};

/* A message on its way in either direction. */
struct passage {
    uint8_t *message;
    size_t size, value_size;
    uint8_t *frame;   /* when encoding */
    size_t capacity;  /* of the frame, less its checksum */
    size_t position;  /* in the frame */
    struct reader in; /* when decoding */
    bool complete;
};

static size_t tile_count(size_t size, size_t value_size)
{
    return divide_up(size / value_size, MAX_TILE_LENGTH);
}

static struct box tile_box(const struct passage *passage, size_t tile)
{
    size_t first = tile * MAX_TILE_LENGTH;
    size_t count = smaller(passage->size / passage->value_size - first, MAX_TILE_LENGTH);
    return dense_box(passage->message + first * passage->value_size, passage->value_size, 1, 1,
                     count);
}

size_t haul_message_bound(size_t size)
{
    return MAX_FRAME_HEADER + size + tile_count(size, sizeof(float)) * MAX_TILE_GROWTH +
           CHECKSUM_SIZE;
}

static bool append(struct passage *passage, const void *bytes, size_t size)
{
    if (size > passage->capacity - passage->position)
        return false;
    if (size > 0 && bytes != passage->frame + passage->position)
        memcpy(passage->frame + passage->position, bytes, size);
    passage->position += size;
    return true;
}

static void encode_message(void *context, struct workspace *work)
{
    struct passage *passage = context;
    for (size_t tile = 0; tile < tile_count(passage->size, passage->value_size); tile++) {
        struct box box = tile_box(passage, tile);
        bool roomy = passage->capacity - passage->position >= tile_room(box_count(&box));
        uint8_t *payload = roomy ? passage->frame + passage->position : work->staging[0];
        if (!append(passage, payload, haul_tile_encode(work, &fast_and_exact, &box, NULL, payload)))
            return;
    }
    size_t tail = passage->size % passage->value_size;
    passage->complete = tail == 0 || append(passage, passage->message + passage->size - tail, tail);
}

enum haul_status haul_message_compress(struct haul_codec *codec, enum haul_type type,
                                       const void *message, size_t size, void *frame,
                                       size_t capacity, size_t *frame_size,
                                       struct haul_error *error)
{
    if (!haul_type_name(type))
        return haul_fail(error, HAUL_BAD_ARGUMENT, "there is no type %d", type);
    /* A frame knows only words of two sizes. */
    type = haul_number_type(type)->size == sizeof(double) ? HAUL_F64 : HAUL_F32;
    struct passage passage = {.message = (uint8_t *)message,
                              .size = size,
                              .value_size = haul_type_size(type),
                              .frame = frame,
                              .capacity = capacity - smaller(capacity, CHECKSUM_SIZE)};
    uint8_t header[MAX_FRAME_HEADER];
    uint8_t *end = put_varint(put_integer(header, FORMAT_VERSION << TYPE_BITS | type, 1), size);
    if (append(&passage, header, (size_t)(end - header)))
        haul_codec_run(codec, 1, encode_message, &passage);
    if (!passage.complete)
        return haul_fail(error, HAUL_NO_SPACE, "the frame takes more than %zu bytes", capacity);
    put_integer(passage.frame + passage.position,
                codec->workspaces->kernels->checksum(frame, passage.position), CHECKSUM_SIZE);
    *frame_size = passage.position + CHECKSUM_SIZE;
    return HAUL_OK;
}

static enum haul_status damaged(struct haul_error *error)
{
    return haul_fail(error, HAUL_DAMAGED, "the frame is truncated or damaged");
}

static enum haul_status open_frame(const uint8_t *frame, size_t frame_size, struct passage *passage,
                                   struct haul_error *error)
{
    struct reader in = {frame, frame_size - smaller(frame_size, CHECKSUM_SIZE), false};
    unsigned first = (unsigned)take_integer(&in, 1);
    if (first >> TYPE_BITS > FORMAT_VERSION)
        return haul_fail(error, HAUL_UNSUPPORTED, "the frame has format version %u, newer than %d",
                         first >> TYPE_BITS, FORMAT_VERSION);
    enum haul_type type = (enum haul_type)(first % (1U << TYPE_BITS));
    size_t value_size = type == HAUL_F32 || type == HAUL_F64 ? haul_type_size(type) : 0;
    size_t size = take_varint(&in);
    if (first >> TYPE_BITS == 0 || value_size == 0 || in.overrun ||
        tile_count(size, value_size) > in.left)
        return damaged(error);
    *passage = (struct passage){.size = size, .value_size = value_size, .in = in};
    return HAUL_OK;
}

enum haul_status haul_message_size(const void *frame, size_t frame_size, size_t *size,
                                   struct haul_error *error)
{
    struct passage passage;
    HAUL_TRY(open_frame(frame, frame_size, &passage, error));
    *size = passage.size;
    return HAUL_OK;
}

static void decode_message(void *context, struct workspace *work)
{
    struct passage *passage = context;
    for (size_t tile = 0; tile < tile_count(passage->size, passage->value_size); tile++) {
        struct box box = tile_box(passage, tile);
        if (!haul_tile_decode(work, &fast_and_exact, &passage->in, &box, false))
            return;
    }
    size_t tail = passage->size % passage->value_size;
    passage->complete = passage->in.left == tail;
    if (passage->complete && tail > 0)
        memcpy(passage->message + passage->size - tail, passage->in.at, tail);
}

enum haul_status haul_message_decompress(struct haul_codec *codec, const void *frame,
                                         size_t frame_size, void *message, size_t capacity,
                                         struct haul_error *error)
{
    struct passage passage;
    HAUL_TRY(open_frame(frame, frame_size, &passage, error));
    size_t covered = frame_size - CHECKSUM_SIZE;
    if (!checksum_matches((const uint8_t *)frame + covered,
                          codec->workspaces->kernels->checksum(frame, covered)))
        return damaged(error);
    if (capacity < passage.size)
        return haul_fail(error, HAUL_NO_SPACE,
                         "the message takes %zu bytes, but there are only %zu", passage.size,
                         capacity);
    passage.message = message;
    haul_codec_run(codec, 1, decode_message, &passage);
    return passage.complete ? HAUL_OK : damaged(error);
}
