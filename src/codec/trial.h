/* Measures what a plan would give, without writing its stream. */
#ifndef HAUL_CODEC_TRIAL_H
#define HAUL_CODEC_TRIAL_H

#include "codec/plan.h"

struct trial {
    const struct plan *plan;
    const void *values;
    bool sampled;     /* only parts of a few tiles are tried */
    bool with_errors; /* each is decoded too */
};

struct trial_outcome {
    size_t number_count;
    size_t records_size; /* with their entries in the index */
    /* With errors: */
    size_t valid_count;
    double squared_error; /* summed, in units of `error_unit`, so that it cannot overflow */
    double error_unit;
};

bool haul_trial_sample_is_quicker(const struct plan *plan);

enum haul_status haul_trial_run(struct haul_codec *codec, const struct trial *trial,
                                struct trial_outcome *outcome, struct haul_error *error);

#endif
