/* One call of one kernel, on input that follows from a seed. */
#ifndef TESTS_CODEC_KERNELS_TRIAL_H
#define TESTS_CODEC_KERNELS_TRIAL_H

#include "support/buffer.h"
#include "support/texture.h"

#include "codec/workspace.h"

#define MAX_OUTPUTS 5

struct trial {
    struct coder coder; /* first, since it is aligned to a cache line */
    struct random random;
    bool typical; /* for timing: a full tile of ordinary values, on the usual path */
    size_t size;  /* of a value or word */
    size_t count;
    /* The codec's own, so that a kernel has exactly the slack that it has in use. */
    struct workspace work;

    /* Each kernel takes some of these. */
    struct box box;
    struct quantizer quantizer;
    struct codes codes;
    struct stretches stretches;
    struct predictor predictor;
    struct sample sample;
    struct fold fold;
    enum haul_type type;
    struct screen screen;
    struct short_format format;
    struct mapping mapping;
    struct parts parts;
    struct pass pass;
    struct probe probe;
    size_t groups;
    bool predicted, past_cache;

    /* What the call gave, as far as its contract defines that. */
    uint64_t result;
    struct extremes extremes;
    double products[FEATURES][FEATURES + 1];
    struct buffer outputs[MAX_OUTPUTS];
    size_t output_count;
};

struct check {
    const char *name;
    size_t size;
    void (*prepare)(struct trial *trial);
    /* May be repeated, for timing. */
    void (*call)(const struct kernels *kernels, struct trial *trial);
};

/* Each ends with a zeroed entry. */
extern const struct check value_checks[], carrier_checks[], word_checks[], mapping_checks[],
    pass_checks[];

static inline void declare_output(struct trial *trial, void *at, size_t size)
{
    trial->outputs[trial->output_count++] = (struct buffer){at, size, NULL};
}

/* True once in `chances`, and never in a typical trial. */
static inline bool unusually(struct trial *trial, size_t chances)
{
    return !trial->typical && one_in(&trial->random, chances);
}

void draw_stretches(struct trial *trial);

/* A dense box of about the trial's count, with rows of at least a group. */
void draw_wide_box(struct trial *trial);

void declare_heads(struct trial *trial, const struct view *view);
void declare_mask(struct trial *trial, const struct view *view);

#endif
