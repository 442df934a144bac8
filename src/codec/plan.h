/* Everything that a stream's header holds, and what follows from it. */
#ifndef HAUL_CODEC_PLAN_H
#define HAUL_CODEC_PLAN_H

#include "codec/carrier/carrier.h"
#include "codec/stages.h"
#include "codec/tiling.h"

#define FORMAT_VERSION 1

struct plan {
    struct haul_info info; /* the tiles and stages are blank until haul_plan_describe */
    struct tiling tiling;
    struct carrier carrier;
    struct recipe recipe; /* for the reals that the carrier gives */
    size_t header_size;
    uint64_t header_checksum;
};

static inline bool is_target(enum haul_mode mode)
{
    return mode == HAUL_PSNR || mode == HAUL_RATIO;
}

/* Whether the GPU kernels have all that the stream needs. */
static inline bool suits_device(const struct plan *plan)
{
    return is_direct(&plan->carrier) && plan->info.settings.preset == HAUL_FAST;
}

/* Checks a caller's settings for an array of a valid type. */
enum haul_status haul_settings_check(const struct haul_settings *settings, enum haul_type type,
                                     struct haul_error *error);

/* Plans a new stream, all but its header. `survey` is needed for a relative bound.
 * A target is refused, since only a search can plan for one. */
enum haul_status haul_plan_make(const struct haul_array *array,
                                const struct haul_settings *settings,
                                const struct haul_survey *survey, struct plan *plan,
                                struct haul_error *error);

/* Fails unless the decoded array fits in `capacity` bytes. */
enum haul_status haul_plan_check_capacity(const struct plan *plan, size_t capacity,
                                          struct haul_error *error);

/* Completes `plan->info` from the rest of the plan, for showing to a caller. */
void haul_plan_describe(struct plan *plan);

#endif
