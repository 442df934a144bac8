/* Text, in a font of five dots by seven. */
#include "plot/picture.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    GLYPH_WIDTH = 5,
    GLYPH_HEIGHT = 7,
    GLYPHS_ACROSS = 12,
    SHEET_PITCH = GLYPH_WIDTH + 2,
    DOT = HAUL_TEXT_HEIGHT / GLYPH_HEIGHT,
    ADVANCE = (GLYPH_WIDTH + 1) * DOT,
    UNKNOWN = 0x7f,
};

/* ASCII from the space on; the last glyph stands for any other character. */
// clang-format off
static const char *const sheet[] = {
    "         #     # #    # #     #    ##  #   ##      #       #    #                 ",
    "         #     # #    # #    ####  ##  #  #  #     #      #      #    # # #    #  ",
    "         #           #####  # #       #    ##            #        #    ###     #  ",
    "         #            # #    ###     #     #  #          #        #   #####  #####",
    "         #           #####    # #   #     # ##           #        #    ###     #  ",
    "                      # #   ####   #  ##  #  #            #      #    # # #    #  ",
    "         #            # #     #    #  ##   ## #            #    #                 ",

    "                         #   ###     #     ###   ####   #  #   #####   ###   #####",
    "                        #   #   #   ##    #   #      #  #  #   #      #          #",
    "                        #   #   #    #        #      #  #  #   ####   #         # ",
    "        ####           #    # # #    #      ##    ###   #####      #  ####      # ",
    "  #                   #     #   #    #     #         #     #       #  #   #    #  ",
    "  #                   #     #   #    #    #          #     #       #  #   #    #  ",
    " #              #    #       ###    ###   #####  ####      #   ####    ###     #  ",

    " ###    ###                                       ###    ###    ###   ####    ####",
    "#   #  #   #                   ##         ##     #   #  #   #  #   #  #   #  #    ",
    "#   #  #   #    #      #     ##    #####    ##       #  # ###  #   #  #   #  #    ",
    " ###    ####                #                 #    ##   # # #  #####  ####   #    ",
    "#   #      #           #     ##    #####    ##     #    # ##   #   #  #   #  #    ",
    "#   #      #    #      #       ##         ##            #      #   #  #   #  #    ",
    " ###    ###           #                            #     ####  #   #  ####    ####",

    "####   #####  #####   ####  #   #   ###       #  #   #  #      #   #  #   #   ### ",
    "#   #  #      #      #      #   #    #        #  #  #   #      ## ##  ##  #  #   #",
    "#   #  #      #      #      #   #    #        #  # #    #      # # #  ##  #  #   #",
    "#   #  ####   ####   #  ##  #####    #        #  ###    #      # # #  # # #  #   #",
    "#   #  #      #      #   #  #   #    #        #  #  #   #      #   #  #  ##  #   #",
    "#   #  #      #      #   #  #   #    #    #   #  #   #  #      #   #  #  ##  #   #",
    "####   #####  #       ####  #   #   ###    ###   #   #  #####  #   #  #   #   ### ",

    "####    ###   ####    ####  #####  #   #  #   #  #   #  #   #  #   #  #####   ### ",
    "#   #  #   #  #   #  #        #    #   #  #   #  #   #  #   #  #   #      #   #   ",
    "#   #  #   #  #   #  #        #    #   #  #   #  #   #   # #    # #      #    #   ",
    "####   #   #  ####    ###     #    #   #   # #   # # #    #      #      #     #   ",
    "#      # # #  #  #       #    #    #   #   # #   # # #   # #     #     #      #   ",
    "#      #  #   #   #      #    #    #   #    #    ## ##  #   #    #    #       #   ",
    "#       ## #  #   #  ####     #     ###     #    #   #  #   #    #    #####   ### ",

    "#       ###     #            #            #                 #           ###       ",
    " #        #    # #            #           #                 #          #          ",
    " #        #   #   #                 ###   ####    ####   ####   ###   ####    ####",
    "  #       #                            #  #   #  #      #   #  #   #   #     #   #",
    "   #      #                         ####  #   #  #      #   #  #####   #      ####",
    "   #      #                        #   #  #   #  #      #   #  #       #         #",
    "    #   ###          #####          ####  ####    ####   ####   ####   #     #### ",

    "#        #       #   #       ##                                                   ",
    "#                    #        #                                                   ",
    "####    ##       #   #   #    #    ####   ####    ###   ####    ####  # ###   ####",
    "#   #    #       #   #  #     #    # # #  #   #  #   #  #   #  #   #  ##     #    ",
    "#   #    #       #   ###      #    # # #  #   #  #   #  ####    ####  #       ### ",
    "#   #    #       #   #  #     #    # # #  #   #  #   #  #          #  #          #",
    "#   #   ###   ###    #   #     ##  # # #  #   #   ###   #          #  #      #### ",

    " #                                                  ##    #    ##            #####",
    " #                                                 #      #      #           #   #",
    "####   #   #  #   #  #   #  #   #  #   #  #####    #      #      #     #     #   #",
    " #     #   #  #   #  #   #   # #   #   #     #    #       #       #   # # #  #   #",
    " #     #   #   # #   # # #    #     ####    #      #      #      #       #   #   #",
    " #     #   #   # #   # # #   # #       #   #       #      #      #           #   #",
    "  ###   ####    #     # #   #   #  ####   #####     ##    #    ##            #####",
};
// clang-format on

static void draw_glyph(struct haul_picture *picture, int x, int y, unsigned char character)
{
    int number = (character >= ' ' && character < UNKNOWN ? character : UNKNOWN) - ' ';
    for (int row = 0; row < GLYPH_HEIGHT; row++) {
        const char *dots = sheet[number / GLYPHS_ACROSS * GLYPH_HEIGHT + row];
        for (int column = 0; column < GLYPH_WIDTH; column++)
            if (dots[number % GLYPHS_ACROSS * SHEET_PITCH + column] == '#')
                haul_picture_fill(picture, x + column * DOT, y + row * DOT, DOT, DOT, HAUL_BLACK);
    }
}

void haul_picture_print(struct haul_picture *picture, int x, int y, double anchor,
                        const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    x -= (int)(anchor * ADVANCE * (double)strlen(text));
    for (const char *next = text; *next; next++, x += ADVANCE)
        draw_glyph(picture, x, y, (unsigned char)*next);
}
