#include "plot/chart.h"

#include "base/error.h"
#include "plot/picture.h"

#include <math.h>
#include <stdlib.h>

enum {
    WIDTH = 1200,
    HEIGHT = 800,
    MARGIN = 24,
    LINE = HAUL_TEXT_HEIGHT + 12,
    LEFT = 96,
    RIGHT = WIDTH - 2 * MARGIN,
    TOP = MARGIN + 2 * LINE,
    BOTTOM = HEIGHT - MARGIN - 2 * LINE,
    GAP = 12,
    PEN = 3,
    MARKER = 11,
    KEY_LENGTH = 40,
    MOST_TICKS = 10,
};

/* They differ in lightness too, for readers who cannot tell hues apart. */
static const struct haul_colour inks[HAUL_CHART_MAX_LINES] = {
    {230, 140, 0}, {0, 90, 170}, {0, 160, 115}, {200, 120, 170}};
static const struct haul_colour faint = {228, 228, 228};

struct span {
    double low, high;
};

/* `across` is of the logarithms to base 10. */
struct frame {
    struct haul_picture picture;
    struct span across, up;
};

static void include(struct span *span, double value)
{
    *span = (struct span){fmin(span->low, value), fmax(span->high, value)};
}

/* Leaves room for labels, and gives a length to the span of one point or of none. */
static struct span widened(struct span span, double share, double least)
{
    if (span.low > span.high)
        span = (struct span){0, 1};
    double room = fmax(share * (span.high - span.low), least);
    return (struct span){span.low - room, span.high + room};
}

static void fit(struct frame *frame, const struct haul_chart *chart)
{
    struct span across = {INFINITY, -INFINITY}, up = across;
    for (const struct haul_line *line = chart->lines; line < chart->lines + chart->count; line++) {
        for (size_t index = 0; index < line->count; index++) {
            include(&across, log10(line->points[index].x));
            include(&up, line->points[index].y);
        }
    }
    frame->across = widened(across, 0.2, 0.1);
    frame->up = widened(up, 0.08, 1);
}

static int place(struct span span, double value, int first, int last)
{
    return first + (int)lround((value - span.low) / (span.high - span.low) * (last - first));
}

static int column_of(const struct frame *frame, double x)
{
    return place(frame->across, log10(x), LEFT, RIGHT);
}

static int row_of(const struct frame *frame, double y)
{
    return place(frame->up, y, BOTTOM, TOP);
}

/* 1, 2, 5, 10, 20 and so on; a negative `number` goes the other way. */
static double round_number(int number)
{
    static const double digits[] = {1, 2, 5};
    int decade = (int)floor(number / 3.0);
    return digits[number - 3 * decade] * pow(10, decade);
}

static void draw_column_tick(struct frame *frame, double x)
{
    int column = column_of(frame, x);
    if (column < LEFT || column > RIGHT)
        return;
    haul_picture_fill(&frame->picture, column, TOP, 1, BOTTOM - TOP, faint);
    haul_picture_print(&frame->picture, column, BOTTOM + GAP, 0.5, "%g", x);
}

/* The least round step that cuts `length` into few enough parts. */
static double step_for(double length)
{
    int number = 3 * (int)floor(log10(length / MOST_TICKS));
    while (length / round_number(number) > MOST_TICKS)
        number++;
    return round_number(number);
}

/* Less than a decade has too few round numbers, and many decades have too many. */
static void draw_column_ticks(struct frame *frame)
{
    struct span span = frame->across;
    double decades = span.high - span.low, low = pow(10, span.low), high = pow(10, span.high);
    if (decades < 1) {
        double step = step_for(high - low);
        for (long count = lround(ceil(low / step)); (double)count * step <= high; count++)
            draw_column_tick(frame, (double)count * step);
        return;
    }
    for (int number = 3 * (int)floor(span.low); round_number(number) <= high;
         number += 3 * decades > MOST_TICKS ? 3 : 1)
        draw_column_tick(frame, round_number(number));
}

static void draw_row_ticks(struct frame *frame)
{
    double step = step_for(frame->up.high - frame->up.low);
    for (long count = lround(ceil(frame->up.low / step)); (double)count * step <= frame->up.high;
         count++) {
        double y = (double)count * step;
        int row = row_of(frame, y);
        haul_picture_fill(&frame->picture, LEFT, row, RIGHT - LEFT, 1, faint);
        haul_picture_print(&frame->picture, LEFT - GAP, row - HAUL_TEXT_HEIGHT / 2, 1, "%g", y);
    }
}

static void draw_axes(struct frame *frame, const struct haul_chart *chart)
{
    struct haul_picture *picture = &frame->picture;
    draw_column_ticks(frame);
    draw_row_ticks(frame);
    haul_picture_fill(picture, LEFT, TOP, 1, BOTTOM - TOP, HAUL_BLACK);
    haul_picture_fill(picture, LEFT, BOTTOM, RIGHT - LEFT, 1, HAUL_BLACK);
    haul_picture_print(picture, WIDTH / 2, MARGIN, 0.5, "%s", chart->title);
    haul_picture_print(picture, MARGIN, TOP - LINE, 0, "%s", chart->y_name);
    haul_picture_print(picture, (LEFT + RIGHT) / 2, BOTTOM + GAP + LINE, 0.5, "%s", chart->x_name);
}

static void draw_square(struct haul_picture *picture, int x, int y, int side,
                        struct haul_colour ink)
{
    haul_picture_fill(picture, x - side / 2, y - side / 2, side, side, ink);
}

static void draw_segment(struct frame *frame, const struct haul_point ends[2],
                         struct haul_colour ink)
{
    int x = column_of(frame, ends[0].x), across = column_of(frame, ends[1].x) - x;
    int y = row_of(frame, ends[0].y), down = row_of(frame, ends[1].y) - y;
    int steps = 1 + abs(across) + abs(down);
    for (int step = 0; step <= steps; step++)
        draw_square(&frame->picture, x + across * step / steps, y + down * step / steps, PEN, ink);
}

/* Neighbouring lines have their labels on opposite sides. */
static void draw_line(struct frame *frame, const struct haul_line *line, size_t number)
{
    for (size_t index = 0; index + 1 < line->count; index++)
        draw_segment(frame, &line->points[index], inks[number]);
    for (const struct haul_point *point = line->points; point < line->points + line->count;
         point++) {
        int x = column_of(frame, point->x), y = row_of(frame, point->y);
        draw_square(&frame->picture, x, y, MARKER, inks[number]);
        if (number % 2)
            haul_picture_print(&frame->picture, x + GAP, y - HAUL_TEXT_HEIGHT, 0, "%s",
                               point->label);
        else
            haul_picture_print(&frame->picture, x - GAP, y, 1, "%s", point->label);
    }
}

static void draw_key(struct haul_picture *picture, const struct haul_line *line, size_t number)
{
    int middle = TOP + LINE * (1 + (int)number), left = RIGHT - GAP - KEY_LENGTH;
    haul_picture_fill(picture, left, middle - PEN / 2, KEY_LENGTH, PEN, inks[number]);
    draw_square(picture, left + KEY_LENGTH / 2, middle, MARKER, inks[number]);
    haul_picture_print(picture, left - GAP, middle - HAUL_TEXT_HEIGHT / 2, 1, "%s", line->name);
}

static int compare_heights(const void *a, const void *b)
{
    double first = ((const struct haul_point *)a)->y, second = ((const struct haul_point *)b)->y;
    return (first > second) - (first < second);
}

enum haul_status haul_chart_write(struct haul_chart *chart, struct haul_output *output,
                                  struct haul_error *error)
{
    struct frame frame;
    HAUL_TRY(haul_picture_create(&frame.picture, WIDTH, HEIGHT, error));
    fit(&frame, chart);
    draw_axes(&frame, chart);
    for (size_t number = 0; number < chart->count; number++) {
        struct haul_line *line = &chart->lines[number];
        qsort(line->points, line->count, sizeof *line->points, compare_heights);
        draw_line(&frame, line, number);
        draw_key(&frame.picture, line, number);
    }
    return haul_picture_finish(&frame.picture, output, error);
}
