#include "replay/text.h"

#include "formats/error.h"
#include "formats/json_slices.h"
#include "formats/value.h"
#include "simulation/sections.h"
#include "simulation/stored_world.h"

#include <cairn/scene.h>

static void add_motion(const world_state *state, const record_change *record, arena *memory,
                       cairn_value *object) {
    const cairn_part_state *part =
        record->kind == RECORD_PART ? world_state_part(state, record->id) : NULL;
    const cairn_constraint_state *joint =
        record->kind == RECORD_CONSTRAINT ? world_state_constraint(state, record->id) : NULL;
    if (part) {
        value_set(memory, object, "position", value_of_doubles(memory, part->position, 3));
        value_set(memory, object, "rotation", value_of_floats(memory, part->rotation, 4));
    }
    if (part && !(part->flags & CAIRN_PART_STATIC)) {
        value_set(memory, object, "velocity", value_of_floats(memory, part->velocity, 3));
        value_set(memory, object, "spin", value_of_floats(memory, part->spin, 3));
    }
    if (joint && joint->flags & CAIRN_CONSTRAINT_HAS_COORDINATE && joint->coordinate != 0)
        value_set(memory, object, "coordinate", VALUE_NUMBER(joint->coordinate));
}

bool text_write_object(const replay_cursor *moment, const record_change *record,
                       json_writer *writer, cairn_error *error) {
    if (record->kind > RECORD_CONSTRAINT) {
        json_write_raw(writer, record->text);
        return true;
    }
    arena memory = {0};
    cairn_value object;
    bool done = json_read(&memory, record->text, &object, error);
    if (done) {
        add_motion(&moment->state, record, &memory, &object);
        value_write(writer, &object);
    }
    done = done && (!memory.failed || error_out_of_memory(error));
    arena_release(&memory);
    return done;
}

static bool write_list(const replay_cursor *moment, record_kind kind, const char *key,
                       json_writer *writer, cairn_error *error) {
    json_write_key(writer, key);
    json_begin_array(writer, JSON_ONE_LINE);
    bool done = true;
    size_t index = 0;
    for (const record_change *record; done && (record = cursor_next_record(moment, kind, &index));)
        done = text_write_object(moment, record, writer, error);
    json_end_array(writer);
    return done;
}

static void write_members(cairn_bytes object, json_writer *writer) {
    arena memory = {0};
    for (json_slicer member = json_slice_object(object); json_slice_next(&member);) {
        const char *key = json_slice_text(&memory, member.key);
        json_write_key(writer, key ? key : "");
        json_write_raw(writer, member.value);
    }
    arena_release(&memory);
}

bool text_write_scene(const replay_cursor *moment, byte_buffer *section, cairn_error *error) {
    const record_change *rest = cursor_record(moment, RECORD_SCENE, 0);
    if (!rest)
        return true;
    cairn_sink sink = buffer_sink(section);
    json_writer writer;
    json_writer_start(&writer, &sink, JSON_ONE_LINE);
    json_begin_object(&writer, JSON_ONE_LINE);
    bool done = write_list(moment, RECORD_ENTITY, "entities", &writer, error) &&
                write_list(moment, RECORD_RESOURCE, "resources", &writer, error);
    write_members(rest->text, &writer);
    json_end_object(&writer);
    return (json_writer_finish(&writer) || error_out_of_memory(error)) && done;
}

static bool write_physics(const replay_cursor *moment, byte_buffer *text, cairn_error *error) {
    static const char *const keys[] = {"parts",    "constraints", "forces",
                                       "settings", "layers",      "shapes"};
    const world_state *state = &moment->state;
    cairn_sink sink = buffer_sink(text);
    json_writer writer;
    json_writer_start(&writer, &sink, JSON_ONE_LINE);
    json_begin_object(&writer, JSON_ONE_LINE);
    value_write_member(&writer, "cairn", VALUE_INTEGER(1));
    value_write_member(&writer, "step", VALUE_INTEGER(state->step));
    value_write_member(&writer, "time", VALUE_NUMBER(state->time));
    value_write_member(&writer, "next_id", VALUE_INTEGER(state->next_id));
    for (record_kind kind = RECORD_SETTINGS; kind <= RECORD_SHAPES; kind++) {
        const record_change *record = cursor_record(moment, kind, 0);
        if (!record)
            continue;
        json_write_key(&writer, keys[kind]);
        json_write_raw(&writer, record->text);
    }
    bool done = true;
    for (record_kind kind = RECORD_PART; done && kind <= RECORD_FORCE; kind++)
        done = write_list(moment, kind, keys[kind], &writer, error);
    json_end_object(&writer);
    return (json_writer_finish(&writer) || error_out_of_memory(error)) && done;
}

static bool gather_sections(const replay_cursor *moment, chunk_list *sections, cairn_error *error) {
    byte_buffer scene = {0};
    bool done =
        text_write_scene(moment, &scene, error) &&
        (!scene.size || section_set(sections, CAIRN_SCENE_SECTION, buffer_bytes(&scene), error));
    buffer_release(&scene);
    size_t index = 0;
    for (const record_change *record;
         done && (record = cursor_next_record(moment, RECORD_SECTION, &index));) {
        const char *name = record->text.data;
        size_t start = strlen(name) + 1;
        done = section_check_name(name, error) &&
               section_set(sections, name, (cairn_bytes){name + start, record->text.size - start},
                           error);
    }
    return done;
}

bool text_write_world(const replay_cursor *moment, byte_buffer *text, cairn_error *error) {
    world_extras extras = {0};
    bool done = write_physics(moment, text, error) &&
                gather_sections(moment, &extras.sections, error) &&
                extras_add_to_text(&extras, text, error);
    extras_release(&extras);
    return done;
}
