/* The kernels on words and bits. */
#include "trial.h"

#include "base/bytes.h"

void draw_stretches(struct trial *trial)
{
    struct stretches *stretches = &trial->stretches;
    *stretches = (struct stretches){trial->work.lists[0], trial->work.lists[1], 0};
    size_t scale = trial->typical ? 256 : random_length(&trial->random, 256);
    for (size_t at = random_below(&trial->random, scale); at < trial->count;) {
        stretches->starts[stretches->count] = (uint16_t)at;
        at = smaller(at + random_length(&trial->random, scale), trial->count);
        stretches->ends[stretches->count++] = (uint16_t)at;
        at += random_below(&trial->random, scale);
    }
}

/* Up to three lags, on both sides of every vector's length. */
static void draw_predictor(struct trial *trial)
{
    struct predictor *predictor = &trial->predictor;
    trial->predicted = !unusually(trial, 6);
    *predictor = (struct predictor){2, {1, 1024}};
    if (trial->typical)
        return;
    predictor->lag_count = (unsigned)random_below(&trial->random, MAX_LAGS + 1);
    for (unsigned index = unusually(trial, 2); index < MAX_LAGS; index++)
        predictor->lags[index] = random_length(&trial->random, unusually(trial, 4) ? 10000 : 63);
}

/* Words whose residuals have a new width in each block. */
static void prepare_words(struct trial *trial)
{
    draw_predictor(trial);
    size_t most_bits = trial->typical ? 6 : random_below(&trial->random, 8 * trial->size + 1);
    uint64_t word = 0;
    uint64_t mask = 0;
    bool wandering = trial->predicted && trial->predictor.lag_count > 0;
    for (size_t index = 0; index < trial->count; index++) {
        if (index % BLOCK_LENGTH == 0)
            mask = ((uint64_t)1 << random_below(&trial->random, most_bits + 1)) - 1;
        word = (wandering ? word - mask / 2 : 0) + (random_bits(&trial->random) & mask);
        put_integer((uint8_t *)trial->work.low + index * trial->size, word, trial->size);
    }
}

static void prepare_hold(struct trial *trial)
{
    prepare_words(trial);
    draw_stretches(trial);
}

static void call_hold(const struct kernels *kernels, struct trial *trial)
{
    word_kernels(kernels, trial->size)->hold(trial->work.low, &trial->stretches);
    declare_output(trial, trial->work.low, trial->count * trial->size);
}

static void prepare_sample(struct trial *trial)
{
    trial->count = larger(trial->count, 2 * (size_t)BLOCK_LENGTH);
    prepare_words(trial);
    size_t first = random_below(&trial->random, BLOCK_LENGTH);
    size_t blocks = (trial->count - first) / BLOCK_LENGTH;
    size_t count = smaller(blocks, 12);
    trial->sample = (struct sample){first, blocks / count * BLOCK_LENGTH, count};
}

static void call_block_cost(const struct kernels *kernels, struct trial *trial)
{
    trial->result = word_kernels(kernels, trial->size)
                        ->block_cost(trial->work.low, &trial->sample, &trial->predictor);
}

static void call_word_cost(const struct kernels *kernels, struct trial *trial)
{
    trial->result = word_kernels(kernels, trial->size)
                        ->word_cost(trial->work.low, &trial->sample, trial->predictor.lags[1]);
}

static const struct predictor *predictor_of(const struct trial *trial)
{
    return trial->predicted ? &trial->predictor : NULL;
}

static void call_pack(const struct kernels *kernels, struct trial *trial)
{
    struct workspace *work = &trial->work;
    uint8_t *planes = work->rival + 1; /* as in a payload, they are not aligned */
    uint8_t *end = word_kernels(kernels, trial->size)
                       ->pack(work->low, trial->count, predictor_of(trial), &work->ahead,
                              work->widths, planes);
    declare_output(trial, planes, (size_t)(end - planes));
    declare_output(trial, work->widths, divide_up(trial->count, BLOCK_LENGTH) * sizeof(uint16_t));
}

static void prepare_unpack(struct trial *trial)
{
    prepare_words(trial);
    call_pack(&haul_kernels_portable, trial);
    memset(trial->work.high, 0x55, trial->count * trial->size);
}

static void call_unpack(const struct kernels *kernels, struct trial *trial)
{
    struct workspace *work = &trial->work;
    word_kernels(kernels, trial->size)
        ->unpack(work->rival + 1, work->widths, trial->count, predictor_of(trial), &work->ahead,
                 work->high);
    declare_output(trial, work->high, trial->count * trial->size);
}

static void prepare_bytes(struct trial *trial)
{
    random_bytes(&trial->random, trial->work.values, trial->count * sizeof(uint64_t));
}

static void call_split(const struct kernels *kernels, struct trial *trial)
{
    kernels->split(trial->work.values, trial->count, trial->work.low, trial->work.high);
    declare_output(trial, trial->work.low, trial->count * sizeof(uint32_t));
    declare_output(trial, trial->work.high, trial->count * sizeof(uint32_t));
}

static void prepare_halves(struct trial *trial)
{
    random_bytes(&trial->random, trial->work.low, trial->count * sizeof(uint32_t));
    random_bytes(&trial->random, trial->work.high, trial->count * sizeof(uint32_t));
    trial->fold.shift = (unsigned)random_below(&trial->random, 32);
    trial->fold.sign_last = unusually(trial, 2);
    trial->fold.base = (uint32_t)random_bits(&trial->random);
}

static void call_join(const struct kernels *kernels, struct trial *trial)
{
    kernels->join(trial->work.low, trial->work.high, trial->count, trial->work.values);
    declare_output(trial, trial->work.values, trial->count * sizeof(uint64_t));
}

/* Each of the low bits is set in one word at most, so that a word left out shows in the OR. */
static void prepare_scan(struct trial *trial)
{
    for (size_t index = 0; index < trial->count; index++)
        trial->work.low[index] = (uint32_t)random_bits(&trial->random) << 31;
    for (unsigned bit = 0; bit < 31; bit++)
        trial->work.low[random_below(&trial->random, trial->count)] |= 1U << bit;
}

static void call_scan(const struct kernels *kernels, struct trial *trial)
{
    size_t sign_changes;
    trial->result = kernels->scan(trial->work.low, trial->count, &sign_changes);
    trial->result |= sign_changes << 32;
}

static void call_fold(const struct kernels *kernels, struct trial *trial)
{
    kernels->fold(trial->work.low, trial->count, trial->fold, trial->work.high);
    declare_output(trial, trial->work.high, trial->count * sizeof(uint32_t));
}

static void call_unfold(const struct kernels *kernels, struct trial *trial)
{
    kernels->unfold(trial->work.low, trial->count, trial->fold, trial->work.high);
    declare_output(trial, trial->work.high, trial->count * sizeof(uint32_t));
}

static void prepare_widths(struct trial *trial)
{
    trial->count = smaller(trial->count, MAX_TILE_LENGTH / BLOCK_LENGTH);
    for (size_t index = 0; index < trial->count; index++)
        trial->work.widths[index] = (uint16_t)random_below(&trial->random, 33);
    if (unusually(trial, 3)) {
        uint16_t too_wide = unusually(trial, 2) ? 33 : UINT16_MAX;
        trial->work.widths[random_below(&trial->random, trial->count)] = too_wide;
    }
}

static void call_planes_size(const struct kernels *kernels, struct trial *trial)
{
    trial->result = kernels->planes_size(trial->work.widths, trial->count, 32);
}

static void call_checksum(const struct kernels *kernels, struct trial *trial)
{
    trial->result = kernels->checksum((uint8_t *)trial->work.values + 1, trial->count);
}

const struct check word_checks[] = {
    {"u16.hold", 2, prepare_hold, call_hold},
    {"u32.hold", 4, prepare_hold, call_hold},
    {"u16.block_cost", 2, prepare_sample, call_block_cost},
    {"u32.block_cost", 4, prepare_sample, call_block_cost},
    {"u16.word_cost", 2, prepare_sample, call_word_cost},
    {"u32.word_cost", 4, prepare_sample, call_word_cost},
    {"u16.pack", 2, prepare_words, call_pack},
    {"u32.pack", 4, prepare_words, call_pack},
    {"u16.unpack", 2, prepare_unpack, call_unpack},
    {"u32.unpack", 4, prepare_unpack, call_unpack},
    {"split", 8, prepare_bytes, call_split},
    {"join", 8, prepare_halves, call_join},
    {"scan", 4, prepare_scan, call_scan},
    {"fold", 4, prepare_halves, call_fold},
    {"unfold", 4, prepare_halves, call_unfold},
    {"planes_size", 2, prepare_widths, call_planes_size},
    {"checksum", 1, prepare_bytes, call_checksum},
    {0},
};
