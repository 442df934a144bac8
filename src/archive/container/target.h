/* Turns a variable's target, a PSNR or a ratio, into an absolute bound. */
#ifndef HAUL_ARCHIVE_TARGET_H
#define HAUL_ARCHIVE_TARGET_H

#include "archive/container/treatment.h"

/* Changes the treatment's settings. With `in_chunks`, the target is met by the chunks as they will
 * be stored; otherwise by one stream of the variable or, if it is large, of a sample. */
enum haul_status haul_target_meet(struct haul_codec *codec, struct container *container,
                                  struct treatment *treatment, bool in_chunks,
                                  struct haul_error *error);

#endif
