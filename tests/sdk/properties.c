/* cairn/property.h, as someone else's plugin uses it. installed.sh also links it by find_package.
 */
#include <cairn/property.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

typedef struct ball {
    double position[3];
    float mass, color[4];
    uint8_t finish;
} ball;

static const cairn_property position = {CAIRN_PROPERTY("position", POINT, ball, position),
                                        .low = -100, .high = 100};
static const cairn_property mass = {CAIRN_PROPERTY("mass", NUMBER, ball, mass),
                                    .unit = "kg",
                                    .flags = CAIRN_PROPERTY_REQUIRED,
                                    .low = 1e-6,
                                    .high = 10,
                                    .standard = {1}};
static const cairn_property color = {CAIRN_PROPERTY("color", COLOR, ball, color), .high = 1};
static const cairn_property finish = {CAIRN_PROPERTY("finish", CHOICE, ball, finish),
                                      .choices = (const char *const[]){"matt", "gloss", NULL},
                                      .standard = {1}};
static const cairn_property *const properties[] = {&position, &mass, &color, &finish, NULL};

static char written[1024];
static cairn_error error;

static bool append(void *context, const void *data, size_t size) {
    (void)context;
    size_t used = strlen(written);
    snprintf(written + used, sizeof written - used, "%.*s", (int)size, (const char *)data);
    return true;
}

static const cairn_sink *start_writing(void) {
    static const cairn_sink sink = {NULL, append};
    written[0] = 0;
    return &sink;
}

static bool fill(void *made, const cairn_value *value, cairn_error *problem) {
    return cairn_properties_read(properties, value, made, NULL, problem);
}

static bool parse(const char *text, ball *made) {
    return cairn_json_read((cairn_bytes){text, strlen(text)}, fill, made, &error);
}

static void a_struct_is_read_and_written_without_its_defaults(void **state) {
    (void)state;
    ball made;
    assert_true(parse("{\"color\": [1, 0, 0.1], \"finish\": null, \"mass\": 1e-6}", &made));
    assert_int_equal(made.finish, 1);
    assert_true(cairn_properties_write(properties, &made, start_writing()));
    assert_string_equal(written, "{\"mass\": 1e-6, \"color\": [1, 0, 0.1, 1]}");
}

static void a_mistake_is_named_with_its_key(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"{}", "\"mass\" is missing"},
        {"{\"mass\": 11}", "mass: 11 is out of range: it must be from 1e-06 to 10 kg"},
        {"{\"mas\": 1}", "unknown key \"mas\"; did you mean \"mass\"?"},
        {"{\"position\": [1]}", "position: it must be an array of 3 numbers, not an array of 1"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(parse(cases[i][0], &(ball){0}));
        assert_string_equal(error.message, cases[i][1]);
    }
}

/* A journal holds the float as 0.1, and its replay must give the same bits. */
static void a_float_is_read_into_a_double_as_its_text_would_be(void **state) {
    (void)state;
    const cairn_value tenth = {.type = CAIRN_VALUE_FLOAT, .number = 0.1f};
    const cairn_value list = {"position", CAIRN_VALUE_LIST, 3,
                              .items = (cairn_value[]){tenth, tenth, tenth}};
    ball made = {0};
    assert_true(cairn_properties_change(properties,
                                        &(cairn_value){NULL, CAIRN_VALUE_RECORD, 1, .items = &list},
                                        &made, NULL, &error));
    assert_true(made.position[2] == 0.1);
}

static void a_description_has_types_ranges_and_defaults(void **state) {
    (void)state;
    assert_true(cairn_properties_describe(properties, start_writing()));
    assert_non_null(strstr(written,
                           "{\"name\": \"mass\", \"type\": \"number\", \"unit\": \"kg\", \"low\": "
                           "1e-6, \"high\": 10, \"default\": 1, \"required\": true}"));
    assert_non_null(strstr(written, "\"default\": \"gloss\", \"choices\": [\"matt\", \"gloss\"]"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_is_read_and_written_without_its_defaults),
        cmocka_unit_test(a_mistake_is_named_with_its_key),
        cmocka_unit_test(a_float_is_read_into_a_double_as_its_text_would_be),
        cmocka_unit_test(a_description_has_types_ranges_and_defaults)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
