#include "images/orientation.h"

#include <stdlib.h>
#include <string.h>

enum { PIXEL_SIZE = 4 };

void *turn_upright(void *pixels, uint32_t *width, uint32_t *height, unsigned orientation) {
    /* What to do to the stored picture: first the flips, and then the transposition. */
    static const struct {
        bool flips_x, flips_y, transposes;
    } steps[] = {[2] = {1, 0, 0}, [3] = {1, 1, 0}, [4] = {0, 1, 0}, [5] = {0, 0, 1},
                 [6] = {0, 1, 1}, [7] = {1, 1, 1}, [8] = {1, 0, 1}};
    if (orientation == 1)
        return pixels;
    const size_t columns = *width, rows = *height;
    uint8_t *turned = malloc(columns * rows * PIXEL_SIZE);
    for (size_t i = 0; turned && i < columns * rows; i++) {
        size_t x = steps[orientation].flips_x ? columns - 1 - i % columns : i % columns;
        size_t y = steps[orientation].flips_y ? rows - 1 - i / columns : i / columns;
        size_t place = steps[orientation].transposes ? x * rows + y : y * columns + x;
        memcpy(turned + PIXEL_SIZE * place, (const uint8_t *)pixels + PIXEL_SIZE * i, PIXEL_SIZE);
    }
    if (steps[orientation].transposes) {
        *width = (uint32_t)rows;
        *height = (uint32_t)columns;
    }
    free(pixels);
    return turned;
}
