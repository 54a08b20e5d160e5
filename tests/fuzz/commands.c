/* Command streams, on a small world with a scene. Each command is applied, undone and applied
 * again; unlike `cairn run`, the stream goes on past one that is refused. */
#include "inventor.h"
#include "mutation.h"
#include "rig.h"
#include "simulation/stream.h"
#include "target.h"

#include <formats/text.h>

enum { MOST_STEPS = 16 };

static const char yard[] =
    "{\"cairn\": 1, \"parts\": ["
    "{\"name\": \"ground\", \"layer\": \"terrain\", \"shape\": {\"type\": \"plane\"}},"
    "{\"name\": \"fan\", \"shape\": {\"type\": \"box\", \"size\": [2, 1, 1]}}],"
    "\"constraints\": [{\"name\": \"axle\", \"type\": \"hinge\", \"b\": \"fan\"}],"
    "\"app\": {\"cairn.scene\": {\"entities\": [{\"name\": \"blade\", \"part\": \"fan\", "
    "\"bindings\": [{\"key\": \"w\", \"constraint\": \"axle\", \"property\": "
    "\"motor.speed\"}]}]}}}";

/* What the inventor, who knows only physics, never says. */
static const char *const other_commands[] = {
    "{\"step\": 1, \"op\": \"key\", \"key\": \"w\", \"down\": true}",
    "{\"step\": 1, \"op\": \"add\", \"entity\": {\"name\": \"lamp\", \"parent\": \"blade\", "
    "\"light\": {\"type\": \"spot\", \"color\": [1, 1, 0]}}}",
    "{\"step\": 2, \"op\": \"set\", \"entity\": \"blade\", \"values\": {\"name\": \"vane\", "
    "\"material\": {\"roughness\": 0.5}, \"transform\": {\"position\": [0, 1, 0]}}}",
    "{\"step\": 3, \"op\": \"remove\", \"entity\": 1}",
    "{\"step\": 0, \"op\": \"set\", \"app\": \"notes\", \"value\": {\"$base64\": \"AP8=\"}}",
    "{\"step\": 2, \"op\": \"set\", \"tunable\": \"substeps\", \"value\": 2}",
    "{\"step\": 2, \"op\": \"group\", \"commands\": [{\"op\": \"set\", \"app\": \"notes\", "
    "\"value\": [1]}, {\"op\": \"add\", \"entity\": {\"part\": 1}}, {\"op\": \"remove\", "
    "\"part\": \"fan\"}, {\"op\": \"remove\", \"app\": \"notes\"}]}",
};

static void make(uint64_t *seed, byte_buffer *input) {
    cairn_simulation *world = rig_open(text_bytes(yard));
    rig_invent(seed, world, 4 + random_below(seed, 20), input);
    simulation_close(world);
    for (size_t i = 0; i < sizeof other_commands / sizeof *other_commands; i++) {
        if (!random_below(seed, 4)) {
            buffer_append_text(input, other_commands[i]);
            buffer_append_text(input, "\n");
        }
    }
}

static bool apply_and_undo(cairn_simulation *world, const cairn_command *command) {
    byte_buffer before = {0}, inverse = {0}, after = {0};
    cairn_sink text = buffer_sink(&inverse);
    cairn_command_sink sink = command_encoder(&text);
    cairn_error error = {""};
    rig_write_text(world, &before);
    bool is_taken = simulation_apply(world, command, &sink, &error);
    if (is_taken)
        require(simulation_apply_json(world, buffer_bytes(&inverse), NULL, &error),
                "an inverse applies", &error);
    else
        require_message(&error);
    rig_write_text(world, &after);
    /* What a key sets off is for the key's release to end. */
    if (!is_taken || !strstr(buffer_text(&inverse), "\"key\""))
        require_same(&before, &after,
                     is_taken ? "an inverse restores the text" : "a refusal changes nothing");
    require(!is_taken || simulation_apply(world, command, NULL, &error),
            "a command that was undone applies again", &error);
    buffer_release(&before);
    buffer_release(&inverse);
    buffer_release(&after);
    return is_taken;
}

static bool follow(const command_stream *stream) {
    cairn_simulation *world = rig_open(text_bytes(yard));
    bool is_taken = true;
    for (size_t i = 0, steps = 0; i < stream->count; i++) {
        for (; steps < stream->commands[i].step && steps < MOST_STEPS; steps++)
            rig_step(world, 1);
        is_taken &= apply_and_undo(world, &stream->commands[i].command);
    }
    return rig_exercise(world) && is_taken;
}

static bool run(cairn_bytes input) {
    command_stream stream = {0};
    cairn_error error = {""};
    bool is_read = stream_parse(&stream, input, &error);
    if (!is_read)
        require_message(&error);
    bool is_taken = is_read && follow(&stream);
    stream_release(&stream);
    return is_taken;
}

const fuzz_target commands_target = {"commands", make, mutate_json_lines, run};
