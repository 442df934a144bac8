#include "plot/picture.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

#ifdef HAVE_PNG
#include <png.h>
#endif

enum haul_status haul_picture_create(struct haul_picture *picture, int width, int height,
                                     struct haul_error *error)
{
    size_t size = (size_t)width * (size_t)height * sizeof *picture->pixels;
    *picture = (struct haul_picture){width, height, malloc(size)};
    if (!picture->pixels)
        return haul_fail(error, HAUL_NO_MEMORY, "out of memory for a picture");
    memset(picture->pixels, 0xff, size);
    return HAUL_OK;
}

void haul_picture_fill(struct haul_picture *picture, int x, int y, int width, int height,
                       struct haul_colour colour)
{
    for (int row = y < 0 ? 0 : y; row < y + height && row < picture->height; row++)
        for (int column = x < 0 ? 0 : x; column < x + width && column < picture->width; column++)
            picture->pixels[row * picture->width + column] = colour;
}

static enum haul_status write_png(const struct haul_picture *picture, struct haul_output *output,
                                  struct haul_error *error)
{
#ifdef HAVE_PNG
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (unsigned)picture->width,
                       .height = (unsigned)picture->height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = malloc(size);
    enum haul_status status =
        bytes && png_image_write_to_memory(&image, bytes, &size, 0, picture->pixels, 0, NULL)
            ? haul_output_write(output, bytes, size, error)
            : haul_fail(error, HAUL_NO_MEMORY, "out of memory for a picture");
    free(bytes);
    return status;
#else
    (void)picture, (void)output;
    return haul_fail(error, HAUL_UNSUPPORTED,
                     "this build cannot write pictures: install libpng-dev, and build again");
#endif
}

enum haul_status haul_picture_finish(struct haul_picture *picture, struct haul_output *output,
                                     struct haul_error *error)
{
    enum haul_status status = write_png(picture, output, error);
    free(picture->pixels);
    return status;
}
