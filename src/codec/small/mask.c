#include "codec/small/mask.h"

#include "codec/small/entropy.h"

enum {
    /* Land repeats from one time step to the next, with all the depths of the ocean between. */
    MAX_PLANES_BACK = 256,
};

/* In elements of the mask. */
struct layout {
    size_t row, plane, planes;
};

static struct layout layout_of(const struct box *box)
{
    size_t row = divide_up(box->columns, GROUP);
    return (struct layout){row, row * box->rows, box->planes};
}

/* The element that `plane[at]` is compared with, when its plane refers `back` planes. */
static unsigned reference(const uint16_t *plane, size_t at, struct layout layout, size_t back)
{
    if (back > 0)
        return (plane - back * layout.plane)[at];
    return at >= layout.row ? plane[at - layout.row] : 0;
}

/* Lists the gaps between the places where the difference changes, and then the gap to the end. */
static uint32_t *list_changes(const uint16_t *plane, struct layout layout, size_t back,
                              uint32_t *numbers)
{
    size_t next = 0;
    unsigned before = 0;
    *numbers++ = (uint32_t)back;
    for (size_t at = 0; at < layout.plane; at++) {
        unsigned difference = plane[at] ^ reference(plane, at, layout, back);
        for (unsigned changes = (uint16_t)(difference ^ difference << 1 ^ before); changes;
             changes &= changes - 1) {
            size_t place = at * GROUP + (size_t)__builtin_ctz(changes);
            *numbers++ = (uint32_t)(place - next);
            next = place + 1;
        }
        before = difference >> (GROUP - 1);
    }
    *numbers++ = (uint32_t)(layout.plane * GROUP - next);
    return numbers;
}

static size_t count_differences(const uint16_t *plane, struct layout layout, size_t back)
{
    size_t count = 0;
    for (size_t at = layout.row; at < layout.plane; at++)
        count += plane[at] != (plane - (back ? layout.plane : layout.row))[at];
    return count;
}

static size_t choose_reference(const uint16_t *plane, struct layout layout, size_t number)
{
    for (size_t back = 1; back <= smaller(number, MAX_PLANES_BACK); back++)
        if (memcmp(plane, plane - back * layout.plane, layout.plane * sizeof *plane) == 0)
            return back;
    return number > 0 && count_differences(plane, layout, 1) <= count_differences(plane, layout, 0);
}

uint8_t *haul_mask_encode(const struct workspace *work, const struct box *box, uint8_t *out)
{
    struct layout layout = layout_of(box);
    uint32_t *numbers = work->small.entries, *end = numbers;
    for (size_t number = 0; number < layout.planes; number++) {
        const uint16_t *plane = work->small.mask + number * layout.plane;
        end = list_changes(plane, layout, choose_reference(plane, layout, number), end);
    }
    size_t groups = divide_up((size_t)(end - numbers), GROUP);
    memset(end, 0, GROUP * sizeof *end);
    work->kernels->small.encode_numbers(numbers, groups);
    return haul_entropy_encode(work, numbers, groups, put_varint(out, groups));
}

/* Bit i of the result is the XOR of bits 0 to i. */
static unsigned running_xor(unsigned bits)
{
    for (unsigned reach = 1; reach < GROUP; reach *= 2)
        bits ^= bits << reach;
    return (uint16_t)bits;
}

static bool take_plane(struct reader *numbers, struct layout layout, size_t number, uint16_t *plane)
{
    size_t back = take_integer(numbers, sizeof(uint32_t)), end = layout.plane * GROUP;
    size_t place = take_integer(numbers, sizeof(uint32_t));
    memset(plane, 0, layout.plane * sizeof *plane);
    for (; place < end && !numbers->overrun; place += 1 + take_integer(numbers, sizeof(uint32_t)))
        plane[place / GROUP] |= (uint16_t)(1U << place % GROUP);
    if (back > number || place != end || numbers->overrun)
        return false;
    unsigned before = 0;
    for (size_t at = 0; at < layout.plane; at++) {
        unsigned difference = running_xor(plane[at]) ^ (uint16_t)-before;
        plane[at] = (uint16_t)(difference ^ reference(plane, at, layout, back));
        before = difference >> (GROUP - 1);
    }
    return true;
}

static size_t count_set_bits(const uint16_t *mask, size_t length)
{
    size_t count = 0;
    for (size_t at = 0; at < length; at += 4)
        count += (size_t)__builtin_popcountll(load_integer(mask + at, 2 * smaller(length - at, 4)));
    return count;
}

bool haul_mask_decode(const struct workspace *work, struct reader *in, const struct box *box,
                      size_t *exception_count)
{
    struct layout layout = layout_of(box);
    size_t groups = take_varint(in);
    struct coder coder;
    if (groups > layout.planes * (layout.plane + 1) || !haul_entropy_open(in, &coder))
        return false;
    work->kernels->small.decode_numbers(&coder, work->small.entries, groups);
    struct reader numbers = {(uint8_t *)work->small.entries, groups * GROUP * sizeof(uint32_t),
                             false};
    for (size_t number = 0; number < layout.planes; number++)
        if (!take_plane(&numbers, layout, number, work->small.mask + number * layout.plane))
            return false;
    *exception_count = count_set_bits(work->small.mask, layout.planes * layout.plane);
    return haul_entropy_is_spent(&coder) && *exception_count <= box_count(box);
}
