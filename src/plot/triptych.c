#include "plot/triptych.h"

#include "base/error.h"
#include "plot/picture.h"

#include <math.h>

enum {
    PANEL_SIDE = 512,
    LEAST_PANEL_HEIGHT = 128,
    MARGIN = 24,
    LINE = HAUL_TEXT_HEIGHT + 12,
    BAR_HEIGHT = 12,
    PANEL_TOP = MARGIN + 2 * LINE,
    STOPS = 5,
};

/* Lightness rises steadily in the first, and peaks at the middle of the second. */
static const struct haul_colour magnitudes[STOPS] = {
    {30, 20, 80}, {45, 85, 140}, {35, 145, 140}, {120, 200, 90}, {250, 235, 80}};
static const struct haul_colour differences[STOPS] = {
    {30, 70, 160}, {130, 170, 215}, {247, 247, 247}, {235, 150, 120}, {170, 25, 40}};

struct panel {
    const char *name;
    const double *values, *subtracted; /* the second may be NULL */
    const struct haul_colour *stops;
    double low, high;
};

static double value_at(const struct panel *panel, size_t index)
{
    return panel->values[index] - (panel->subtracted ? panel->subtracted[index] : 0);
}

static uint8_t mix(uint8_t first, uint8_t second, double share)
{
    return (uint8_t)lround(first + (second - first) * share);
}

/* `share` runs from 0 to 1, and is NaN where the range is empty. */
static struct haul_colour shade(const struct haul_colour *stops, double share)
{
    double place = (isnan(share) ? 0.5 : fmin(fmax(share, 0), 1)) * (STOPS - 1);
    int stop = (int)fmin(place, STOPS - 2);
    struct haul_colour below = stops[stop], above = stops[stop + 1];
    return (struct haul_colour){mix(below.red, above.red, place - stop),
                                mix(below.green, above.green, place - stop),
                                mix(below.blue, above.blue, place - stop)};
}

static void find_range(struct panel *panel, size_t count)
{
    panel->low = panel->high = NAN;
    for (size_t index = 0; index < count; index++) {
        panel->low = fmin(panel->low, value_at(panel, index));
        panel->high = fmax(panel->high, value_at(panel, index));
    }
}

static void draw_panel(struct haul_picture *picture, const struct haul_triptych *triptych,
                       const struct panel *panel, int left, int height)
{
    haul_picture_print(picture, left, PANEL_TOP - LINE + 4, 0, "%s", panel->name);
    for (int y = 0; y < height; y++) {
        size_t row = (size_t)(height - 1 - y) * triptych->height / (size_t)height;
        for (int x = 0; x < PANEL_SIDE; x++) {
            double value =
                value_at(panel, row * triptych->width + (size_t)x * triptych->width / PANEL_SIDE);
            double share = (value / 2 - panel->low / 2) / (panel->high / 2 - panel->low / 2);
            haul_picture_fill(picture, left + x, PANEL_TOP + y, 1, 1,
                              isnan(value) ? HAUL_GREY : shade(panel->stops, share));
        }
    }
    int bar = PANEL_TOP + height + BAR_HEIGHT;
    for (int x = 0; x < PANEL_SIDE; x++)
        haul_picture_fill(picture, left + x, bar, 1, BAR_HEIGHT,
                          shade(panel->stops, x / (PANEL_SIDE - 1.0)));
    haul_picture_print(picture, left, bar + BAR_HEIGHT + 6, 0, "%.5g", panel->low);
    haul_picture_print(picture, left + PANEL_SIDE, bar + BAR_HEIGHT + 6, 1, "%.5g", panel->high);
}

enum haul_status haul_triptych_write(const struct haul_triptych *triptych,
                                     struct haul_output *output, struct haul_error *error)
{
    struct panel panels[] = {
        {"original", triptych->original, NULL, magnitudes, 0, 0},
        {"result", triptych->result, NULL, magnitudes, 0, 0},
        {"error", triptych->result, triptych->original, differences, 0, 0},
    };
    find_range(&panels[0], triptych->width * triptych->height);
    find_range(&panels[2], triptych->width * triptych->height);
    panels[1].low = panels[0].low;
    panels[1].high = panels[0].high;
    panels[2].high = fmax(-panels[2].low, panels[2].high);
    panels[2].low = 0 - panels[2].high;

    double true_height = PANEL_SIDE * (double)triptych->height / (double)triptych->width;
    int height = (int)fmin(fmax(true_height, LEAST_PANEL_HEIGHT), PANEL_SIDE);
    struct haul_picture picture;
    HAUL_TRY(haul_picture_create(&picture, 3 * (PANEL_SIDE + MARGIN) + MARGIN,
                                 PANEL_TOP + height + 2 * BAR_HEIGHT + LINE + MARGIN / 2, error));
    haul_picture_print(&picture, picture.width / 2, MARGIN, 0.5, "%s", triptych->title);
    for (int index = 0; index < 3; index++)
        draw_panel(&picture, triptych, &panels[index], MARGIN + index * (PANEL_SIDE + MARGIN),
                   height);
    return haul_picture_finish(&picture, output, error);
}
