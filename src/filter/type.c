#include "filter/type.h"

#include "terms/kinds.h"

#include <fnmatch.h>

/* `type` is 0 if the codec has none for it. */
struct number {
    enum haul_type type;
    bool big_endian;
};

static enum haul_type float_type(size_t size, size_t exponent_bias)
{
    static const struct {
        enum haul_type type;
        size_t exponent_bias;
    } floats[] = {{HAUL_F16, 15}, {HAUL_BF16, 127}, {HAUL_F32, 127}, {HAUL_F64, 1023}};
    for (size_t index = 0; index < sizeof floats / sizeof *floats; index++)
        if (haul_type_size(floats[index].type) == size &&
            floats[index].exponent_bias == exponent_bias)
            return floats[index].type;
    return 0;
}

static struct number read_real(const struct host *host, identifier type)
{
    int class = host->get_class(type);
    size_t size = host->get_size(type);
    if ((class != HOST_INTEGER_CLASS && class != HOST_FLOAT_CLASS) ||
        host->get_precision(type) != 8 * size || host->get_order(type) > HOST_BIG_ENDIAN)
        return (struct number){0};
    return (struct number){
        class == HOST_FLOAT_CLASS
            ? float_type(size, host->get_exponent_bias(type))
            : type_of_kind(host->get_sign(type) ? KIND_SIGNED : KIND_UNSIGNED, size),
        size > 1 && host->get_order(type) == HOST_BIG_ENDIAN};
}

/* Closes `part`. */
static struct number read_complex(const struct host *host, identifier part, size_t size)
{
    struct number number = read_real(host, part);
    host->close_type(part);
    bool fits = (number.type == HAUL_F32 || number.type == HAUL_F64) &&
                size == 2 * haul_type_size(number.type);
    number.type = fits ? type_of_kind(KIND_COMPLEX, size) : 0;
    return number;
}

static struct number read_member(const struct host *host, identifier type, unsigned member,
                                 const char *pattern)
{
    size_t size = host->get_size(type);
    char *name = host->get_member_name(type, member);
    bool is_part = name && fnmatch(pattern, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0 &&
                   host->get_member_offset(type, member) == member * size / 2;
    host->free_memory(name);
    return is_part ? read_complex(host, host->get_member_type(type, member), size)
                   : (struct number){0};
}

/* Before HDF5 had a class for complex numbers, writers made them of two members. Only the names
 * tell such a pair from a record. */
static struct number read_pair(const struct host *host, identifier type)
{
    if (host->get_member_count(type) != 2)
        return (struct number){0};
    struct number real = read_member(host, type, 0, "r?(e|eal)");
    struct number imaginary = read_member(host, type, 1, "i?(m|mag|maginary)");
    bool alike = real.type == imaginary.type && real.big_endian == imaginary.big_endian;
    return alike ? real : (struct number){0};
}

bool haul_filter_read_type(const struct host *host, identifier type, struct haul_array *array)
{
    int class = host->get_class(type);
    struct number number = class == HOST_COMPOUND_CLASS ? read_pair(host, type)
                           : class == HOST_COMPLEX_CLASS
                               ? read_complex(host, host->get_base_type(type), host->get_size(type))
                               : read_real(host, type);
    if (!number.type)
        return false;
    array->type = number.type;
    array->big_endian = number.big_endian;
    return true;
}
