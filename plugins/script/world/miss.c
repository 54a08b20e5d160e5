#include "world/miss.h"

#include "world/handle.h"

#include <formats/error.h>
#include <formats/hint.h>
#include <formats/list.h>
#include <formats/text.h>

void miss_note(name_miss *miss, cairn_kind kind, const char *name) {
    size_t length = strlen(name);
    if (length >= sizeof miss->name)
        return;
    miss->happened = true;
    miss->kind = kind;
    memcpy(miss->name, name, length + 1);
}

void miss_explain(const name_miss *miss, const cairn_script_world *world, const char *cause,
                  cairn_error *report) {
    if (!miss->happened || !(strstr(cause, "a nil value") || strstr(cause, "got nil")))
        return;
    word_hint hint = {.given = miss->name};
    byte_buffer ids = {0};
    LIST_READ(&ids, cairn_id, world->physics->list, world->world, miss->kind);
    FOR_EACH_IN (cairn_id, id, &ids) {
        const char *name = world->physics->name(world->world, *id);
        if (name && strcmp(name, miss->name) != 0)
            hint_offer(&hint, name);
    }
    buffer_release(&ids);
    error_set(report, "%s; world.%s found nothing named %s", cause, handle_kind_names[miss->kind],
              text_quote(miss->name).text);
    if (hint.nearest)
        error_set(report, "%s: did you mean %s?", report->message, text_quote(hint.nearest).text);
}
