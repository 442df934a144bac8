#include "codec/carrier/exceptions.h"

/* The stages take nothing shorter than a float, so a short number has zeros above it. */
static size_t listed_size(size_t number_size)
{
    return larger(number_size, sizeof(float));
}

static void mark(struct list widened, size_t at)
{
    if (widened.size == sizeof(float))
        ((float *)widened.at)[at] = NAN;
    else
        ((double *)widened.at)[at] = NAN;
}

INLINE size_t collect_with(size_t size, const struct carrier_scratch *scratch, struct list numbers,
                           struct list widened)
{
    size_t runs = 0;
    uint64_t previous = 0;
    uint32_t length = 0;
    for (size_t first = 0; first < numbers.count; first += BLOCK_LENGTH) {
        for (uint32_t left = scratch->excepted[first / BLOCK_LENGTH]; left; left &= left - 1) {
            size_t at = first + (size_t)__builtin_ctz(left);
            uint64_t number = load_integer((uint8_t *)numbers.at + at * size, size);
            if (runs == 0 || number != previous) {
                put_integer((uint8_t *)scratch->run_numbers + runs++ * listed_size(size), number,
                            listed_size(size));
                previous = number;
                length = 0;
            }
            scratch->run_lengths[runs - 1] = length++;
            mark(widened, at);
        }
    }
    return runs;
}

size_t haul_exceptions_collect(struct workspace *work, struct list numbers, struct list widened)
{
    const struct carrier_scratch scratch = work->carried;
    return numbers.size == 1   ? collect_with(1, &scratch, numbers, widened)
           : numbers.size == 2 ? collect_with(2, &scratch, numbers, widened)
           : numbers.size == 4 ? collect_with(4, &scratch, numbers, widened)
                               : collect_with(8, &scratch, numbers, widened);
}

static struct recipe exact_recipe(const struct recipe *recipe)
{
    struct recipe exact = *recipe;
    exact.stages &= ~(unsigned)STAGE_QUANTIZE;
    exact.grid = (struct grid){0};
    return exact;
}

static struct box box_of_numbers(const struct workspace *work, size_t number_size, size_t run_count)
{
    return dense_box(work->carried.run_numbers, listed_size(number_size), 1, 1, run_count);
}

static struct box box_of_lengths(const struct workspace *work, size_t run_count)
{
    return dense_box(work->carried.run_lengths, sizeof(uint32_t), 1, 1, run_count);
}

uint8_t *haul_exceptions_encode(struct workspace *work, const struct recipe *recipe,
                                size_t number_size, size_t run_count, uint8_t *out)
{
    const struct recipe exact = exact_recipe(recipe);
    struct box numbers = box_of_numbers(work, number_size, run_count);
    struct box lengths = box_of_lengths(work, run_count);
    out += haul_tile_encode(work, &exact, &numbers, NULL, out);
    return out + haul_tile_encode(work, &exact, &lengths, NULL, out);
}

INLINE void restore_with(size_t size, const struct carrier_scratch *scratch, struct list numbers)
{
    size_t run = 0;
    uint64_t number = 0;
    uint64_t left_in_run = 0;
    for (size_t first = 0; first < numbers.count; first += BLOCK_LENGTH) {
        for (uint32_t left = scratch->excepted[first / BLOCK_LENGTH]; left; left &= left - 1) {
            if (left_in_run-- == 0) {
                number =
                    load_integer((uint8_t *)scratch->run_numbers + run * listed_size(size), size);
                left_in_run = scratch->run_lengths[run++];
            }
            size_t at = first + (size_t)__builtin_ctz(left);
            put_integer((uint8_t *)numbers.at + at * size, number, size);
        }
    }
}

static void restore(const struct workspace *work, struct list numbers)
{
    const struct carrier_scratch scratch = work->carried;
    if (numbers.size == 1)
        restore_with(1, &scratch, numbers);
    else if (numbers.size == 2)
        restore_with(2, &scratch, numbers);
    else if (numbers.size == 4)
        restore_with(4, &scratch, numbers);
    else
        restore_with(8, &scratch, numbers);
}

bool haul_exceptions_decode(struct workspace *work, const struct recipe *recipe, struct reader *in,
                            size_t run_count, size_t total, struct list numbers)
{
    const struct recipe exact = exact_recipe(recipe);
    struct box listed = box_of_numbers(work, numbers.size, run_count);
    struct box lengths = box_of_lengths(work, run_count);
    if (run_count > total || !haul_tile_decode(work, &exact, in, &listed, false) ||
        !haul_tile_decode(work, &exact, in, &lengths, false))
        return false;
    uint64_t covered = run_count;
    for (size_t run = 0; run < run_count; run++)
        covered += work->carried.run_lengths[run];
    if (covered != total)
        return false;
    restore(work, numbers);
    return true;
}
