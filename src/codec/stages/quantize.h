/* The quantize stage: each value becomes the nearest multiple of a step, or a patch. */
#ifndef HAUL_CODEC_STAGES_QUANTIZE_H
#define HAUL_CODEC_STAGES_QUANTIZE_H

#include "codec/grid.h"
#include "codec/stages/lorenzo.h"

/* Guesses from a few values the smallest form that suits `box`. */
struct code_form haul_quantize_guess_form(const struct grid *grid, const struct box *box);

/* Encodes `box` where it lies if every value is simply in the window; otherwise returns NULL. */
uint8_t *haul_quantize_encode_plain(struct workspace *work, const struct grid *grid,
                                    struct code_form form, const struct box *box, uint8_t *out);

/* Encodes `dense`, which lies in the workspace's `values`. `*costly_patches` is the most that
 * will do: it returns NULL if there are more, and otherwise sets their number. */
uint8_t *haul_quantize_encode_patched(struct workspace *work, const struct grid *grid,
                                      struct code_form form, const struct box *dense,
                                      size_t *costly_patches, uint8_t *out);

/* Moves values to the grid wherever they can be. Whatever is then stored exactly decodes as it
 * would have from a code, so a decoded value depends on the bound alone, and not on its neighbours.
 */
void haul_quantize_snap(const struct workspace *work, const struct grid *grid, struct list values);

bool haul_quantize_decode(struct workspace *work, const struct grid *grid, struct reader *in,
                          const struct box *box, bool swap, bool past_cache);

#endif
