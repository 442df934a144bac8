#include "codec/carrier/stage.h"

#include <float.h>

static const struct {
    const char *name;
    size_t parameter_size;
} maps[MAP_END - MAP_WIDEN] = {
    {"widen", 0},
    {"rebase", 0},
    {"shorten", 2 + sizeof(double)},
    {"logarithm", 1 + sizeof(double)},
};

const char *haul_map_name(enum map map)
{
    return maps[map - MAP_WIDEN].name;
}

uint8_t *haul_map_put(uint8_t *out, const struct carrier *carrier)
{
    out = put_integer(out, carrier->map, 1);
    out = put_varint(out, maps[carrier->map - MAP_WIDEN].parameter_size);
    if (carrier->map == MAP_SHORTEN) {
        out = put_integer(out, carrier->format.fraction_bits, 1);
        out = put_integer(out, carrier->format.signed_zero, 1);
        out = put_double(out, carrier->format.spacing);
    } else if (carrier->map == MAP_LOGARITHM) {
        out = put_double(put_integer(out, carrier->real_size, 1), carrier->octaves_per_unit);
    }
    return out;
}

static bool take_format(struct reader *in, struct carrier *carrier)
{
    const struct number_type *real = real_type(carrier->real_size);
    unsigned fraction_bits = (unsigned)take_integer(in, 1);
    uint64_t signed_zero = take_integer(in, 1);
    double spacing = take_double(in);
    carrier->format = (struct short_format){fraction_bits, signed_zero, spacing};
    double first_normal = ldexp(spacing, (int)fraction_bits);
    int exponent;
    return fraction_bits < real->fraction_bits && signed_zero <= 1 &&
           frexp(spacing, &exponent) == 0.5 && first_normal >= FLT_MIN &&
           first_normal <= FLT_MAX / 2;
}

static bool take_logarithm(struct reader *in, struct carrier *carrier)
{
    carrier->real_size = take_integer(in, 1);
    double step = carrier->octaves_per_unit = take_double(in);
    return (carrier->real_size == carrier->number->size || carrier->real_size == sizeof(double)) &&
           step > 0 && step <= 2 && to_type(step, sizeof(float)) == step;
}

bool haul_map_take(struct reader *in, enum map map, struct carrier *carrier)
{
    const struct number_type *number = carrier->number;
    carrier->map = map;
    if (take_varint(in) != maps[map - MAP_WIDEN].parameter_size)
        return false;
    switch (map) {
    case MAP_WIDEN:
        return is_integer(number);
    case MAP_REBASE:
        return is_long_integer(number);
    case MAP_SHORTEN:
        return !is_real(number) && take_format(in, carrier);
    default:
        return is_real(number) && take_logarithm(in, carrier);
    }
}
