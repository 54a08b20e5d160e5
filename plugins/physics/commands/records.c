/* The commands that undo an edit. */
#include "commands/edit.h"

json_writer *record_begin(edit *edit, const char *op, const char *key) {
    if (!edit->recording)
        return NULL;
    json_writer *writer = &edit->writer;
    cairn_sink sink = buffer_sink(&edit->records);
    json_writer_start(writer, &sink, JSON_ONE_LINE);
    json_begin_object(writer, JSON_ONE_LINE);
    json_write_key(writer, "op");
    json_write_string(writer, op);
    json_write_key(writer, key);
    return writer;
}

void record_end(edit *edit) {
    json_end_object(&edit->writer);
    json_writer_finish(&edit->writer);
    *ARRAY_ADD(world_scratch(edit->world), edit->record_ends) = edit->records.size;
}

void record_reversal(edit *edit, const draft *before, const draft *after, uint32_t roles) {
    json_writer *writer = record_begin(edit, "set", before->family->noun);
    if (!writer)
        return;
    json_write_unsigned(writer, draft_id(before));
    json_write_key(writer, "values");
    write_reversal(writer, &edit->world->model, before, after, roles);
    if (before->family == &part_family && roles & (ROLE_POSE | ROLE_VELOCITY)) {
        json_write_key(writer, "alone");
        json_write_boolean(writer, true);
    }
    record_end(edit);
}

void record_motion(edit *edit, uint32_t slot, uint32_t roles) {
    if (!edit->recording)
        return;
    draft present;
    draft_object(&present, edit->world, CAIRN_PART, slot);
    record_reversal(edit, &present, &present, roles);
}

cairn_bytes record_text(const edit *edit, uint32_t index) {
    size_t start = index ? edit->record_ends.items[index - 1] : 0;
    return (cairn_bytes){edit->records.data + start, edit->record_ends.items[index] - start};
}

bool records_write(const edit *edit, const cairn_sink *sink) {
    uint32_t count = edit->record_ends.count;
    if (count == 1)
        return sink->write(sink->context, edit->records.data, edit->records.size);
    json_writer writer;
    json_writer_start(&writer, sink, JSON_ONE_LINE);
    json_begin_object(&writer, JSON_ONE_LINE);
    json_write_key(&writer, "op");
    json_write_string(&writer, "group");
    json_write_key(&writer, "commands");
    json_begin_array(&writer, JSON_ONE_LINE);
    while (count--)
        json_write_raw(&writer, record_text(edit, count));
    json_end_array(&writer);
    json_end_object(&writer);
    return json_writer_finish(&writer);
}
