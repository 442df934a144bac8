/* The kernels that turn numbers of any type into floats or doubles, called reals, and back. */
#ifndef HAUL_CODEC_KERNELS_CARRIERS_H
#define HAUL_CODEC_KERNELS_CARRIERS_H

#include <shorthaul/codec.h>

struct interval {
    double lowest, highest;
};

#define MAX_BARRED (HAUL_MAX_FILLS + 2)

/* A real passes if it is within `allowed`, and in none of the `barred` intervals. NaN never does.
 */
struct screen {
    struct interval allowed;
    unsigned barred_count;
    struct interval barred[MAX_BARRED];
};

/* A floating-point format with no largest number, whose numbers are counted from zero. Its normal
 * numbers must be normal reals. */
struct short_format {
    unsigned fraction_bits;
    bool signed_zero; /* -0 is number -1 */
    double spacing;   /* of its subnormal numbers: a power of two */
};

/* For one size of reals. */
struct carrier_kernels {
    /* Between exactly `count` numbers of `type`, at any alignment, and reals. A float takes a type
     * of 8 or 16 bits or f32, and a double the others or f32. `base` is subtracted from an i64
     * first, or added last, and wraps. The type must hold the reals that are narrowed. */
    void (*widen)(enum haul_type type, const void *numbers, size_t count, uint64_t base,
                  void *widened);
    void (*narrow)(const void *widened, size_t count, uint64_t base, enum haul_type type,
                   void *numbers);

    /* Between exactly `count` complex values, at any alignment, and their two parts. */
    void (*separate)(const void *values, size_t count, void *first, void *second);
    void (*combine)(const void *first, const void *second, size_t count, void *values);

    /* Sets a bit of `failures` for each real that does not pass, and counts them. Those, and the
     * rest of the last block, become zeros. */
    size_t (*screen)(void *widened, size_t count, const struct screen *screen, uint32_t *failures);
    /* Moves each real into `limits`, NaN to the lower end, and if `whole` to the nearest
     * integer. That needs limits within the codes of a grid. */
    void (*confine)(void *widened, size_t count, const struct interval *limits, bool whole);

    /* Between reals and their nearest numbers in `format`. */
    void (*shorten)(void *widened, size_t count, const struct short_format *format);
    void (*lengthen)(void *widened, size_t count, const struct short_format *format);

    /* Between screened normal numbers and their logarithms, in units of `step` octaves. `signs` is
     * -1 for a negative one, and otherwise 0. The first returns whether any is negative, and the
     * second takes NULL if none is. */
    bool (*logarithm)(void *widened, size_t count, double step, void *signs);
    void (*exponential)(void *widened, size_t count, double step, const void *signs);

    /* The sum of the squared differences of screened reals, in units of `unit`. */
    double (*squared_error)(const void *first, const void *second, size_t count, double unit);
};

#endif
