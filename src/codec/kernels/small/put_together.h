/* From parts to their values. Included once for each type by mapping.h. */

INLINE void NAMED(from_lattice)(struct NAMED(mapper) * mapper, words head, lane_set live,
                                size_t part, real_bits values[BUNDLE])
{
    real_bits tails[BUNDLE] = {0};
    if (mapper->tail_bits > 0) {
        words tail = take_bits(&mapper->tails, part, keep(live, splat(mapper->tail_bits)));
        NAMED(widened)(tail, tails);
    }
    NAMED(widened)(head, values);
    for (size_t index = 0; index < BUNDLE; index++) {
        real_bits sum = (values[index] << mapper->tail_bits | tails[index]) + mapper->grid.origin;
        values[index] = (real_bits)(NAMED(rebuild)(sum, &mapper->grid) + mapper->offset);
    }
}

INLINE void NAMED(put_bundle)(struct NAMED(mapper) * mapper, bool floating, size_t part,
                              const float *heads, const uint32_t *low_words,
                              struct destination place)
{
    lane_set live = lanes_of_bits(first_bits(place.left) & ~place.mask);
    floats scaled = load_floats(heads) * mapper->quantum;
    words head = to_words(min_32(max_32(scaled, splat_float(0)), mapper->top));
    real_bits values[BUNDLE];
    if (floating) {
        words top = take_floating(&mapper->floating, head, live, &mapper->tails, part);
        NAMED(bundle_of)(top, BUNDLE == 2 ? load(low_words) : splat(0), values);
    } else {
        NAMED(from_lattice)(mapper, head, live, part, values);
    }
    for (size_t index = 0; index < BUNDLE; index++) {
        words value = (words)values[index];
        if (mapper->has_exceptions) {
            lane_set excepted = NAMED(words_of_mask)(place.mask, index);
            value = pick(excepted, expand(excepted, load(mapper->exceptions)), value);
            mapper->exceptions += count_lanes(excepted) * sizeof(uint32_t);
        }
        store_within(place.at + index * VECTOR_SIZE, value,
                     (place.left - (ptrdiff_t)(index * REAL_LANES)) * (ptrdiff_t)sizeof(real));
    }
}

INLINE void NAMED(put_together_with)(struct parts *parts, const struct mapping *mapping,
                                     const struct box *box, bool floating)
{
    struct NAMED(mapper) mapper = NAMED(open_mapper)(mapping, parts);
    size_t groups = divide_up(box->columns, GROUP), columns = box->columns;
    for (size_t line = 0; line < box->planes * box->rows; line++) {
        uint8_t *to = line_of(box, line);
        size_t ahead = distance_ahead(box);
        const float *heads = row_of(&parts->heads, 0, line);
        const uint32_t *low_words = parts->low_words + line * columns;
        for (size_t group = 0; group < groups; group++) {
            for (size_t half = 0; half < BUNDLE; half++)
                prefetch_line(to, ahead + (group * BUNDLE + half) * CACHE_LINE);
            uint32_t mask = mapper.has_exceptions ? parts->heads.mask[line * groups + group] : 0;
            EACH_PART (part) {
                size_t at = group * GROUP + part * LANES;
                struct destination place = {to + at * sizeof(real), (ptrdiff_t)(columns - at),
                                            mask >> part * LANES};
                NAMED(put_bundle)(&mapper, floating, part, heads + at, low_words + at, place);
            }
        }
    }
    close_bits(&mapper.tails, &parts->tails);
}

static void NAMED(put_together)(struct parts *parts, const struct mapping *mapping,
                                const struct box *box)
{
    if (mapping->floating)
        NAMED(put_together_with)(parts, mapping, box, true);
    else
        NAMED(put_together_with)(parts, mapping, box, false);
}
