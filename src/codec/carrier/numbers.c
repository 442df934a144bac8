#include "codec/carrier/numbers.h"

#include "codec/carrier/base.h"
#include "codec/carrier/exceptions.h"

/* What comes before the reals in a payload. */
struct preface {
    int64_t base;
    size_t run_count; /* of exceptions */
    bool has_signs;
};

static uint8_t *put_preface(uint8_t *out, enum map map, struct preface preface)
{
    if (map == MAP_REBASE)
        out = put_integer(out, (uint64_t)preface.base, sizeof preface.base);
    if (map == MAP_LOGARITHM)
        out = put_integer(out, preface.has_signs, 1);
    return put_varint(out, preface.run_count);
}

static bool take_preface(struct reader *in, enum map map, struct preface *preface)
{
    preface->base = map == MAP_REBASE ? (int64_t)take_integer(in, sizeof preface->base) : 0;
    uint64_t has_signs = map == MAP_LOGARITHM ? take_integer(in, 1) : 0;
    preface->has_signs = has_signs;
    preface->run_count = take_varint(in);
    return has_signs <= 1 && !in->overrun;
}

static struct screen screen_for(const struct carrier *carrier, struct preface preface)
{
    return haul_carrier_screen(carrier, ldexp((double)preface.base, BASE_SHIFT));
}

static uint64_t wrapped_base(struct preface preface)
{
    return (uint64_t)preface.base << BASE_SHIFT;
}

/* An offset has a sign, even if its number has none. */
static enum haul_type converted_type(const struct carrier *carrier)
{
    return carrier->map == MAP_REBASE ? HAUL_I64 : carrier->number->type;
}

static struct box box_of_reals(const struct carrier *carrier, const struct box *numbers, void *at)
{
    return dense_box(at, carrier->real_size, numbers->planes, numbers->rows, numbers->columns);
}

static struct list list_of(const struct box *dense)
{
    return (struct list){dense->origin, box_count(dense), dense->value_size};
}

/* Exceptions are found by their places, so they need a box with no gaps. One that has gaps does not
 * lie in the workspace, whose `values` are then free. */
static struct box without_gaps(const struct workspace *work, const struct box *numbers)
{
    return first_span(numbers).left == 1 ? *numbers : dense_box_like(numbers, work->carried.values);
}

static void widen(const struct workspace *work, const struct carrier *carrier, uint64_t base,
                  const struct box *numbers)
{
    uint8_t *widened = work->carried.widened;
    for (struct spans span = first_span(numbers); span.left; next_span(&span)) {
        carrier_kernels(work->kernels, carrier->real_size)
            ->widen(converted_type(carrier), span.at, span.length, base, widened);
        widened += span.length * carrier->real_size;
    }
}

static void narrow(const struct workspace *work, const struct carrier *carrier, uint64_t base,
                   const struct box *numbers)
{
    const uint8_t *widened = work->carried.widened;
    for (struct spans span = first_span(numbers); span.left; next_span(&span)) {
        carrier_kernels(work->kernels, carrier->real_size)
            ->narrow(widened, span.length, base, converted_type(carrier), span.at);
        widened += span.length * carrier->real_size;
    }
}

static size_t collect_exceptions(struct workspace *work, const struct carrier *carrier,
                                 const struct box *numbers)
{
    struct box dense = without_gaps(work, numbers);
    struct box reals = box_of_reals(carrier, numbers, work->carried.widened);
    if (dense.origin != numbers->origin)
        haul_box_gather(numbers, false, dense.origin);
    return haul_exceptions_collect(work, list_of(&dense), list_of(&reals));
}

static bool may_have_exceptions(const struct carrier *carrier)
{
    return !is_integer(carrier->number) || is_long_integer(carrier->number) ||
           has_exceptions(&carrier->validity);
}

/* Fills the workspace's `widened` and `signs`, and its list of exceptions. */
static struct preface map_numbers(struct workspace *work, const struct carrier *carrier,
                                  const struct box *numbers)
{
    const struct carrier_kernels *kernels = carrier_kernels(work->kernels, carrier->real_size);
    const struct carrier_scratch *scratch = &work->carried;
    size_t count = box_count(numbers);
    struct preface preface = {0};
    if (carrier->map == MAP_REBASE)
        preface.base = haul_carrier_base(carrier, numbers);
    widen(work, carrier, wrapped_base(preface), numbers);
    struct screen screen = screen_for(carrier, preface);
    bool excepted = may_have_exceptions(carrier) &&
                    kernels->screen(scratch->widened, count, &screen, scratch->excepted) > 0;
    if (carrier->map == MAP_SHORTEN)
        kernels->shorten(scratch->widened, count, &carrier->format);
    if (carrier->map == MAP_LOGARITHM)
        preface.has_signs =
            kernels->logarithm(scratch->widened, count, carrier->octaves_per_unit, scratch->signs);
    if (excepted)
        preface.run_count = collect_exceptions(work, carrier, numbers);
    return preface;
}

uint8_t *haul_numbers_encode(struct workspace *work, const struct carrier *carrier,
                             const struct recipe *recipe, const struct box *numbers,
                             const struct box *ahead, uint8_t *out)
{
    if (carrier->map == MAP_NONE)
        return out + haul_tile_encode(work, recipe, numbers, ahead, out);
    struct preface preface = map_numbers(work, carrier, numbers);
    out = put_preface(out, carrier->map, preface);
    struct box reals = box_of_reals(carrier, numbers, work->carried.widened);
    out += haul_tile_encode(work, recipe, &reals, ahead, out);
    if (preface.has_signs) {
        struct recipe on_grid = *recipe;
        on_grid.rewritable = true;
        struct box signs = box_of_reals(carrier, numbers, work->carried.signs);
        out += haul_tile_encode(work, &on_grid, &signs, NULL, out);
    }
    return preface.run_count > 0
               ? haul_exceptions_encode(work, recipe, numbers->value_size, preface.run_count, out)
               : out;
}

/* Whether the stages may give fractions that matter. A 64-bit integer without a base has a bound
 * that leaves room for cutting them off. */
static bool is_rounded(const struct carrier *carrier)
{
    return carrier->map == MAP_REBASE ||
           (carrier->map == MAP_WIDEN && !is_long_integer(carrier->number));
}

/* Gives every number but the exceptions, and returns how many of those are marked. */
static size_t unmap_numbers(struct workspace *work, const struct carrier *carrier,
                            struct preface preface, const struct box *numbers)
{
    static const struct screen all_but_nan = {.allowed = {-INFINITY, INFINITY}};
    const struct carrier_kernels *kernels = carrier_kernels(work->kernels, carrier->real_size);
    const struct carrier_scratch *scratch = &work->carried;
    size_t count = box_count(numbers), marked = 0;
    if (preface.run_count > 0)
        marked = kernels->screen(scratch->widened, count, &all_but_nan, scratch->excepted);
    if (carrier->map == MAP_SHORTEN)
        kernels->lengthen(scratch->widened, count, &carrier->format);
    if (carrier->map == MAP_LOGARITHM)
        kernels->exponential(scratch->widened, count, carrier->octaves_per_unit,
                             preface.has_signs ? scratch->signs : NULL);
    struct screen screen = screen_for(carrier, preface);
    kernels->confine(scratch->widened, count, &screen.allowed, is_rounded(carrier));
    narrow(work, carrier, wrapped_base(preface), numbers);
    return marked;
}

bool haul_numbers_decode(struct workspace *work, const struct carrier *carrier,
                         const struct recipe *recipe, struct reader *in, const struct box *numbers)
{
    if (carrier->map == MAP_NONE)
        return haul_tile_decode(work, recipe, in, numbers, false);
    struct preface preface;
    struct box reals = box_of_reals(carrier, numbers, work->carried.widened);
    struct box signs = box_of_reals(carrier, numbers, work->carried.signs);
    if (!take_preface(in, carrier->map, &preface) ||
        !haul_tile_decode(work, recipe, in, &reals, false) ||
        (preface.has_signs && !haul_tile_decode(work, recipe, in, &signs, false)))
        return false;
    struct box target = preface.run_count > 0 ? without_gaps(work, numbers) : *numbers;
    size_t marked = unmap_numbers(work, carrier, preface, &target);
    if (preface.run_count > 0 &&
        !haul_exceptions_decode(work, recipe, in, preface.run_count, marked, list_of(&target)))
        return false;
    if (target.origin != numbers->origin)
        haul_box_scatter(numbers, false, target.origin);
    return true;
}
