#include "gltf/losses.h"

#include <formats/error.h>
#include <formats/list.h>
#include <formats/log.h>
#include <formats/text.h>
#include <inttypes.h>
#include <stdio.h>

/* A cause names this many subjects and counts the rest, so that it cannot flood the log. */
#define MOST_SUBJECTS 200
#define LINE_BYTES 500 /* of subjects, which leaves room in an entry for the path and the cause */

typedef struct loss {
    const char *cause;
    byte_buffer subjects; /* labels */
    size_t unnamed;
} loss;

label label_of(const char *noun, const char *name, uint64_t number) {
    label made;
    if (name && *name)
        snprintf(made.text, sizeof made.text, "%s %s", noun, text_quote(name).text);
    else
        snprintf(made.text, sizeof made.text, "%s %" PRIu64, noun, number);
    return made;
}

static loss *find_or_add(losses *lost, const char *cause) {
    FOR_EACH_IN (loss, each, &lost->causes)
        if (!strcmp(each->cause, cause))
            return each;
    arena *memory = lost->causes.memory;
    loss *added = buffer_extend(&lost->causes, sizeof *added);
    if (added)
        *added = (loss){arena_copy(memory, text_bytes(cause)), {.memory = memory}, 0};
    return added;
}

void losses_add(losses *lost, label subject, const char *cause, ...) {
    cairn_error clause;
    va_list arguments;
    va_start(arguments, cause);
    error_set_list(&clause, cause, arguments);
    va_end(arguments);
    loss *found = find_or_add(lost, clause.message);
    if (!found)
        return;
    FOR_EACH_IN (label, each, &found->subjects)
        if (!strcmp(each->text, subject.text))
            return;
    if (LIST_COUNT(&found->subjects, label) < MOST_SUBJECTS)
        LIST_ADD(&found->subjects, subject);
    else
        found->unnamed++;
}

void losses_report(const losses *lost, const cairn_host *host, const char *path) {
    FOR_EACH_IN (loss, each, &lost->causes) {
        cairn_error line = {""};
        FOR_EACH_IN (label, subject, &each->subjects) {
            if (strlen(line.message) > LINE_BYTES) {
                host_log(host, CAIRN_LOG_WARNING, "%s: %s: %s", path, each->cause, line.message);
                line.message[0] = '\0';
            }
            error_set(&line, "%s%s%s", line.message, *line.message ? ", " : "", subject->text);
        }
        if (each->unnamed)
            error_set(&line, "%s, and %zu more", line.message, each->unnamed);
        host_log(host, CAIRN_LOG_WARNING, "%s: %s: %s", path, each->cause, line.message);
    }
}
