/* From a type of HDF5 to one of the codec. */
#ifndef HAUL_FILTER_TYPE_H
#define HAUL_FILTER_TYPE_H

#include "filter/host.h"

#include <shorthaul/codec.h>

/* Sets the type and the byte order of `array`, or leaves them and returns false. */
bool haul_filter_read_type(const struct host *host, identifier type, struct haul_array *array);

#endif
