/* The pack stage: a list of words as blocks of bit planes, each as wide as it needs. */
#ifndef HAUL_CODEC_STAGES_PACK_H
#define HAUL_CODEC_STAGES_PACK_H

#include "base/bytes.h"
#include "codec/workspace.h"

/* Dense values or words of `size` bytes each, in one of the workspace's arrays. */
struct list {
    void *at;
    size_t count, size;
};

static inline struct list list_of_shorts(uint16_t *at, size_t count)
{
    return (struct list){at, count, sizeof *at};
}

/* With a NULL predictor the words are unsigned, and packed as they are. Like every stage's encoder,
 * this returns the end of its output. */
uint8_t *haul_pack_encode(struct workspace *work, struct list words,
                          const struct predictor *predictor, uint8_t *out);
/* Like every stage's decoder, this returns false if its input is malformed. */
bool haul_pack_decode(struct workspace *work, struct reader *in, const struct predictor *predictor,
                      struct list words);

#endif
