#include "panels/script_faults.h"

#include "document/queries.h"
#include "shell/shell.h"

#include <cairn/script.h>
#include <formats/list.h>

/* Each keystroke makes a new text, so the cache of texts that compile is cleared at this size. */
enum { MOST_REMEMBERED = 256 };

static cairn_value describe_fault(arena *memory, const cairn_script_fault *fault) {
    return RECORD_OF(memory, {"line", VALUE_INTEGER(fault->line)},
                     {"cause", value_copy(memory, &VALUE_TEXT(fault->cause))});
}

static void note_fault(job *work, const byte_buffer *scripts, const cairn_script_fault *fault) {
    FOR_EACH_IN (cairn_scene_script, script, scripts)
        if (script->index == fault->index &&
            !strcmp(script->entity.name ? script->entity.name : "", fault->entity))
            value_set(&work->memory, &work->result, arena_copy(&work->memory, script->source),
                      describe_fault(&work->memory, fault));
}

static bool read_faults(job *work, simulation_context *sim, cairn_error *error) {
    (void)error;
    byte_buffer scripts = scene_scripts(sim->tables.scenes, sim->view->scene, &work->memory);
    work->result = EMPTY_RECORD;
    cairn_script_fault fault;
    for (size_t i = 0; sim->tables.faults->script_fault(sim->simulation, i, &fault); i++)
        note_fault(work, &scripts, &fault);
    return true;
}

static void take_faults(job *work) {
    script_faults *self = work->context;
    self->by_text.type = CAIRN_VALUE_RECORD;
    value_merge(&self->memory, &self->by_text, value_copy(&self->memory, &work->result));
}

void script_faults_update(script_faults *self, shell *owner) {
    uint32_t stopped = shell_snapshot(owner)->stopped_scripts;
    if (stopped != self->stopped_seen)
        runner_post(owner->document->runner, &(job){read_faults, take_faults, self});
    self->stopped_seen = stopped;
}

/* Opening a script compiles it and runs nothing. */
static cairn_value compile(arena *memory, const cairn_host *host, cairn_bytes text) {
    const cairn_script *language = host->find_interface(host, CAIRN_SCRIPT);
    cairn_error error;
    cairn_script_fault fault;
    cairn_scripts *trial = language ? language->open(host, &(cairn_script_source){.text = text}, 1,
                                                     (cairn_bytes){0}, &error)
                                    : NULL;
    if (!trial)
        return VALUE_NULL;
    cairn_value found =
        language->next_fault(trial, &fault) ? describe_fault(memory, &fault) : VALUE_NULL;
    language->close(trial);
    return found;
}

script_problem script_faults_find(script_faults *self, const shell *owner, cairn_bytes text) {
    if (!text.size)
        return (script_problem){0};
    const char *key = arena_copy(shell_scratch(owner), text);
    if (!value_get(&self->by_text, key)) {
        if (self->by_text.count >= MOST_REMEMBERED)
            script_faults_release(self);
        self->by_text.type = CAIRN_VALUE_RECORD;
        value_set(&self->memory, &self->by_text, arena_copy(&self->memory, text),
                  compile(&self->memory, owner->tables.host, text));
    }
    const cairn_value *fault = value_get(&self->by_text, key);
    return (script_problem){value_text(value_get(fault, "cause")),
                            (size_t)value_number(value_get(fault, "line"))};
}

void script_faults_release(script_faults *self) {
    arena_release(&self->memory);
    *self = (script_faults){0};
}
