/* The last step in writing a container: the values of the variables that change. */
#ifndef HAUL_ARCHIVE_CHUNKS_H
#define HAUL_ARCHIVE_CHUNKS_H

#include "archive/container/treatment.h"

/* The output has their datasets already. `codec` is needed only to compress. */
enum haul_status haul_chunks_write(struct haul_codec *codec, struct container *source,
                                   const struct treatment *treatments,
                                   const struct haul_output *output, struct haul_error *error);

#endif
