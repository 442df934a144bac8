/* Finds the absolute bound that meets a target PSNR or ratio. */
#ifndef HAUL_CODEC_SEARCH_H
#define HAUL_CODEC_SEARCH_H

#include "codec/plan.h"

/* Plans the stream of `values`, all of which `survey` has seen. */
enum haul_status haul_search_plan(const struct haul_survey *survey, const struct haul_array *array,
                                  const void *values, struct plan *plan, struct haul_error *error);

#endif
