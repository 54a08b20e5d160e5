/* Presents to a real window, and reads back what the X server shows. */
#include "picture.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <SDL_vulkan.h>
#include <X11/Xutil.h>

#define SETTLING_FRAMES 200

static SDL_Window *window;

static bool create_surface(void *context, void *instance, uint64_t *surface, cairn_error *error) {
    VkSurfaceKHR handle;
    if (!SDL_Vulkan_CreateSurface(context, instance, &handle)) {
        SDL_strlcpy(error->message, SDL_GetError(), sizeof error->message);
        return false;
    }
    memcpy(surface, &handle, sizeof *surface);
    return true;
}

static int open_window(void **state) {
    (void)state;
    SDL_setenv("CAIRN_VULKAN_VALIDATION", "1", 1);
    SDL_setenv("SDL_VIDEODRIVER", "x11", 1);
    const char *extensions[8];
    unsigned count = COUNT_OF(extensions);
    window =
        SDL_CreateWindow("Test", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE);
    if (!window || !SDL_Vulkan_GetInstanceExtensions(window, &count, extensions) ||
        !stage_open(&studio, &(cairn_render_surface){window, extensions, count, create_surface})) {
        print_error("%s %s\n", SDL_GetError(), studio.error.message);
        return -1;
    }
    return 0;
}

static int close_window(void **state) {
    close_studio(state);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}

static cairn_frame tinted_frame(uint32_t width, uint32_t height, uint32_t color) {
    static const uint16_t indices[] = {0, 1, 2};
    static const cairn_draw_command command = {.clip = {0, 0, 1e4f, 1e4f}, .index_count = 3};
    static cairn_draw_vertex corners[] = {
        {.position = {0, 0}}, {.position = {2e3f, 0}}, {.position = {0, 2e3f}}};
    static const cairn_draw_list list = {corners, indices, &command, 3, 3, 1};
    corners[0].color = corners[1].color = corners[2].color = 0xff000000 | color;
    cairn_frame frame = front_view(NULL, 0);
    frame.width = width;
    frame.height = height;
    frame.draw_lists = &list;
    frame.draw_list_count = 1;
    return frame;
}

/* With red in the low byte. */
static uint32_t color_on_screen(int x, int y) {
    SDL_SysWMinfo system;
    SDL_VERSION(&system.version);
    assert_true(SDL_GetWindowWMInfo(window, &system));
    XImage *image =
        XGetImage(system.info.x11.display, system.info.x11.window, x, y, 1, 1, AllPlanes, ZPixmap);
    unsigned long pixel = XGetPixel(image, 0, 0);
    XDestroyImage(image);
    return SDL_Swap32((uint32_t)pixel << 8);
}

static void draw(const cairn_frame *frame) {
    SDL_PumpEvents();
    if (!studio.api->draw(studio.renderer, frame, &studio.error)) {
        fail_msg("%s", studio.error.message);
    }
}

/* Presentation is asynchronous, so it draws until the far corner of the window has the colour. */
static void assert_shows(uint32_t width, uint32_t height, uint32_t color) {
    cairn_frame frame = tinted_frame(width, height, color);
    int right, bottom;
    SDL_GetWindowSize(window, &right, &bottom);
    for (int i = 0; i < SETTLING_FRAMES && color_on_screen(right - 1, bottom - 1) != color; i++) {
        draw(&frame);
    }
    assert_int_equal(color_on_screen(right - 1, bottom - 1), color);
}

static void the_window_shows_the_frame_that_is_read_back(void **state) {
    (void)state;
    assert_shows(WIDTH, HEIGHT, 0xc08040);
    cairn_frame frame = tinted_frame(WIDTH, HEIGHT, 0xc08040);
    picture taken = take(&frame);
    assert_memory_equal(taken.pixels[9][9], ((uint8_t[]){0x40, 0x80, 0xc0, 0xff}), 4);
}

static void it_follows_the_size_of_the_window(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{333, 201}, {40, 300}, {1, 1}, {400, 300}};
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        SDL_SetWindowSize(window, (int)sizes[i][0], (int)sizes[i][1]);
        assert_shows(sizes[i][0], sizes[i][1], 0x204060 + 16 * i);
    }
}

static void a_frame_of_an_outdated_size_is_stretched(void **state) {
    (void)state;
    SDL_SetWindowSize(window, 450, 350);
    assert_shows(400, 300, 0x00ff00);
}

static void it_carries_on_after_being_minimised(void **state) {
    (void)state;
    SDL_HideWindow(window);
    for (uint32_t i = 0; i < 6; i++) {
        cairn_frame frame = tinted_frame(i < 3 ? 0 : 450, i < 3 ? 0 : 350, 0);
        draw(&frame);
    }
    SDL_ShowWindow(window);
    assert_shows(450, 350, 0xff00ff);
}

static void an_offscreen_renderer_can_work_beside_it(void **state) {
    (void)state;
    stage other = {0};
    cairn_frame frame = front_view(NULL, 0);
    assert_true(stage_open(&other, NULL));
    assert_true(other.api->draw(other.renderer, &frame, &other.error));
    stage_close(&other);
    SDL_SetWindowSize(window, 200, 100);
    assert_shows(200, 100, 0x00ffff);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_shows_the_frame_that_is_read_back),
        cmocka_unit_test(it_follows_the_size_of_the_window),
        cmocka_unit_test(a_frame_of_an_outdated_size_is_stretched),
        cmocka_unit_test(it_carries_on_after_being_minimised),
        cmocka_unit_test(an_offscreen_renderer_can_work_beside_it),
    };
    return cmocka_run_group_tests(tests, open_window, close_window);
}
