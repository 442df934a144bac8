/* The transpose stage: x y z x y z ... becomes x x ... y y ... z z ...
 * A block then holds one component, and is only as wide as that component needs. */
#ifndef HAUL_CODEC_STAGES_TRANSPOSE_H
#define HAUL_CODEC_STAGES_TRANSPOSE_H

#include "codec/stages/fold.h"

/* The count of values need not be a multiple of `components`. */
void haul_transpose(struct list interleaved, size_t components, void *grouped);
void haul_untranspose(const void *grouped, size_t components, struct list interleaved);

#endif
