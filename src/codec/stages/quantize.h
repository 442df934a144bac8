/* The quantize stage: each value becomes the nearest multiple of a step, or a patch. */
#ifndef HAUL_CODEC_STAGES_QUANTIZE_H
#define HAUL_CODEC_STAGES_QUANTIZE_H

#include "codec/grid.h"
#include "codec/stages/lorenzo.h"

/* Encodes `box` where it lies if every value is simply on the grid; otherwise returns NULL. */
uint8_t *haul_quantize_encode_plain(struct workspace *work, const struct grid *grid,
                                    const struct box *box, const struct box *ahead, uint8_t *out);

struct patched {
    uint8_t *end; /* NULL if so many values missed that nothing was written */
    size_t patch_count;
};

/* Encodes any values. `dense` lies in the workspace's `values`. Only f64 may have `wide` codes. */
struct patched haul_quantize_encode_patched(struct workspace *work, const struct grid *grid,
                                            bool wide, const struct box *dense,
                                            const struct box *ahead, uint8_t *out);

bool haul_quantize_decode(struct workspace *work, const struct grid *grid, struct reader *in,
                          const struct box *box, bool swap);

#endif
