#include "codec/small/turn.h"

#include "codec/rules/format.h"
#include "codec/small/coder.h"

#include <string.h>

/* The axes of the turned box, with the strides that they have in the other. */
struct walk {
    size_t length[AXES], stride[AXES];
};

static struct walk walk_of(const struct box *box)
{
    struct walk given = {{box->planes, box->rows, box->columns},
                         {box->plane_stride, box->row_stride, box->value_size}};
    struct walk walk = given;
    size_t longest = box->columns >= GROUP ? COLUMNS : box->planes > box->rows ? PLANES : ROWS;
    walk.length[COLUMNS] = given.length[longest];
    walk.stride[COLUMNS] = given.stride[longest];
    walk.length[longest] = given.length[COLUMNS];
    walk.stride[longest] = given.stride[COLUMNS];
    return walk;
}

struct box haul_turned_box(const struct box *box, void *origin)
{
    struct walk walk = walk_of(box);
    return dense_box(origin, box->value_size, walk.length[PLANES], walk.length[ROWS],
                     walk.length[COLUMNS]);
}

/* Inlined with a constant size and direction, each value is one load and one store. */
INLINE void move_values(const struct box *box, uint8_t *turned, size_t size, bool back)
{
    struct walk walk = walk_of(box);
    for (size_t plane = 0; plane < walk.length[PLANES]; plane++) {
        for (size_t row = 0; row < walk.length[ROWS]; row++) {
            uint8_t *at = box->origin + plane * walk.stride[PLANES] + row * walk.stride[ROWS];
            for (size_t column = 0; column < walk.length[COLUMNS]; column++, turned += size) {
                uint8_t *value = at + column * walk.stride[COLUMNS];
                memcpy(back ? value : turned, back ? turned : value, size);
            }
        }
    }
}

static void swap_in_place(const struct box *box, void *turned)
{
    struct box dense = haul_turned_box(box, turned);
    haul_box_gather(&dense, true, turned);
}

void haul_turn(const struct box *box, bool swap, void *turned)
{
    if (box->value_size == sizeof(float))
        move_values(box, turned, sizeof(float), false);
    else
        move_values(box, turned, sizeof(double), false);
    if (swap)
        swap_in_place(box, turned);
}

void haul_turn_back(void *turned, bool swap, const struct box *box)
{
    if (swap)
        swap_in_place(box, turned);
    if (box->value_size == sizeof(float))
        move_values(box, turned, sizeof(float), true);
    else
        move_values(box, turned, sizeof(double), true);
}
