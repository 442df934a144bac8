/* Turns a relative bound into an absolute one. */
#ifndef HAUL_CODEC_SURVEY_H
#define HAUL_CODEC_SURVEY_H

#include "codec/carrier/carrier.h"
#include "codec/rules/extremes.h"

struct haul_survey {
    struct haul_codec *codec;
    struct carrier carrier; /* with no map */
    struct haul_settings settings;
    size_t size_seen;
    struct extremes extremes;
};

enum haul_status haul_survey_start(struct haul_codec *codec, const struct haul_array *array,
                                   const struct haul_settings *settings, struct haul_survey *survey,
                                   struct haul_error *error);

/* Of the valid finite numbers, or 0 if there are none. */
double haul_survey_range(const struct haul_survey *survey);

/* Refuses if what looks like an undeclared fill value sets the range. */
enum haul_status haul_survey_check_range(const struct haul_survey *survey,
                                         struct haul_error *error);

/* Refuses if the survey is not of the whole array that `info` describes, or its range is
 * suspect. */
enum haul_status haul_survey_bound(const struct haul_survey *survey, const struct haul_info *info,
                                   double *bound, struct haul_error *error);

#endif
