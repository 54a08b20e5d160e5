/* What the editor may write over, and what it asks first. */
#include "scenarios.h"

static void save_as_world_file(void) {
    write_file("machine.json", MACHINE_WORLD);
    START_EDITOR("machine.json");
    press("ctrl+shift+s");
    choose_file("machine.cairn");
    AWAIT(strstr(word_of("path"), "machine.cairn"));
}

void exports_beside_the_open_world(void **state) {
    (void)state;
    save_as_world_file();
    write_file("machine-run.jsonl", "somebody's notes");
    press("Right");
    run_action("export the run");
    AWAIT(shows("file/name", "machine-run.cairn"));

    type_text("machine\r");
    AWAIT(shows_part("file/problem", "machine.cairn is the open world"));
    press("Return");
    assert_true(shows("file/Export", NULL) && !log_says("Exported"));

    press("Escape");
    run_action("export the run");
    press("Return");
    AWAIT(shows("file/problem", "machine-run.jsonl exists already. Replace it?"));
    assert_true(file_has("machine-run.jsonl", "notes"));
    click("file/Replace", NULL);
    AWAIT(log_says("machine-run.jsonl --steps 1"));
    assert_false(file_has("machine-run.jsonl", "notes"));
}
