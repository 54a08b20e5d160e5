/* Gamepads, shortcuts of the user's own, and keyboards that are not the US one. */
#include "driver.h"
#include "processes.h"
#include "worlds.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* X11's key codes, named after what the US layout has there: a keyboard sends these, whatever is
 * printed on it. */
#define KEY_2 "11"
#define KEY_5 "14"
#define KEY_6 "15"
#define KEY_0 "19"
#define KEY_W "25"
#define KEY_Y "29"
#define KEY_P "33"
#define KEY_BRACKET "35"
#define KEY_Z "52"
#define KEY_X "53"
#define KEY_COMMA "59"
#define KEY_SLASH "61"
#define KEYPAD_MINUS "82"
#define KEYPAD_3 "89"
#define SHIFT(key) ("shift+" key)
#define CONTROL(key) ("ctrl+" key)

/* A sledge that W and S drive along a rail, and a script that tells how far W and D are down. */
static const char SLEDGE_WORLD[] =
    "{\"cairn\": 1, \"parts\": [" GROUND ", {\"name\": \"sledge\", " CUBE
    ", \"position\": [0, 1, 0]}], "
    "\"constraints\": [{\"name\": \"rail\", \"type\": \"slider\", \"b\": \"sledge\", "
    "\"axis\": [1, 0, 0], \"motor\": {\"max_force\": 1e6}}], "
    "\"app\": {\"cairn.scene\": {\"entities\": [" EYE ", {\"part\": \"sledge\", \"bindings\": ["
    "{\"key\": \"w\", \"constraint\": \"rail\", \"property\": \"motor.speed\", \"value\": 4}, "
    "{\"key\": \"s\", \"constraint\": \"rail\", \"property\": \"motor.speed\", \"value\": -4}], "
    "\"scripts\": [{\"source\": \"function on_step() "
    "local now = string.format('speed %.2f, turn %.2f', "
    "world.own_part():velocity() + 1e-3, world.key_amount('d')) "
    "if now ~= state.said then print(now) end state.said = now end\"}]}]}}}";

static int orders = -1, answers = -1;

static void start_with_puppet(void) {
    write_file("sledge.json", SLEDGE_WORLD);
    assert_false(mkfifo("orders", 0600) || mkfifo("answers", 0600));
    orders = open("orders", O_RDWR | O_CLOEXEC);
    answers = open("answers", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    /* With no window manager, no window has the focus. */
    setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    START_EDITOR("sledge.json", "--plugin", SDL_PUPPET_PATH);
}

static void stop_with_puppet(void) {
    editor_kill();
    close(orders);
    close(answers);
}

/* As sdl_puppet.c takes them. Returns whether an input method is offered the keys. */
static bool order(const char *line) {
    char answer = 0;
    assert_true(dprintf(orders, "%s\n", line) > 0);
    AWAIT(read(answers, &answer, 1) == 1);
    return answer == 'y';
}

static void tap_start(const char *state) {
    order("start 1");
    order("start 0");
    AWAIT(state_is(state));
}

static void drives_with_a_gamepad(void **state) {
    (void)state;
    start_with_puppet();
    order("plug");
    AWAIT(log_says("Gamepad plugged in: Virtual pad"));
    order("lefty -0.575"); /* half way from the dead zone to the end, and before the run begins */
    order("leftx 0.15");
    tap_start("playing");
    AWAIT(log_says("speed 2.00, turn 0.00") && part_position(0).x > 0.1);
    screenshot("gamepad-driving");
    hold("w", true);
    AWAIT(log_says("speed 4.00, turn 0.00"));
    order("leftx 1");
    hold("w", false);
    AWAIT(log_says("speed 2.00, turn 1.00"));
    order("lefttrigger 1");
    AWAIT(log_says("speed -2.00, turn 1.00"));
    order("leftx 0.3875");
    order("lefttrigger 0");
    order("lefty 0");
    AWAIT(log_says("speed 0.00, turn 0.25"));
    press("F8");

    click("rows/row", "rail");
    click("bindings/key/value", NULL);
    AWAIT(shows_part("text", "Press a key"));
    screenshot("gamepad-learning");
    order("righty -0.9");
    AWAIT(shows("bindings/key/value", "Right stick up"));
    order("righty -0.3875");
    tap_start("playing");
    AWAIT(log_says("speed 1.00, turn 0.25"));
    order("leftx 0.575");
    order("righty -0.7625");
    AWAIT(log_says("speed 3.00, turn 0.50"));

    order("unplug");
    AWAIT(log_says("Gamepad unplugged"));
    double stopped_at = -1;
    for (int64_t step = 0; stopped_at != part_position(0).x && step < 600;) {
        stopped_at = part_position(0).x;
        step = count_of("step");
        AWAIT(count_of("step") > step + 2);
    }
    assert_true(stopped_at == part_position(0).x);
    stop_with_puppet();
}

static void find_shortcut(const char *words) {
    press("ctrl+a");
    type_text(words);
}

static void rebinds_shortcuts(void **state) {
    (void)state;
    write_file("bob.json", BOB_WORLD);
    START_EDITOR("bob.json");
    run_action("shortcuts");
    screenshot("shortcuts");
    find_shortcut("play or");
    click("actions/row", "Run: Play or pause = Space,  F5,  Pad Start");
    press("ctrl+d");
    AWAIT(shows("shortcuts/message", "Ctrl+D is the shortcut of Edit: Duplicate."));
    screenshot("shortcuts-taken");
    click("shortcuts/Take it over", NULL);
    AWAIT(shows("actions/row", "Run: Play or pause = Ctrl+D"));

    press("Escape");
    press_last("ctrl+q");
    editor_await_exit();
    START_EDITOR("bob.json");
    assert_true(shows("Play or pause", "Ctrl+D"));
    press("space");
    assert_true(state_is("stopped"));
    press("ctrl+d");
    AWAIT(state_is("playing"));
    press("F8");

    run_action("shortcuts");
    find_shortcut("duplicate");
    click("actions/undo", NULL);
    AWAIT(shows_part("shortcuts/message", "2 actions share"));
    find_shortcut("conflict");
    AWAIT(shows("actions/row", "Run: Play or pause = Ctrl+D  (conflict)"));
    screenshot("shortcuts-conflict");
    click("shortcuts/Reset all", NULL);
    click("shortcuts/Reset them", NULL);
    press("Escape");
    press("space");
    AWAIT(state_is("playing"));
}

static void use_layout(const char *layout) {
    assert_false(process_run((const char *[]){"setxkbmap", layout, NULL}, NULL));
}

/* To xdotool, without waiting for the editor. */
#define SEND(...) assert_false(process_run((const char *[]){"xdotool", __VA_ARGS__, NULL}, NULL))
#define ENTER_KEYS(...) (SEND("key", __VA_ARGS__), press("Return"))

static void assert_sledge_at(double x) {
    assert_float_equal(part_position(0).x, x, 1e-6);
}

static void use_a_french_keyboard(void) {
    use_layout("fr");
    press(KEY_2);
    ENTER_KEYS(KEY_X, KEY_6, SHIFT(KEY_2));
    assert_sledge_at(-2);
    ENTER_KEYS(KEY_X, SHIFT(KEY_2), SHIFT(KEY_COMMA), SHIFT(KEY_5));
    assert_sledge_at(0.5);
    ENTER_KEYS(KEY_X, KEYPAD_MINUS, KEYPAD_3);
    assert_sledge_at(-2.5);
    press(CONTROL(KEY_W)); /* the Z */
    assert_sledge_at(0.5);
    press(CONTROL(KEY_6));
    assert_int_equal(count_of("scale_percent"), 90);
    press(CONTROL(KEY_0));

    press("space");
    hold(KEY_W, true);
    AWAIT(log_says("speed 4.00"));
    screenshot("french-driving");
    hold(KEY_W, false);
    press("F8");

    point_at_world(DVEC3(0, 0, 2));
    dvec3 before = camera_position();
    SEND("mousedown", "3", "keydown", KEY_W);
    AWAIT(camera_position().z < before.z && shows_part("status/hint", "Z Q S D A E"));
    SEND("keyup", KEY_W, "mouseup", "3");
}

static void use_a_german_keyboard(void) {
    use_layout("de");
    press(CONTROL("shift+" KEY_0));
    press(CONTROL(KEY_BRACKET));
    assert_int_equal(count_of("scale_percent"), 120);
    press(CONTROL(KEY_0));
    ENTER_KEYS(KEY_X, KEY_SLASH, KEY_2, KEY_COMMA, KEY_5);
    assert_sledge_at(-2);
    press(CONTROL(KEY_Y)); /* the Z */
    assert_sledge_at(0.5);
}

static void use_a_russian_keyboard(void) {
    use_layout("ru");
    ENTER_KEYS(KEY_X, KEY_2, KEY_SLASH, KEY_5);
    assert_sledge_at(3);
    press(CONTROL(KEY_Z));
    assert_sledge_at(0.5);

    /* What is typed straight after the shortcut that opens a field is not lost. */
    assert_false(order("nothing"));
    SEND("key", "--delay", "0", CONTROL(KEY_P), KEY_W, KEY_Y);
    AWAIT(shows("palette/query", "цн"));
    assert_true(order("nothing"));
    press("Escape");
    assert_false(order("nothing"));
}

static void works_on_other_keyboards(void **state) {
    (void)state;
    start_with_puppet();
    click("rows/row", "sledge");
    use_a_french_keyboard();
    use_a_german_keyboard();
    use_a_russian_keyboard();
    stop_with_puppet();
}

static void follows_the_desktops_scale(void **state) {
    (void)state;
    write_file("resources", "Xft.dpi: 192\n");
    write_file("bob.json", BOB_WORLD);
    assert_false(process_run((const char *[]){"xrdb", "-nocpp", "resources", NULL}, NULL));
    START_EDITOR("bob.json");
    assert_int_equal(count_of("scale_percent"), 200);
}

/* A compositor that fills the screen with its window, shown on the test's X server. */
static pid_t start_wayland(void) {
    write_file("weston.ini", "[keyboard]\nrepeat-rate=0\n");
    pid_t compositor = process_start(
        (const char *[]){"weston", "--backend=x11-backend.so", "--shell=kiosk-shell.so",
                         "--use-pixman", "--width=1280", "--height=720", "--socket=wayland", NULL},
        "weston.txt");
    AWAIT(access("wayland", F_OK) == 0);
    setenv("WAYLAND_DISPLAY", "wayland", 1);
    setenv("SDL_VIDEODRIVER", "wayland", 1);
    return compositor;
}

static void works_on_wayland_even_while_hidden(void **state) {
    (void)state;
    write_file("sledge.json", SLEDGE_WORLD);
    use_layout("fr");
    pid_t compositor = start_wayland();
    START_EDITOR("sledge.json");
    unsetenv("SDL_VIDEODRIVER");
    click("rows/row", "sledge");
    press(KEY_2);
    ENTER_KEYS(KEY_X, KEY_6, SHIFT(KEY_2));
    assert_sledge_at(-2);

    press("space");
    AWAIT(state_is("playing"));
    /* A compositor that is stopped asks for no frames, just as one does of a hidden window. The
     * report comes from the window's thread, so it would stand still with it. */
    assert_false(kill(compositor, SIGSTOP));
    for (int report = 0; report < 6; report++) {
        int64_t step = count_of("step");
        AWAIT(count_of("step") > step);
    }
    assert_false(kill(compositor, SIGCONT));
    editor_kill();
    process_stop(compositor, SIGTERM);
}

int main(int argument_count, char **arguments) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(drives_with_a_gamepad),      EDITOR_TEST(rebinds_shortcuts),
        EDITOR_TEST(works_on_other_keyboards),   EDITOR_TEST(works_on_wayland_even_while_hidden),
        EDITOR_TEST(follows_the_desktops_scale),
    };
    if (argument_count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
