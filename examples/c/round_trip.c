/* Compresses a field within a bound, restores it, and measures the error.
 *
 *     cc round_trip.c $(pkg-config --cflags --libs shorthaul) -lm */
#include <shorthaul/codec.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define ROWS 180
#define COLUMNS 360

static float field[ROWS][COLUMNS], restored[ROWS][COLUMNS];

int main(void)
{
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            field[row][column] = (float)(sin(0.05 * row) * cos(0.03 * column));

    struct haul_array array = {.type = HAUL_F32, .rank = 2, .shape = {ROWS, COLUMNS}};
    struct haul_settings settings = {.mode = HAUL_ABSOLUTE, .bound = 1e-3};
    size_t capacity = haul_compress_bound(&array), size;
    void *stream = malloc(capacity);
    if (!stream)
        return EXIT_FAILURE;

    struct haul_codec *codec = NULL;
    struct haul_error error;
    enum haul_status status = haul_codec_create(1, &codec, &error);
    if (status == HAUL_OK)
        status = haul_compress(codec, &array, field, &settings, stream, capacity, &size, &error);
    if (status == HAUL_OK)
        status = haul_decompress(codec, stream, size, restored, sizeof restored, &error);
    haul_codec_destroy(codec);
    free(stream);
    if (status != HAUL_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }

    double largest = 0;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            largest = fmax(largest, fabs((double)restored[row][column] - field[row][column]));
    printf("ratio %.1f, largest error %.3e\n", (double)sizeof field / (double)size, largest);
    return EXIT_SUCCESS;
}
