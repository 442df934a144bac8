#include "codec/header.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/integers.h"
#include "codec/carrier/stage.h"
#include "codec/checksum.h"
#include "codec/kernels/kernels.h"

enum {
    MAGIC_SIZE = sizeof HAUL_STREAM_MAGIC - 1,
    SIZE_FIELD = 2,
    FORTRAN_ORDER = 1 << 0,
    BIG_ENDIAN_VALUES = 1 << 1,
    /* Beside the count of fills: */
    REWRITABLE = 1 << 6,
    HAS_RANGE = 1 << 7,
};

/* A header is short, so any version of the kernel will do, and no codec is needed. */
static uint64_t checksum(const uint8_t *header, size_t size)
{
    return haul_kernels_portable.checksum(header, size - CHECKSUM_SIZE);
}

static uint8_t *put_array(uint8_t *out, const struct haul_array *array)
{
    unsigned layout =
        (array->fortran_order ? FORTRAN_ORDER : 0) | (array->big_endian ? BIG_ENDIAN_VALUES : 0);
    out = put_integer(out, array->type, 1);
    out = put_integer(out, layout, 1);
    out = put_integer(out, array->rank, 1);
    for (unsigned axis = 0; axis < array->rank; axis++)
        out = put_varint(out, array->shape[axis]);
    return out;
}

static uint8_t *put_settings(uint8_t *out, const struct haul_info *info)
{
    const struct haul_settings *settings = &info->settings;
    out = put_integer(out, settings->mode, 1);
    out = put_integer(out, settings->preset, 1);
    out = put_double(out, settings->bound);
    out = put_double(out, info->absolute_bound);
    bool rewritable = settings->rewritable && settings->preset == HAUL_SMALL; /* `fast` always is */
    out = put_integer(out,
                      settings->fill_count | (rewritable ? REWRITABLE : 0) |
                          (settings->has_valid_range ? HAS_RANGE : 0),
                      1);
    out = put_bytes(out, settings->fills, settings->fill_count * sizeof(double));
    return settings->has_valid_range
               ? put_double(put_double(out, settings->valid_min), settings->valid_max)
               : out;
}

static uint8_t *put_stages(uint8_t *out, const struct plan *plan)
{
    const struct recipe *recipe = &plan->recipe;
    bool mapped = plan->carrier.map != MAP_NONE;
    out = put_integer(out, (unsigned)__builtin_popcount(recipe->stages) + mapped, 1);
    for (unsigned stage = 0; stage < STAGE_COUNT; stage++) {
        if (!(recipe->stages >> stage & 1))
            continue;
        size_t parameters = 1U << stage == STAGE_QUANTIZE ? sizeof recipe->grid.step : 0;
        out = put_varint(put_integer(out, stage, 1), parameters);
        if (parameters)
            out = put_double(out, recipe->grid.step);
    }
    return mapped ? haul_map_put(out, &plan->carrier) : out;
}

void haul_header_write(struct plan *plan, uint8_t header[MAX_HEADER_SIZE])
{
    uint8_t *size_field =
        put_integer(put_bytes(header, HAUL_STREAM_MAGIC, MAGIC_SIZE), FORMAT_VERSION, 1);
    uint8_t *out = put_array(size_field + SIZE_FIELD, &plan->info.array);
    for (size_t axis = 0; axis < AXES; axis++)
        out = put_varint(out, plan->tiling.tile[axis]);
    out = put_stages(put_settings(out, &plan->info), plan);
    plan->header_size = (size_t)(out - header) + CHECKSUM_SIZE;
    put_integer(size_field, plan->header_size, SIZE_FIELD);
    plan->header_checksum = checksum(header, plan->header_size);
    put_integer(out, plan->header_checksum, CHECKSUM_SIZE);
}

static enum haul_status truncated(struct haul_error *error, size_t available)
{
    return haul_fail(error, HAUL_DAMAGED,
                     "the stream is truncated: it ends inside its header, after %zu bytes",
                     available);
}

enum haul_status haul_header_size(const uint8_t *stream, size_t available, size_t *size,
                                  struct haul_error *error)
{
    if (available == 0)
        return haul_fail(error, HAUL_BAD_INPUT, "not a Shorthaul stream: it is empty");
    if (memcmp(stream, HAUL_STREAM_MAGIC, smaller(available, MAGIC_SIZE)) != 0)
        return haul_fail(error, HAUL_BAD_INPUT, "not a Shorthaul stream");
    if (available < HEADER_PREFIX_SIZE)
        return truncated(error, available);
    unsigned version = stream[MAGIC_SIZE];
    if (version > FORMAT_VERSION)
        return haul_fail(error, HAUL_UNSUPPORTED,
                         "the stream has format version %u, newer than the %d that Shorthaul %s "
                         "reads; upgrade Shorthaul",
                         version, FORMAT_VERSION, haul_version());
    *size = load_integer(stream + MAGIC_SIZE + 1, SIZE_FIELD);
    if (version == 0 || *size < HEADER_PREFIX_SIZE + CHECKSUM_SIZE || *size > MAX_HEADER_SIZE)
        return haul_fail(error, HAUL_DAMAGED, "the stream's header is damaged");
    return HAUL_OK;
}

/* A number that this version does not know. Under a sound checksum, a later one wrote it. */
struct novelty {
    const char *kind;
    unsigned number;
};

static bool is_known(bool known, struct novelty novelty, struct novelty *found)
{
    if (!known)
        *found = novelty;
    return known;
}

static bool take_array(struct reader *in, struct haul_info *info, struct novelty *novelty)
{
    struct haul_array *array = &info->array;
    array->type = (enum haul_type)take_integer(in, 1);
    if (!is_known(haul_type_name(array->type), (struct novelty){"type", array->type}, novelty))
        return false;
    uint64_t layout = take_integer(in, 1);
    array->fortran_order = layout & FORTRAN_ORDER;
    array->big_endian = layout & BIG_ENDIAN_VALUES;
    array->rank = (unsigned)take_integer(in, 1);
    for (unsigned axis = 0; axis < smaller(array->rank, HAUL_MAX_RANK); axis++)
        array->shape[axis] = take_varint(in);
    return layout <= (FORTRAN_ORDER | BIG_ENDIAN_VALUES) &&
           haul_array_size(array, &info->size, NULL) == HAUL_OK;
}

static bool take_tiling(struct reader *in, struct plan *plan)
{
    size_t tile[AXES];
    for (size_t axis = 0; axis < AXES; axis++)
        tile[axis] = take_varint(in);
    return haul_tiling_adopt(&plan->info.array, tile, &plan->tiling);
}

static bool take_settings(struct reader *in, struct haul_info *info, struct novelty *novelty)
{
    struct haul_settings *settings = &info->settings;
    settings->mode = (enum haul_mode)take_integer(in, 1);
    settings->preset = (enum haul_preset)take_integer(in, 1);
    if (!is_known(settings->mode <= HAUL_RATIO, (struct novelty){"mode", settings->mode},
                  novelty) ||
        !is_known(settings->preset <= HAUL_SMALL, (struct novelty){"preset", settings->preset},
                  novelty))
        return false;
    settings->bound = take_double(in);
    info->absolute_bound = take_double(in);
    unsigned declared = (unsigned)take_integer(in, 1);
    settings->fill_count = declared & ~(unsigned)(REWRITABLE | HAS_RANGE);
    settings->rewritable = declared & REWRITABLE;
    for (unsigned index = 0; index < smaller(settings->fill_count, HAUL_MAX_FILLS); index++)
        settings->fills[index] = take_double(in);
    settings->has_valid_range = declared & HAS_RANGE;
    if (settings->has_valid_range) {
        settings->valid_min = take_double(in);
        settings->valid_max = take_double(in);
    }
    return haul_settings_check(settings, info->array.type, NULL) == HAUL_OK &&
           isfinite(info->absolute_bound) && info->absolute_bound >= 0;
}

static bool take_stage(struct reader *in, unsigned stage, struct recipe *recipe)
{
    if (recipe->stages >> stage != 0)
        return false;
    recipe->stages |= 1U << stage;
    bool has_step = 1U << stage == STAGE_QUANTIZE;
    if (take_varint(in) != (has_step ? sizeof recipe->grid.step : 0))
        return false;
    if (has_step)
        recipe->grid.step = take_double(in);
    return true;
}

static bool take_stages(struct reader *in, struct plan *plan, struct novelty *novelty)
{
    struct recipe *recipe = &plan->recipe;
    struct carrier *carrier = &plan->carrier;
    *carrier = haul_carrier_start(&plan->info.array, &plan->info.settings);
    for (uint64_t left = take_integer(in, 1); left > 0; left--) {
        unsigned stage = (unsigned)take_integer(in, 1);
        if (!is_known(stage < STAGE_COUNT || is_map(stage), (struct novelty){"stage", stage},
                      novelty) ||
            carrier->map != MAP_NONE ||
            !(is_map(stage) ? haul_map_take(in, stage, carrier) : take_stage(in, stage, recipe)))
            return false;
    }
    recipe->swap = carrier->swap && is_direct(carrier);
    return (recipe->stages & STAGE_INTERPOLATE || tile_length(&plan->tiling) <= MAX_TILE_LENGTH) &&
           (carrier->map != MAP_NONE || is_real(carrier->number)) &&
           (!(recipe->stages & STAGE_QUANTIZE) ||
            haul_grid_step_is_valid(recipe->grid.step, carrier->real_size));
}

enum haul_status haul_header_read(const uint8_t *stream, size_t available, struct plan *plan,
                                  struct haul_error *error)
{
    size_t size;
    HAUL_TRY(haul_header_size(stream, available, &size, error));
    if (available < size)
        return truncated(error, available);
    *plan = (struct plan){.info.version = stream[MAGIC_SIZE],
                          .header_size = size,
                          .header_checksum = checksum(stream, size)};
    if (!checksum_matches(stream + size - CHECKSUM_SIZE, plan->header_checksum))
        return haul_fail(error, HAUL_DAMAGED, "the stream's header is damaged: wrong checksum");
    struct reader in = {stream + HEADER_PREFIX_SIZE, size - HEADER_PREFIX_SIZE - CHECKSUM_SIZE,
                        false};
    struct novelty novelty = {0};
    float_mode callers = float_mode_reset();
    bool sound = take_array(&in, &plan->info, &novelty) && take_tiling(&in, plan) &&
                 take_settings(&in, &plan->info, &novelty) && take_stages(&in, plan, &novelty);
    float_mode_restore(callers);
    if (novelty.kind && !in.overrun)
        return haul_fail(
            error, HAUL_UNSUPPORTED,
            "the stream has %s %u, which Shorthaul %s does not know; upgrade Shorthaul",
            novelty.kind, novelty.number, haul_version());
    if (!sound || in.overrun || in.left > 0)
        return haul_fail(error, HAUL_DAMAGED, "the stream's header is malformed");
    return HAUL_OK;
}
