#include "codec/small/census.h"

#include "base/bytes.h"
#include "codec/small/sampling.h"

#include <float.h>
#include <math.h>

/* How far beyond the sample the data may go: in its own ranges, or in steps. */
#define REACH_IN_RANGES 1024
#define REACH_IN_STEPS 65536
/* How far a value that repeats must stand apart to be a fill. */
#define APART_IN_RANGES 16
#define APART_IN_STEPS 64

static double value_at(const struct box *box, const size_t place[AXES])
{
    const uint8_t *at = box->origin + place[PLANES] * box->plane_stride +
                        place[ROWS] * box->row_stride + place[COLUMNS] * box->value_size;
    union {
        float narrow;
        double wide;
    } value;
    memcpy(&value, at, box->value_size);
    return box->value_size == sizeof(float) ? value.narrow : value.wide;
}

static void insert(struct census *census, double value)
{
    size_t at = census->count++;
    for (; at > 0 && census->values[at - 1] > value; at--)
        census->values[at] = census->values[at - 1];
    census->values[at] = value;
}

static size_t run_from(const struct census *census, size_t first)
{
    size_t end = first;
    while (end < census->count && census->values[end] == census->values[first])
        end++;
    return end - first;
}

static double reach_of(double range, double step)
{
    return fmax(REACH_IN_RANGES * range, REACH_IN_STEPS * step);
}

static void mirror(struct census *census)
{
    for (size_t low = 0, high = census->count; low < high--; low++) {
        double first = census->values[low];
        census->values[low] = -census->values[high];
        census->values[high] = -first;
    }
    double lowest = census->window.lowest;
    census->window.lowest = -census->window.highest;
    census->window.highest = -lowest;
}

/* Of two values alone, only the larger in magnitude can be a fill. */
static void drop_lowest_if_apart(struct census *census, double step)
{
    size_t run = run_from(census, 0);
    if (run == census->count)
        return;
    double *values = census->values;
    double gap = values[run] - values[0], range = values[census->count - 1] - values[run];
    double needed =
        run > 1 ? fmax(APART_IN_RANGES * range, APART_IN_STEPS * step) : reach_of(range, step);
    if (gap <= needed || (range == 0 && fabs(values[0]) < fabs(values[run])))
        return;
    census->window.lowest = values[0] / 2 + values[run] / 2;
    census->count -= run;
    memmove(values, values + run, census->count * sizeof *values);
}

void haul_census_take(const struct box *box, const struct grid *grid, struct census *census)
{
    const size_t lengths[AXES] = {box->planes, box->rows, box->columns};
    /* Any two values of the window have a finite difference. */
    double largest = (box->value_size == sizeof(float) ? FLT_MAX : DBL_MAX) / 4;
    census->count = 0;
    census->window = (struct window){-largest, largest, grid->validity, false};
    for (size_t number = 0; number < smaller(box_count(box) / 1024 + 32, MAX_CENSUS); number++) {
        size_t place[AXES];
        sample_place(number, lengths, place);
        double value = value_at(box, place);
        if (fabs(value) <= largest && is_valid(&grid->validity, value))
            insert(census, value);
    }
    if (census->count == 0)
        return;
    for (int turn = 0; turn < 4; turn++) {
        drop_lowest_if_apart(census, grid->step);
        mirror(census);
    }
    double lowest = census->values[0], highest = census->values[census->count - 1];
    double reach = reach_of(highest - lowest, grid->step);
    census->window.lowest = fmax(census->window.lowest, lowest - reach);
    census->window.highest = fmin(census->window.highest, highest + reach);
}

void haul_census_except_commonest(struct census *census)
{
    struct validity *validity = &census->window.validity;
    for (size_t first = 0, run; first < census->count; first += run) {
        run = run_from(census, first);
        if (run > census->count / 8 + 1 && run < census->count && validity->fill_count < MAX_FILLS)
            validity->fills[validity->fill_count++] = census->values[first];
    }
}
