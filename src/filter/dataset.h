/* Fits the filter to a dataset that is being created. */
#ifndef HAUL_FILTER_DATASET_H
#define HAUL_FILTER_DATASET_H

#include "filter/host.h"

/* Adds the type, chunk shape and fill value to the parameters in `creation`, or refuses. */
enum haul_status haul_filter_adopt_dataset(const struct host *host, identifier creation,
                                           identifier type, struct haul_error *error);

#endif
