/* From values to their parts. Included once for each type by mapping.h. */

/* Rows have at least a vector, so the last vector overlaps the one before. */
static uint32_t NAMED(measure)(const struct box *box, struct window *given)
{
    const struct NAMED(window) window = NAMED(spread_window)(given);
    const reals nothing = NAMED(splat_real)(-INFINITY);
    reals highest = nothing, negated_lowest = nothing;
    real_bits bits = {0}, any_outside = {0};
    for (struct spans span = first_span(box); span.left; next_span(&span)) {
        size_t ahead = distance_ahead(box);
        for (size_t at = 0; at < span.length; at += REAL_LANES) {
            prefetch_line(span.at, at * sizeof(real) + ahead);
            reals value = NAMED(load_reals)(span.at, smaller(at, span.length - REAL_LANES));
            real_bits outside = NAMED(are_outside)(value, &window);
            highest = NAMED(max)(highest, NAMED(choose)(outside, nothing, value));
            negated_lowest = NAMED(max)(negated_lowest, NAMED(choose)(outside, nothing, -value));
            bits |= (real_bits)value & ~outside;
            any_outside |= outside;
        }
    }
    real_word seen = 0;
    given->holds_all = !NAMED(nonzero_lanes)(any_outside);
    given->lowest = INFINITY;
    given->highest = -INFINITY;
    for (size_t lane = 0; lane < REAL_LANES; lane++) {
        given->lowest = fmin(given->lowest, -negated_lowest[lane]) + 0.0; /* which is never -0 */
        given->highest = fmax(given->highest, highest[lane]) + 0.0;
        seen |= bits[lane];
    }
    return (uint32_t)(seen >> (REAL_BITS - 32));
}

/* Gives the codes less the base, and adds to `excepted` the values that they cannot stand for. */
INLINE real_bits NAMED(to_lattice)(const struct NAMED(mapper) * mapper, reals value,
                                   real_bits *excepted)
{
    const struct NAMED(grid) *grid = &mapper->grid;
    real_bits sum = NAMED(round_to_sum)(value - mapper->offset, grid);
    reals rebuilt = NAMED(rebuild)(sum, grid) + mapper->offset;
    if (mapper->may_miss)
        *excepted |= mapper->exact
                         ? (real_bits)rebuilt ^ (real_bits)value
                         : NAMED(misses)(value, sum, rebuilt, grid, &mapper->window.validity);
    return sum - grid->origin;
}

/* `left` counts the values from `from` to the end of the row. Returns the mask of exceptions. */
INLINE uint32_t NAMED(take_bundle_apart)(struct NAMED(mapper) * mapper, bool floating, size_t part,
                                         const uint8_t *from, ptrdiff_t left, float *heads,
                                         uint32_t *low_words)
{
    real_bits values[BUNDLE], codes[BUNDLE], excepted[BUNDLE];
    uint32_t mask = 0, present = first_bits(left);
    for (size_t index = 0; index < BUNDLE; index++) {
        ptrdiff_t size = (left - (ptrdiff_t)(index * REAL_LANES)) * (ptrdiff_t)sizeof(real);
        values[index] = (real_bits)load_within(from + index * VECTOR_SIZE, size);
        excepted[index] = NAMED(are_outside)((reals)values[index], &mapper->window);
        if (!floating)
            codes[index] = NAMED(to_lattice)(mapper, (reals)values[index], &excepted[index]);
        mask |= NAMED(nonzero_lanes)(excepted[index]) << index * REAL_LANES;
    }
    mask &= present;
    lane_set live = lanes_of_bits(present & ~mask);
    struct head_and_tail split = {.width = splat(mapper->tail_bits)};
    if (floating) {
        split = split_floating(&mapper->floating, NAMED(narrowed)(values, REAL_BITS - 32));
    } else {
        split.head = NAMED(narrowed)(codes, mapper->tail_bits);
        split.tail = low_bits(NAMED(narrowed)(codes, 0), split.width);
    }
    store(heads, pick(live, (words)(to_floats(split.head) * mapper->unit), splat(UINT32_MAX)));
    if (floating || mapper->tail_bits > 0)
        put_bits(&mapper->tails, part, keep(live, split.tail), keep(live, split.width));
    if (floating && BUNDLE == 2)
        store_within((uint8_t *)low_words, NAMED(narrowed)(values, 0), 4 * left);
    for (size_t index = BUNDLE; mask && index-- > 0;) {
        mapper->exceptions = put_before(mapper->exceptions, NAMED(words_of_mask)(mask, index),
                                        (words)values[index], sizeof(uint32_t));
    }
    return mask;
}

/* It goes backwards, as its streams are written. */
INLINE void NAMED(take_apart_with)(const struct box *box, const struct mapping *mapping,
                                   struct parts *parts, bool floating)
{
    struct NAMED(mapper) mapper = NAMED(open_mapper)(mapping, parts);
    size_t groups = divide_up(box->columns, GROUP), columns = box->columns;
    for (size_t line = box->planes * box->rows; line-- > 0;) {
        const uint8_t *from = line_of(box, line);
        float *heads = row_of(&parts->heads, 0, line);
        uint32_t *low_words = parts->low_words + line * columns;
        for (size_t group = groups; group-- > 0;) {
            uint32_t mask = 0;
            EACH_PART (step) {
                size_t part = PARTS - 1 - step, at = group * GROUP + part * LANES;
                mask = mask << LANES | NAMED(take_bundle_apart)(
                                           &mapper, floating, part, from + at * sizeof(real),
                                           (ptrdiff_t)(columns - at), heads + at, low_words + at);
            }
            parts->heads.mask[line * groups + group] = (uint16_t)mask;
        }
    }
    close_bits(&mapper.tails, &parts->tails);
    parts->exceptions = mapper.exceptions;
}

/* Nothing can be an exception, so nothing is checked. */
static void NAMED(take_heads)(const struct box *box, const struct mapping *mapping,
                              const struct parts *parts)
{
    const struct NAMED(mapper) mapper = NAMED(open_mapper)(mapping, parts);
    size_t columns = box->columns;
    for (size_t line = box->planes * box->rows; line-- > 0;) {
        const uint8_t *from = line_of(box, line);
        float *heads = row_of(&parts->heads, 0, line);
        for (size_t first = 0; first < columns; first += LANES) {
            size_t at = smaller(first, columns - LANES);
            real_bits codes[BUNDLE];
            for (size_t index = 0; index < BUNDLE; index++) {
                reals value = NAMED(load_reals)(from, at + index * REAL_LANES);
                codes[index] =
                    NAMED(round_to_sum)(value - mapper.offset, &mapper.grid) - mapper.grid.origin;
            }
            store(heads + at, (words)(to_floats(NAMED(narrowed)(codes, 0)) * mapper.unit));
        }
    }
}

static void NAMED(take_apart)(const struct box *box, const struct mapping *mapping,
                              struct parts *parts)
{
    if (mapping->floating)
        NAMED(take_apart_with)(box, mapping, parts, true);
    else if (isinf(mapping->bound) && mapping->window.holds_all)
        NAMED(take_heads)(box, mapping, parts);
    else
        NAMED(take_apart_with)(box, mapping, parts, false);
}
