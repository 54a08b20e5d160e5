#include "formats/png.h"
#include "expect.h"

#include <png.h>

static cairn_error error;

TEST(a_picture_reads_back_opaque) {
    enum { WIDTH = 5, HEIGHT = 3, SIZE = 4 * WIDTH * HEIGHT };
    uint8_t pixels[SIZE], back[SIZE];
    uint64_t seed = 4;
    for (size_t i = 0; i < SIZE; i++)
        pixels[i] = (uint8_t)next_random(&seed);
    byte_buffer file = {0};
    assert_done(png_encode(pixels, WIDTH, HEIGHT, &file, &error));
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, file.data, file.size));
    assert_true(image.width == WIDTH && image.height == HEIGHT);
    image.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&image, NULL, back, 0, NULL));
    for (size_t i = 0; i < SIZE; i++)
        assert_int_equal(back[i], i % 4 == 3 ? 255 : pixels[i]);
    buffer_release(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_reads_back_opaque),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
