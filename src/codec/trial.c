#include "codec/trial.h"

#include "base/error.h"
#include "codec/carrier/payload.h"
#include "codec/records.h"

#include <float.h>
#include <stdlib.h>

enum {
    SAMPLE_TILES = 8,
    SAMPLE_LENGTH = 32768, /* the most values of each */
    CHUNK_LENGTH = 4096,   /* numbers whose errors are summed as floats */
};

struct job {
    const struct trial *trial;
    size_t piece_count;
    double error_unit;
    struct trial_outcome *outcomes; /* one for each piece, to be added up in order */
};

static size_t sample_tiles(const struct plan *plan)
{
    return smaller(plan->tiling.tile_count, SAMPLE_TILES);
}

bool haul_trial_sample_is_quicker(const struct plan *plan)
{
    return plan->info.size / plan->tiling.value_size > 4 * sample_tiles(plan) * SAMPLE_LENGTH;
}

/* Keeps the middle half of the longest axis until the box is small enough. */
static struct box middle_of(struct box box)
{
    size_t *lengths[AXES] = {&box.planes, &box.rows, &box.columns};
    const size_t strides[AXES] = {box.plane_stride, box.row_stride, box.value_size};
    while (box_count(&box) > SAMPLE_LENGTH) {
        size_t longest = 0;
        for (size_t axis = 1; axis < AXES; axis++)
            longest = *lengths[axis] > *lengths[longest] ? axis : longest;
        box.origin += *lengths[longest] / 4 * strides[longest];
        *lengths[longest] /= 2;
    }
    return box;
}

static struct box box_of_piece(const struct job *job, size_t piece)
{
    const struct tiling *tiling = &job->trial->plan->tiling;
    struct portion all = haul_tiling_portion(tiling, 0, SIZE_MAX);
    if (!job->trial->sampled)
        return haul_tiling_box(tiling, &all, job->trial->values, piece);
    size_t number = (2 * piece + 1) * tiling->tile_count / (2 * job->piece_count);
    return middle_of(haul_tiling_box(tiling, &all, job->trial->values, number));
}

/* Widens numbers, with zeros for those that are not valid, and returns how many are. */
static size_t widen_valid(const struct workspace *work, const struct carrier *carrier,
                          const void *numbers, size_t count, void *widened)
{
    const struct number_type *number = carrier->number;
    const struct carrier_kernels *kernels = carrier_kernels(work->kernels, number->real_size);
    struct carrier unmapped = {.number = number, .validity = carrier->validity};
    struct screen screen = haul_carrier_screen(&unmapped, 0);
    kernels->widen(number->type, numbers, count, 0, widened);
    return count - kernels->screen(widened, count, &screen, work->carried.excepted);
}

/* Doubles would lose the difference of two large integers. */
static double squared_error_of_integers(const uint64_t *original, const uint64_t *decoded,
                                        size_t count, bool is_signed, double unit)
{
    double sum = 0;
    for (size_t at = 0; at < count; at++) {
        bool below =
            is_signed ? (int64_t)decoded[at] < (int64_t)original[at] : decoded[at] < original[at];
        double error = (double)(below ? original[at] - decoded[at] : decoded[at] - original[at]);
        sum += error * error;
    }
    return sum / (unit * unit);
}

static void add_errors(const struct job *job, const struct workspace *work, const void *original,
                       const void *decoded, size_t count, struct trial_outcome *outcome)
{
    const struct carrier *carrier = &job->trial->plan->carrier;
    const struct number_type *number = carrier->number;
    void *first = work->carried.widened, *second = work->carried.signs;
    outcome->valid_count += widen_valid(work, carrier, original, count, first);
    if (is_long_integer(number)) {
        outcome->squared_error += squared_error_of_integers(
            original, decoded, count, number->type == HAUL_I64, job->error_unit);
        return;
    }
    widen_valid(work, carrier, decoded, count, second);
    outcome->squared_error += carrier_kernels(work->kernels, number->real_size)
                                  ->squared_error(first, second, count, job->error_unit);
}

static void measure_errors(const struct job *job, struct workspace *work, const struct box *box,
                           struct reader payload, struct trial_outcome *outcome)
{
    const struct plan *plan = job->trial->plan;
    const struct carrier *carrier = &plan->carrier;
    struct box rebuilt = dense_box_like(box, work->staging[1]);
    haul_payload_decode(work, carrier, &plan->recipe, &payload, &rebuilt, false);
    struct box sides[2] = {box_of_parts(carrier, box), box_of_parts(carrier, &rebuilt)};
    uint8_t *original = work->staging[0], *decoded = work->carried.values;
    haul_box_gather(&sides[0], carrier->swap, original);
    haul_box_gather(&sides[1], carrier->swap, decoded);
    size_t size = carrier->number->size;
    for (size_t first = 0; first < outcome->number_count; first += CHUNK_LENGTH)
        add_errors(job, work, original + first * size, decoded + first * size,
                   smaller(outcome->number_count - first, CHUNK_LENGTH), outcome);
}

static bool try_piece(void *context, struct workspace *work, size_t piece)
{
    const struct job *job = context;
    const struct plan *plan = job->trial->plan;
    struct box box = box_of_piece(job, piece);
    uint8_t *payload = work->staging[0];
    size_t size = haul_payload_encode(work, &plan->carrier, &plan->recipe, &box, NULL, payload);
    struct box numbers = box_of_parts(&plan->carrier, &box);
    struct trial_outcome *outcome = &job->outcomes[piece];
    outcome->number_count = box_count(&numbers);
    outcome->records_size = size + RECORD_FRAMING + INDEX_ENTRY_SIZE;
    if (job->trial->with_errors)
        measure_errors(job, work, &box, (struct reader){payload, size, false}, outcome);
    return true;
}

/* The bound, as far as it and its inverse are both normal reals. */
static double error_unit_of(const struct plan *plan)
{
    double smallest = plan->carrier.number->real_size == sizeof(float) ? FLT_MIN : DBL_MIN;
    return fmin(fmax(plan->info.absolute_bound, smallest), 1 / smallest);
}

enum haul_status haul_trial_run(struct haul_codec *codec, const struct trial *trial,
                                struct trial_outcome *outcome, struct haul_error *error)
{
    const struct plan *plan = trial->plan;
    size_t count = trial->sampled ? sample_tiles(plan) : plan->tiling.tile_count;
    struct workspace_needs needs = needs_of(plan);
    needs.carries |= trial->with_errors; /* which are measured in the same memory */
    HAUL_TRY(haul_codec_reserve(codec, count, needs, error));
    struct job job = {trial, count, error_unit_of(plan), calloc(count + 1, sizeof *outcome)};
    if (!job.outcomes)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for a search");
    haul_codec_attempt(codec, count, try_piece, &job);
    *outcome = (struct trial_outcome){.error_unit = job.error_unit};
    for (size_t piece = 0; piece < count; piece++) {
        outcome->number_count += job.outcomes[piece].number_count;
        outcome->records_size += job.outcomes[piece].records_size;
        outcome->valid_count += job.outcomes[piece].valid_count;
        outcome->squared_error += job.outcomes[piece].squared_error;
    }
    free(job.outcomes);
    return HAUL_OK;
}
