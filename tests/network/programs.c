/* `cairn serve` and `cairn join`, as a user runs them, on the loopback address. */
#include "crowd.h"

#include <stdlib.h>
#include <sys/wait.h>

/* `start` runs a server in the background, with its console on descriptor 3, and sets $invite.
 * `await` waits for a text in a file. Whatever still runs at the end is killed. */
#define PREAMBLE                                                                                  \
    "cairn='" BUILD_FOLDER "/bin/cairn'; trap 'kill -9 $server $guest 2>/dev/null' EXIT; "        \
    "await() { for i in $(seq 3000); do grep -qs \"$1\" $2 && return; sleep 0.01; done; exit 9; " \
    "}; "                                                                                         \
    "start() { rm -f console served; mkfifo console; "                                            \
    "\"$cairn\" serve yard.json --threads 1 \"$@\" <console >served 2>log & server=$!; "          \
    "exec 3>console; await invite served; invite=$(head -1 served | cut -d'\"' -f4); }; "

static void run_script(const char *script) {
    write_file("yard.json", text_bytes(yard_text(1, 4)));
    write_file("script.sh", text_bytes(format("%s\n%s", PREAMBLE, script)));
    int status = system("timeout 100 sh script.sh 2>errors");
    if (!WIFEXITED(status) || WEXITSTATUS(status))
        fail_msg("status %d: %s%s", WEXITSTATUS(status), read_text("errors"), read_text("log"));
}

static const char *last_line(const char *path) {
    const char *text = read_text(path), *start = text + strlen(text) - 1;
    while (start > text && start[-1] != '\n')
        start--;
    return start;
}

TEST(a_guest_ends_on_the_servers_report_and_names_what_was_refused) {
    write_file("bot.jsonl", text_bytes(quoted("{'step': 0, 'op': 'key', 'key': 'w', 'down': true}\n"
                                              "{'step': 0, 'op': 'remove', 'part': 'nothing'}\n"
                                              "{'step': 99, 'op': 'wake'}\n")));
    run_script(
        "start --wait 1 --steps 12 --save out.json\n"
        "\"$cairn\" join $invite --name Bot --commands bot.jsonl --threads 1 >joined 2>said\n"
        "test $? = 3 && wait $server");
    assert_string_equal(last_line("joined"), last_line("served"));
    assert_contains(last_line("served"), "{\"step\": 12,");
    assert_contains(read_text("said"), "bot.jsonl: line 2");
    assert_contains(read_text("said"), "before 1 of its commands");
    assert_contains(read_text("log"), "\"Bot\" has joined");
    assert_null(strstr(read_text("out.json"), "held_keys"));
    assert_int_equal(count_files("state/cairn/servers"), 0);
}

TEST(a_server_that_is_killed_comes_back_and_its_console_is_obeyed) {
    write_file("bot.jsonl",
               text_bytes(quoted(
                   "{'step': 0, 'op': 'add', 'part': {'name': 'kept', 'shape': 'box',"
                   " 'position': [9, 9, 9]}}\n{'step': 0, 'op': 'remove', 'part': 'nothing'}\n")));
    run_script(
        "start --wait 2\n"
        "\"$cairn\" join $invite --name Bot --commands bot.jsonl --threads 1 2>said & guest=$!\n"
        "await 'line 2' said\n"
        "printf 'role watch Bot\\nplayers\\nrole fly\\nplayer\\ninvite\\nremove Bot\\n' >&3\n"
        "wait $guest; test $? = 1 || exit 8\n"
        "kill -9 $server; wait $server; cp served before; cp log warned\n"
        "start --wait 2; kill $server; wait $server || exit 7\n"
        "start --steps 0; wait $server");
    assert_contains(read_text("said"), "the host removed the player");
    assert_contains(read_text("before"), "\"name\": \"Bot\", \"role\": \"watch\"");
    assert_contains(last_line("before"), "{\"invite\": \"cairn://127.0.0.1:");
    assert_contains(read_text("warned"), "expected build, drive or watch");
    assert_contains(read_text("warned"), "did you mean \"players\"");
    assert_contains(read_text("log"), "goes on from where its last server ended");
    assert_contains(last_line("served"), "\"kept\"");
    assert_int_equal(count_files("state/cairn/servers"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_guest_ends_on_the_servers_report_and_names_what_was_refused),
        HOST_TEST(a_server_that_is_killed_comes_back_and_its_console_is_obeyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
