/* A picture in memory, and the little that can be drawn on it. */
#ifndef HAUL_PLOT_PICTURE_H
#define HAUL_PLOT_PICTURE_H

#include "io/output.h"

struct haul_colour {
    uint8_t red, green, blue;
};

/* Rows run from the top. Whatever is drawn outside is dropped. */
struct haul_picture {
    int width, height;
    struct haul_colour *pixels;
};

#define HAUL_BLACK ((struct haul_colour){0, 0, 0})
#define HAUL_GREY ((struct haul_colour){170, 170, 170})

/* It starts white. */
enum haul_status haul_picture_create(struct haul_picture *picture, int width, int height,
                                     struct haul_error *error);

/* Writes it as a PNG, and releases it either way. */
enum haul_status haul_picture_finish(struct haul_picture *picture, struct haul_output *output,
                                     struct haul_error *error);

void haul_picture_fill(struct haul_picture *picture, int x, int y, int width, int height,
                       struct haul_colour colour);

#define HAUL_TEXT_HEIGHT 14

/* `anchor` is the share of the text that lies left of `x`: 0, 0.5 or 1. `y` is its top. */
__attribute__((format(printf, 5, 6))) void haul_picture_print(struct haul_picture *picture, int x,
                                                              int y, double anchor,
                                                              const char *format, ...);

#endif
