/* The weights with which a pass predicts its heads and the sizes of its residuals. */
#ifndef HAUL_CODEC_SMALL_MODEL_H
#define HAUL_CODEC_SMALL_MODEL_H

#include "base/bytes.h"
#include "codec/workspace.h"

/* Fits the pass's weights to a sample of it, and writes them. A short pass has standard ones. */
uint8_t *haul_model_fit(const struct workspace *work, struct pass *pass, uint8_t *out);

void haul_model_take(struct reader *in, struct pass *pass);

#endif
