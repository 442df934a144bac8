/* The pack stage: a list of words as blocks of bit planes, each as wide as it needs. */
#ifndef HAUL_CODEC_STAGES_PACK_H
#define HAUL_CODEC_STAGES_PACK_H

#include "base/bytes.h"
#include "codec/workspace.h"

/* `predictor` and `ahead` may be NULL, as for the kernels. Returns the end of the output. */
uint8_t *haul_pack_encode(struct workspace *work, const uint32_t *words, size_t count,
                          const struct predictor *predictor, const struct box *ahead, uint8_t *out);
bool haul_pack_decode(struct workspace *work, struct reader *in, size_t count,
                      const struct predictor *predictor, const struct box *ahead, uint32_t *words);

#endif
