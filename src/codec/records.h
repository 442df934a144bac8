/* Encodes and decodes many tiles, on all threads. A record is a tile's size, payload and checksum;
 * the index that ends a stream has the position of each. */
#ifndef HAUL_CODEC_RECORDS_H
#define HAUL_CODEC_RECORDS_H

#include "codec/checksum.h"
#include "codec/codec.h"
#include "codec/plan.h"
#include "codec/tile.h"

#include <stdatomic.h>

static inline struct workspace_needs needs_of(const struct plan *plan)
{
    return (struct workspace_needs){tile_length(&plan->tiling),
                                    plan->recipe.stages & STAGE_INTERPOLATE,
                                    !is_direct(&plan->carrier)};
}

/* The piece of an array that streams through at once: enough to busy every thread, and little
 * enough to stay in the cache. */
struct portion haul_records_portion(const struct haul_codec *codec, const struct plan *plan,
                                    size_t first_tile);

/* No such portion has more tiles or bytes than this. */
struct portion haul_records_largest_portion(const struct haul_codec *codec,
                                            const struct plan *plan);

static inline size_t records_bound(const struct portion *portion)
{
    return portion->size + portion->tile_count * MAX_RECORD_GROWTH;
}

struct record_room {
    uint8_t *bytes;
    size_t capacity;
    atomic_uint *sizes; /* one for each record; they start as zeros */
};

/* Gives the size of all the records. If that is more than the capacity, they are incomplete. */
enum haul_status haul_records_encode(struct haul_codec *codec, const struct plan *plan,
                                     const struct portion *portion, const void *values,
                                     struct record_room room, size_t *size,
                                     struct haul_error *error);

/* Writes the index entries of `count` records, the first at `*position`, which it advances. */
uint8_t *haul_records_index(const atomic_uint *sizes, size_t count, size_t *position, uint8_t *out);

/* The records of a portion: `size` bytes, from position `start` of the stream. */
struct records {
    const uint8_t *bytes;
    size_t start, size;
    const uint8_t *index; /* their entries, which need not be sound */
};

enum haul_status haul_records_decode(struct haul_codec *codec, const struct plan *plan,
                                     const struct portion *portion, struct records records,
                                     void *values, struct haul_error *error);

/* Decodes one of the portion's tiles into `box`, as haul_tile_decode does. False if it is damaged.
 */
bool haul_record_decode(struct workspace *work, const struct plan *plan,
                        const struct portion *portion, const struct records *records, size_t tile,
                        const struct box *box, bool past_cache);

enum haul_status haul_records_damaged(const struct plan *plan, size_t number,
                                      struct haul_error *error);

/* Refuses a whole stream of `size` bytes that is too short for its tiles, or has none but goes on.
 */
enum haul_status haul_records_check_size(const struct plan *plan, size_t size,
                                         struct haul_error *error);

enum haul_status haul_records_check_room(size_t stream_size, size_t capacity,
                                         struct haul_error *error);

/* What a device does in place of haul_records_encode and haul_records_decode. */
struct accelerator {
    enum haul_status (*encode)(struct accelerator *accelerator, const struct plan *plan,
                               const struct portion *portion, const void *values,
                               struct record_room room, size_t *size, struct haul_error *error);
    enum haul_status (*decode)(struct accelerator *accelerator, const struct plan *plan,
                               const struct portion *portion, struct records records, void *values,
                               struct haul_error *error);
    void (*destroy)(struct accelerator *accelerator);
};

#endif
