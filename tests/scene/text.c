/* Signs and screen text: how they are set, what is kept between frames, fonts that are damaged, and
 * the pictures that the real renderer makes of them. */
#include "host.h"
#include "recorder.h"
#include "type/raster.h"

#include <cairn/files.h>
#include <formats/list.h>
#include <formats/system_fonts.h>

static cairn_host *host;
static cairn_host logging_host; /* the real one's tables, and the fixture's log */
static byte_buffer inter_file, dejavu_file, mono_file;
static font *inter, *dejavu;
static text_block block;
static cairn_error error;

static const void *find_interface(const cairn_host *asker, const char *id) {
    (void)asker;
    return host->find_interface(host, id);
}

static bool read_file(const char *path, byte_buffer *file) {
    const cairn_files *files = host->find_interface(host, CAIRN_FILES);
    cairn_sink sink = buffer_sink(file);
    return files->read(path, 0, &sink, &error);
}

static int open_group(void **state) {
    (void)state;
    host = host_create(&(host_options){.threads = 1}, &error);
    logging_host = test_host;
    logging_host.find_interface = find_interface;
    if (!host || !read_file(FONT_INTER, &inter_file) || !read_file(FONT_DEJAVU, &dejavu_file) ||
        !read_file(FONT_DEJAVU_MONO, &mono_file))
        return 1;
    inter = font_open(buffer_bytes(&inter_file), &error);
    dejavu = font_open(buffer_bytes(&dejavu_file), &error);
    return !inter || !dejavu;
}

static int close_group(void **state) {
    (void)state;
    font_close(inter);
    font_close(dejavu);
    byte_buffer *buffers[] = {&inter_file, &dejavu_file, &mono_file, &block.glyphs};
    FOR_EACH_OF (buffer, buffers, COUNT(buffers))
        buffer_release(*buffer);
    host_destroy(host);
    return 0;
}

/* Setting */

static const placed_glyph *set_text(const char *text, float width, float alignment) {
    assert_true(typeset(text, &(text_layout){{{inter, dejavu}}, width, alignment}, &block));
    return LIST_ITEMS(&block.glyphs, placed_glyph);
}

static uint32_t glyph_of(const font *face, uint32_t character) {
    hb_codepoint_t glyph = 0;
    assert_true(hb_font_get_nominal_glyph(face->shaper, character, &glyph));
    return glyph;
}

static void aligns_lines(void **state) {
    (void)state;
    set_text("ab", INFINITY, 0);
    float short_line = block.width;
    for (int halves = 0; halves <= 2; halves++) {
        const placed_glyph *glyphs = set_text("ab\r\n\nlonger", INFINITY, 0.5f * (float)halves);
        assert_near(block.height, 3 * inter->line_height, 1e-5);
        assert_near(glyphs[0].x, 0.5 * halves * (block.width - short_line), 1e-5);
        assert_near(glyphs[2].x, 0, 1e-5);
        assert_near(glyphs[2].y - glyphs[0].y, 2 * inter->line_height, 1e-5);
    }
}

static void wraps_between_words(void **state) {
    (void)state;
    set_text("one two", INFINITY, 0);
    float two_words = block.width;
    const placed_glyph *glyphs = set_text("one two one two one", two_words + 1, 0);
    assert_near(block.width, two_words, 1e-5);
    assert_near(block.height, 3 * inter->line_height, 1e-5);
    assert_int_equal(glyphs[7].index, glyph_of(inter, 'o'));
    assert_near(glyphs[7].x, 0, 1e-5);
}

static void shapes_and_orders_other_scripts(void **state) {
    (void)state;
    const placed_glyph *glyphs = set_text("a \u05D0\u05D1 12", INFINITY, 0);
    const uint32_t seen[] = {'a', ' ', '1', '2', ' ', 0x5D1, 0x5D0};
    assert_int_equal(LIST_COUNT(&block.glyphs, placed_glyph), COUNT(seen));
    for (size_t i = 0; i < COUNT(seen); i++) {
        assert_ptr_equal(glyphs[i].face, seen[i] < 0x80 ? inter : dejavu);
        assert_int_equal(glyphs[i].index, glyph_of(glyphs[i].face, seen[i]));
    }

    /* The Arabic letter beh, in its final, medial and initial forms. */
    glyphs = set_text("\u0628\u0628\u0628", INFINITY, 0);
    const uint32_t forms[] = {0xFE90, 0xFE92, 0xFE91};
    for (size_t i = 0; i < COUNT(forms); i++)
        assert_int_equal(glyphs[i].index, glyph_of(dejavu, forms[i]));
}

static void wraps_any_text_within_its_width(void **state) {
    static const char *const pieces[] = {
        "a",    "W",      "fi",     " ",      "  ",     "\n",        "-",      "(",
        ")",    "7",      "\t",     "\u05D0", "\u0628", "\u0644",    "\u0301", "\xFF",
        "\xC3", "\u200D", "\u4E2D", "\u0416", "\u200B", "\U0001F600"};
    /* Ems: a line is shaped again once it is cut, which changes its kerning. */
    const float reshaping = 0.3f;
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 300; trial++) {
        byte_buffer text = {0};
        for (uint32_t count = random_below(&seed, 60); count--;)
            buffer_append_text(&text, pieces[random_below(&seed, COUNT(pieces))]);
        buffer_append_text(&text, "a");
        float width = 3 + (float)random_below(&seed, 8);
        set_text(buffer_text(&text), width, 0.5f);
        FOR_EACH_IN (placed_glyph, glyph, &block.glyphs)
            assert_true(glyph->y > -1 && glyph->y < block.height + 1);
        if (block.width > width + reshaping)
            fail_msg("\"%s\" is %g ems wide, not %g", buffer_text(&text), block.width, width);
        buffer_release(&text);
    }
}

/* Frames */

static stage *stage_with(void **state, const char *entities) {
    stage *set = *state;
    set->view->store.host = &logging_host;
    stage_set_scene(set, json_text("{'entities': [%s]}", entities));
    return set;
}

static const cairn_frame *prepare_lens(stage *set, double distance, double orthographic_height) {
    const cairn_render_camera eye = {.position = {0, 0, distance}, .rotation = {0, 0, 0, 1}};
    set->frame = (cairn_frame){.size = sizeof set->frame,
                               .width = 1280,
                               .height = 720,
                               .orthographic_height = orthographic_height};
    set->input.scene = set->scene;
    set->input.camera = &eye;
    assert_true(view_table.prepare(set->view, &set->input, &set->frame, &error));
    set->input.camera = NULL;
    return &set->frame;
}

static const cairn_frame *prepare(stage *set, double distance) {
    return prepare_lens(set, distance, 0);
}

static const byte_buffer *screen_pixels(stage *set) {
    const cairn_frame *frame = prepare(set, 5);
    assert_int_equal(frame->overlay_count, 1);
    return &recorded_object(set, RECORDED_TEXTURE, frame->overlays->texture)->content;
}

static void paints_only_what_has_changed(void **state) {
    stage *set =
        stage_with(state, "{'name': 'sign', 'text': {'content': 'Start'}},"
                          "{'name': 'score', 'text': {'content': '0', 'on_screen': true}}");
    const cairn_frame *frame = prepare(set, 5);
    assert_int_equal(frame->instance_count, 1);
    assert_int_equal(frame->overlay_count, 1);
    const size_t *made = &set->renderer.made[RECORDED_TEXTURE];
    const size_t *alive = &set->renderer.alive[RECORDED_TEXTURE];
    size_t made_at_first = *made, alive_at_first = *alive;

    apply(set->scene, "{'op': 'set', 'entity': 'sign', 'values': {'text': {'color': [1, 0, 0]}}}");
    prepare(set, 5.1);
    assert_int_equal(*made, made_at_first);
    for (int score = 1; score <= 20; score++) {
        apply(set->scene,
              json_text("{'op': 'set', 'entity': 'score', 'values': {'text': {'content': '%d'}}}",
                        score));
        prepare(set, 5);
    }
    assert_int_equal(*made, made_at_first + 20);
    assert_int_equal(*alive, alive_at_first);

    apply(set->scene, "{'op': 'set', 'entity': 'sign', 'values': {'visible': false}}");
    apply(set->scene, "{'op': 'remove', 'entity': 'score'}");
    frame = prepare(set, 5);
    assert_int_equal(frame->instance_count + frame->overlay_count, 0);
    assert_int_equal(*alive, alive_at_first - 2);
}

static void reads_the_right_way_from_both_sides(void **state) {
    stage *set = stage_with(state, "{'text': {'content': 'Start', 'anchor': 'bottom_left',"
                                   " 'background': [0, 0, 0]}}");
    for (int side = -1; side <= 1; side += 2) {
        const cairn_render_instance *plate = prepare(set, 5 * side)->instances,
                                    *letters = plate + 1;
        assert_near(quat_rotate(quat_load(letters->rotation), (vec3){1, 0, 0}).x, side, 1e-5);
        assert_true(side * letters->position[2] > side * plate->position[2]);
        assert_near(plate->position[0], plate->scale[0] / 2, 1e-3);
        assert_near(plate->position[1], plate->scale[1] / 2, 1e-3);
    }
}

/* Such a view looks along its camera's axis, even at what is behind the camera. */
static void faces_an_orthographic_view(void **state) {
    stage *set = stage_with(state, "{'text': {'content': 'Start'}}");
    for (int side = -1; side <= 1; side++) {
        const cairn_render_instance *letters = prepare_lens(set, 5 * side, 8)->instances;
        assert_near(quat_rotate(quat_load(letters->rotation), (vec3){1, 0, 0}).x, 1, 1e-5);
        assert_true(letters->position[2] > 0);
    }
}

static void keeps_to_its_limits(void **state) {
    stage *set = stage_with(state, "");
    assert_contains(refusal_to_apply(set->scene, json_text("{'op': 'add', 'entity': {'text': "
                                                           "{'content': '%04097d'}}}",
                                                           0)),
                    "text: content: longer than the limit of 4096 bytes");
    for (int i = 0; i < 1030; i++)
        apply(set->scene, "{'op': 'add', 'entity': {'text': {'content': '.'}}}");
    assert_int_equal(prepare(set, 100)->instance_count, 1024);
    assert_contains(buffer_text(&test_log), "the limit is 1024 texts");
}

/* Fonts */

static void give_font(stage *set, cairn_bytes file) {
    char *data = packed_text(file.data, file_layout(file.size));
    byte_buffer command = {0};
    if (scene_table.find(set->scene, CAIRN_RESOURCE, "own"))
        apply(set->scene, "{'op': 'remove', 'resource': 'own'}");
    buffer_append_text(&command, json_text("{'op': 'add', 'resource': {'name': 'own', 'type': "
                                           "'font', 'bytes': %zu, 'data': '",
                                           file.size));
    buffer_append_text(&command, data);
    buffer_append_text(&command, "\"}}");
    assert_true(scene_table.apply(set->scene, buffer_bytes(&command), NULL, NULL, &error));
    buffer_release(&command);
    free(data);
    buffer_clear(&test_log);
}

#define IN_OWN_FONT "{'text': {'content': 'illicit \u00C5', 'font': 'own', 'on_screen': true}}"

static void draws_in_the_worlds_font(void **state) {
    stage *set = stage_with(state, IN_OWN_FONT);
    size_t standard = screen_pixels(set)->size;
    assert_contains(buffer_text(&test_log), "in place of \"own\": the world has no such font");
    give_font(set, buffer_bytes(&mono_file)); /* in which these letters are wide */
    assert_true(screen_pixels(set)->size > standard * 3 / 2);
    assert_string_equal(buffer_text(&test_log), "");
    give_font(set, text_bytes("STARTFONT 2.1"));
    assert_int_equal(screen_pixels(set)->size, standard);
    assert_contains(buffer_text(&test_log), "it is not a TrueType or OpenType font");
}

static void put_words(byte_buffer *file, const uint16_t *words, size_t count) {
    FOR_EACH_OF (word, words, count)
        buffer_append(file, (uint8_t[]){(uint8_t)(*word >> 8), (uint8_t)*word}, 2);
}
#define PUT(file, ...) \
    put_words(file, (uint16_t[]){__VA_ARGS__}, COUNT(((uint16_t[]){__VA_ARGS__})))

/* Each glyph but the last is made of two of the next, so the first has 2^63 parts. */
static byte_buffer endless_font(void) {
    enum { GLYPHS = 64, GLYPH_WORDS = 11, MORE_PARTS = 0x22, LAST_PART = 0x02 };
    static const char *const tags[] = {"glyf", "head", "hhea", "hmtx", "loca", "maxp"};
    byte_buffer tables[COUNT(tags)] = {0}, file = {0};
    for (int next = 1; next < GLYPHS; next++)
        PUT(&tables[0], 0xFFFF, 0, 0, 0, 0, MORE_PARTS, (uint16_t)next, 0, LAST_PART,
            (uint16_t)next, 0);
    PUT(&tables[1], 1, 0, 0, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000, [26] = 0);
    PUT(&tables[2], 1, 0, 800, [17] = 1);
    PUT(&tables[3], 500, [GLYPHS] = 0);
    for (int glyph = 0; glyph <= GLYPHS; glyph++)
        PUT(&tables[4], (uint16_t)(GLYPH_WORDS * (glyph < GLYPHS ? glyph : GLYPHS - 1)));
    PUT(&tables[5], 1, 0, GLYPHS, [15] = GLYPHS);

    PUT(&file, 1, 0, COUNT(tags), 0, 0, 0);
    size_t offset = file.size + 16 * COUNT(tags);
    for (size_t i = 0; i < COUNT(tags); offset += tables[i++].size) {
        buffer_append_text(&file, tags[i]);
        PUT(&file, 0, 0, 0, (uint16_t)offset, 0, (uint16_t)tables[i].size);
    }
    FOR_EACH_OF (table, tables, COUNT(tags)) {
        buffer_append(&file, table->data, table->size);
        buffer_release(table);
    }
    return file;
}

static void outlives_a_font_that_never_ends(void **state) {
    stage *set = stage_with(state, IN_OWN_FONT);
    size_t standard = screen_pixels(set)->size;
    byte_buffer file = endless_font();
    give_font(set, buffer_bytes(&file));
    buffer_release(&file);
    assert_int_equal(screen_pixels(set)->size, standard);
    assert_contains(buffer_text(&test_log), "it seems damaged, since its reader");
}

static void draws_or_refuses_a_damaged_font(void **state) {
    enum { SIDE = 64, GUARD = 0x5A };
    (void)state;
    uint64_t seed = 2;
    int opened = 0, refused = 0;
    for (int trial = 0; trial < 120; trial++) {
        const byte_buffer *whole = trial % 2 ? &inter_file : &mono_file;
        byte_buffer file = {0};
        buffer_append(&file, whole->data, whole->size);
        uint32_t reach = trial % 3 ? (uint32_t)file.size : 400; /* or just its list of tables */
        for (uint32_t count = 1 + reach / 100; count--;)
            file.data[random_below(&seed, reach)] = (uint8_t)random_below(&seed, 256);
        font *face = font_open(buffer_bytes(&file), &error);
        face ? opened++ : refused++;
        if (face) {
            static uint8_t pixels[3][SIDE * SIDE * 4];
            memset(pixels, GUARD, sizeof pixels);
            assert_true(typeset("Office \u00C5\u0416 123", &(text_layout){{{face}}, 4, 0}, &block));
            text_extent ink = ink_extent(&block);
            assert_true(ink.width > 0 && ink.height > 0 && isfinite(ink.width + ink.height));
            raster_letters(&block, &(raster){SIDE, SIDE, 24, pixels[1]});
            assert_memory_equal(pixels[0], pixels[2], sizeof pixels[0]);
        }
        font_close(face);
        buffer_release(&file);
    }
    assert_true(opened > 10 && refused > 3);
}

/* Pictures */

enum { WIDTH = 320, HEIGHT = 180 };
typedef uint8_t picture[HEIGHT][WIDTH][4];

typedef struct studio {
    const cairn_renderer_interface *rendering;
    cairn_renderer *renderer;
    cairn_view *view;
} studio;

/* The text is green, and nothing else has any. */
static void photograph(const studio *set, const char *text, cairn_render_camera eye,
                       picture pixels) {
    cairn_scene *scene =
        open_scene(json_text("{'entities': [{'text': {'color': [0, 1, 0], %s}}]}", text));
    cairn_view_input input = {.size = sizeof input, .scene = scene, .camera = &eye};
    cairn_frame frame = {
        .size = sizeof frame, .quality = CAIRN_QUALITY_MEDIUM, .width = WIDTH, .height = HEIGHT};
    assert_true(view_table.prepare(set->view, &input, &frame, &error));
    frame.sky.intensity = frame.sun.intensity = RENDER_NONE;
    assert_true(set->rendering->draw(set->renderer, &frame, &error));
    assert_true(
        set->rendering->read_pixels(set->renderer, &pixels[0][0][0], sizeof(picture), &error));
    scene_table.close(scene);
}

typedef struct strokes {
    int count;   /* of the runs of bright pixels along a row */
    int blurred; /* pixels that are neither dark nor bright */
    int first;   /* the column of the first bright pixel */
} strokes;

static strokes strokes_along(picture pixels, int row) {
    strokes found = {0};
    for (int x = 1; x < WIDTH; x++) {
        uint8_t green = pixels[row][x][1];
        found.blurred += green > 60 && green < 240;
        if (green > 170 && pixels[row][x - 1][1] <= 170 && !found.count++)
            found.first = x;
    }
    return found;
}

static void is_crisp_near_and_far(void **state) {
    static picture pixels;
    (void)state;
    studio set = {.rendering = host_require(host, CAIRN_RENDERER, &error)};
    assert_non_null(set.rendering);
    set.renderer = set.rendering->create(
        host, &(cairn_renderer_description){.size = sizeof(cairn_renderer_description)}, &error);
    assert_non_null(set.renderer);
    set.view = view_table.open(host, set.rendering, set.renderer, &error);

    /* From 10 to 1,900 pixels to an em, which is well past the finest picture. */
    const double distances[] = {9, 3, 0.7, 0.05};
    FOR_EACH_OF (distance, distances, COUNT(distances)) {
        photograph(&set, "'content': 'I I I'", (cairn_render_camera){.position = {0, 0, *distance}},
                   pixels);
        strokes seen = strokes_along(pixels, HEIGHT / 2);
        assert_int_equal(seen.count, *distance > 0.1 ? 3 : 1);
        assert_in_range(seen.blurred, 0, 2 * seen.count + 2);
    }

    const char *corner = "'content': 'I I I', 'size': 1, 'on_screen': true, 'anchor': ";
    char text[128];
    snprintf(text, sizeof text, "%s'bottom_right'", corner);
    photograph(&set, text, (cairn_render_camera){0}, pixels);
    strokes seen = strokes_along(pixels, HEIGHT - 15);
    assert_int_equal(seen.count, 3);
    assert_in_range(seen.first, WIDTH - 45, WIDTH - 25);
    assert_int_equal(strokes_along(pixels, HEIGHT / 2).count, 0);

    view_table.close(set.view);
    set.rendering->destroy(set.renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aligns_lines),
        cmocka_unit_test(wraps_between_words),
        cmocka_unit_test(shapes_and_orders_other_scripts),
        cmocka_unit_test(wraps_any_text_within_its_width),
        STAGE_TEST(paints_only_what_has_changed),
        STAGE_TEST(reads_the_right_way_from_both_sides),
        STAGE_TEST(faces_an_orthographic_view),
        STAGE_TEST(keeps_to_its_limits),
        STAGE_TEST(draws_in_the_worlds_font),
        STAGE_TEST(outlives_a_font_that_never_ends),
        cmocka_unit_test(draws_or_refuses_a_damaged_font),
        cmocka_unit_test(is_crisp_near_and_far),
    };
    return cmocka_run_group_tests(tests, open_group, close_group);
}
