#include "codec/records.h"

#include "base/error.h"
#include "base/integers.h"
#include "base/pool.h"
#include "codec/carrier/payload.h"

enum {
    PORTION_PER_THREAD = 2 << 20,
    MAX_PORTION = 32 << 20,
    CACHE_SIZE = 32 << 20, /* more output than this would be evicted before anyone read it */
};

struct portion haul_records_portion(const struct haul_codec *codec, const struct plan *plan,
                                    size_t first_tile)
{
    size_t size = smaller((size_t)codec->threads * PORTION_PER_THREAD, MAX_PORTION);
    size = larger(size, codec->threads * tile_length(&plan->tiling) * plan->tiling.value_size);
    return haul_tiling_portion(&plan->tiling, first_tile, codec->accelerator ? MAX_PORTION : size);
}

struct portion haul_records_largest_portion(const struct haul_codec *codec, const struct plan *plan)
{
    struct portion portion = haul_records_portion(codec, plan, 0);
    if (portion.tile_count > 0) /* the first may include short bands that a later one does not */
        portion.size = portion.tile_count / plan->tiling.tiles_per_band * plan->tiling.band_size;
    return portion;
}

/* It covers the header and the tile's number too, so a record is sound only in its own place. */
static uint64_t record_checksum(const struct workspace *work, const struct plan *plan,
                                size_t number, const uint8_t *record, size_t size)
{
    return work->kernels->checksum(record, size - CHECKSUM_SIZE) + plan->header_checksum + number;
}

struct encoding {
    const struct plan *plan;
    const struct portion *portion;
    const void *values;
    uint8_t *out;
    size_t capacity;
    atomic_uint *sizes;
    atomic_size_t next;
};

/* A record's place is known only once every earlier one has a size. Rather than wait for that, a
 * thread holds a few finished records in staging and carries on. */
struct placer {
    struct encoding *job;
    struct workspace *work;
    size_t known;    /* records before this one are counted in `position` */
    size_t position; /* where record `known` goes */
    size_t held[STAGING_SLOTS];
    size_t placed_count, held_count; /* ever; slot = count % STAGING_SLOTS */
};

static bool find_place(struct placer *placer, size_t tile)
{
    for (; placer->known < tile; placer->known++) {
        size_t size = placer->job->sizes[placer->known];
        if (size == 0)
            return false;
        placer->position += size;
    }
    return true;
}

/* Places the held records that it can, and waits until at most `may_keep` are left. */
static void place_held(struct placer *placer, size_t may_keep)
{
    struct encoding *job = placer->job;
    for (unsigned steps = 0; placer->placed_count < placer->held_count;) {
        size_t slot = placer->placed_count % STAGING_SLOTS;
        if (find_place(placer, placer->held[slot])) {
            size_t size = job->sizes[placer->held[slot]];
            if (placer->position + size <= job->capacity)
                memcpy(job->out + placer->position, placer->work->staging[slot], size);
            placer->placed_count++;
        } else if (placer->held_count - placer->placed_count > may_keep) {
            haul_pool_relax(&steps);
        } else {
            return;
        }
    }
}

/* Returns where to encode `tile`: in its final place if that is known and has room to spare. */
static uint8_t *reserve(struct placer *placer, size_t tile, size_t count)
{
    place_held(placer, STAGING_SLOTS - 1);
    if (placer->placed_count == placer->held_count && find_place(placer, tile) &&
        placer->position + tile_room(count) <= placer->job->capacity)
        return placer->job->out + placer->position;
    size_t slot = placer->held_count++ % STAGING_SLOTS;
    placer->held[slot] = tile;
    return placer->work->staging[slot];
}

static size_t encode_record(struct workspace *work, const struct plan *plan, size_t number,
                            const struct box *box, const struct box *ahead, uint8_t *record)
{
    size_t size = RECORD_FRAMING + haul_payload_encode(work, &plan->carrier, &plan->recipe, box,
                                                       ahead, record + RECORD_SIZE_FIELD);
    put_integer(record, size, RECORD_SIZE_FIELD);
    put_integer(record + size - CHECKSUM_SIZE, record_checksum(work, plan, number, record, size),
                CHECKSUM_SIZE);
    return size;
}

static void encode_tiles(void *context, struct workspace *work)
{
    struct encoding *job = context;
    const struct tiling *tiling = &job->plan->tiling;
    const struct portion *portion = job->portion;
    struct placer placer = {.job = job, .work = work};
    /* Tiles that fit in the cache are claimed one ahead, so that the next can be prefetched. */
    bool claims_ahead = tile_length(tiling) <= MAX_TILE_LENGTH;
    for (size_t tile = job->next++, next; tile < portion->tile_count;
         tile = claims_ahead ? next : job->next++) {
        next = claims_ahead ? job->next++ : portion->tile_count;
        size_t number = portion->first_tile + tile;
        struct box box = haul_tiling_box(tiling, portion, job->values, number);
        struct box ahead;
        if (next < portion->tile_count)
            ahead = haul_tiling_box(tiling, portion, job->values, portion->first_tile + next);
        uint8_t *record = reserve(&placer, tile, box_count(&box));
        job->sizes[tile] = (unsigned)encode_record(
            work, job->plan, number, &box, next < portion->tile_count ? &ahead : NULL, record);
    }
    place_held(&placer, 0);
}

enum haul_status haul_records_encode(struct haul_codec *codec, const struct plan *plan,
                                     const struct portion *portion, const void *values,
                                     struct record_room room, size_t *size,
                                     struct haul_error *error)
{
    if (codec->accelerator && suits_device(plan))
        return codec->accelerator->encode(codec->accelerator, plan, portion, values, room, size,
                                          error);
    HAUL_TRY(haul_codec_reserve(codec, portion->tile_count, needs_of(plan), error));
    struct encoding job = {plan, portion, values, room.bytes, room.capacity, room.sizes, 0};
    haul_codec_run(codec, portion->tile_count, encode_tiles, &job);
    *size = 0;
    for (size_t tile = 0; tile < portion->tile_count; tile++)
        *size += room.sizes[tile];
    return HAUL_OK;
}

uint8_t *haul_records_index(const atomic_uint *sizes, size_t count, size_t *position, uint8_t *out)
{
    for (size_t tile = 0; tile < count; tile++) {
        out = put_integer(out, *position, INDEX_ENTRY_SIZE);
        *position += sizes[tile];
    }
    return out;
}

/* Relative to the records' start. The first must be 0 and each ends where the next begins, so
 * every byte belongs to one record. */
static size_t record_start(const struct portion *portion, const struct records *records,
                           size_t tile)
{
    if (tile == portion->tile_count)
        return records->size;
    return load_integer(records->index + tile * INDEX_ENTRY_SIZE, INDEX_ENTRY_SIZE) -
           records->start;
}

bool haul_record_decode(struct workspace *work, const struct plan *plan,
                        const struct portion *portion, const struct records *records, size_t tile,
                        const struct box *box, bool past_cache)
{
    size_t start = record_start(portion, records, tile);
    size_t end = record_start(portion, records, tile + 1);
    if ((tile == 0 && start != 0) || end > records->size || start > end ||
        end - start <= RECORD_FRAMING ||
        end - start > box_count(box) * box->value_size + MAX_RECORD_GROWTH)
        return false;
    const uint8_t *record = records->bytes + start;
    size_t size = end - start;
    if (load_integer(record, RECORD_SIZE_FIELD) != size ||
        !checksum_matches(record + size - CHECKSUM_SIZE,
                          record_checksum(work, plan, portion->first_tile + tile, record, size)))
        return false;
    struct reader in = {record + RECORD_SIZE_FIELD, size - RECORD_FRAMING, false};
    return haul_payload_decode(work, &plan->carrier, &plan->recipe, &in, box, past_cache) &&
           in.left == 0;
}

struct decoding {
    const struct plan *plan;
    const struct portion *portion;
    struct records records;
    void *values;
};

static bool decode_in_place(void *context, struct workspace *work, size_t tile)
{
    const struct decoding *job = context;
    const struct portion *portion = job->portion;
    struct box box =
        haul_tiling_box(&job->plan->tiling, portion, job->values, portion->first_tile + tile);
    return haul_record_decode(work, job->plan, portion, &job->records, tile, &box,
                              portion->size > CACHE_SIZE);
}

enum haul_status haul_records_decode(struct haul_codec *codec, const struct plan *plan,
                                     const struct portion *portion, struct records records,
                                     void *values, struct haul_error *error)
{
    if (codec->accelerator && suits_device(plan))
        return codec->accelerator->decode(codec->accelerator, plan, portion, records, values,
                                          error);
    HAUL_TRY(haul_codec_reserve(codec, portion->tile_count, needs_of(plan), error));
    struct decoding job = {plan, portion, records, values};
    size_t damaged = haul_codec_attempt(codec, portion->tile_count, decode_in_place, &job);
    if (damaged < portion->tile_count)
        return haul_records_damaged(plan, portion->first_tile + damaged, error);
    return HAUL_OK;
}

enum haul_status haul_records_damaged(const struct plan *plan, size_t number,
                                      struct haul_error *error)
{
    return haul_fail(error, HAUL_DAMAGED, "the stream is damaged in tile %zu of %zu", number + 1,
                     plan->tiling.tile_count);
}

enum haul_status haul_records_check_size(const struct plan *plan, size_t size,
                                         struct haul_error *error)
{
    size_t tiles = plan->tiling.tile_count;
    size_t rest = size - plan->header_size;
    if (rest < tiles * (MAX_RECORD_GROWTH + INDEX_ENTRY_SIZE))
        return haul_fail(error, HAUL_DAMAGED,
                         "the stream is truncated: %zu bytes cannot hold its %zu tiles", size,
                         tiles);
    if (tiles == 0 && rest > 0)
        return haul_fail(error, HAUL_DAMAGED, "the stream is followed by other data");
    return HAUL_OK;
}

enum haul_status haul_records_check_room(size_t stream_size, size_t capacity,
                                         struct haul_error *error)
{
    if (stream_size <= capacity)
        return HAUL_OK;
    return haul_fail(error, HAUL_NO_SPACE, "the stream takes %zu bytes, but there are only %zu",
                     stream_size, capacity);
}
