#include "panels/script_faults.h"

#include "document/queries.h"
#include "runner/list.h"
#include "shell/shell.h"

#include <cairn/script.h>

/* Each keystroke makes a new text, so the cache of texts that compile is cleared at this size. */
enum { MOST_REMEMBERED = 256 };

static json_t *fault_to_json(const cairn_script_fault *fault) {
    return json_pack("{si ss}", "line", (int)fault->line, "cause", fault->cause);
}

static void note_fault(json_t *by_text, const byte_buffer *scripts,
                       const cairn_script_fault *fault) {
    FOR_EACH (cairn_scene_script, script, scripts)
        if (script->index == fault->index &&
            !strcmp(script->entity.name ? script->entity.name : "", fault->entity))
            json_object_setn_new(by_text, script->source.data, script->source.size,
                                 fault_to_json(fault));
}

static bool read_faults(job *work, simulation_context *sim, cairn_error *error) {
    (void)error;
    byte_buffer scripts = {0};
    panels_read_scripts(sim->tables.scenes, sim->view->scene, &scripts);
    work->result = json_object();
    cairn_script_fault fault;
    for (size_t i = 0; sim->tables.faults->script_fault(sim->simulation, i, &fault); i++)
        note_fault(work->result, &scripts, &fault);
    buffer_release(&scripts);
    return true;
}

static json_t *known_faults(script_faults *self) {
    if (!self->by_text)
        self->by_text = json_object();
    return self->by_text;
}

static void take_faults(job *work) {
    json_object_update(known_faults(work->context), work->result);
}

void script_faults_update(script_faults *self, shell *owner) {
    uint32_t stopped = shell_snapshot(owner)->stopped_scripts;
    if (stopped != self->stopped_seen)
        runner_post(owner->document->runner, &(job){read_faults, take_faults, self});
    self->stopped_seen = stopped;
}

/* Opening a script compiles it and runs nothing. */
static json_t *compile(const cairn_host *host, cairn_bytes text) {
    const cairn_script *language = host->find_interface(host, CAIRN_SCRIPT);
    cairn_error error;
    cairn_script_fault fault;
    cairn_scripts *trial = language ? language->open(host, &(cairn_script_source){.text = text}, 1,
                                                     (cairn_bytes){0}, &error)
                                    : NULL;
    if (!trial)
        return json_null();
    json_t *found = language->next_fault(trial, &fault) ? fault_to_json(&fault) : json_null();
    language->close(trial);
    return found;
}

script_problem script_faults_find(script_faults *self, const shell *owner, cairn_bytes text) {
    if (!text.size)
        return (script_problem){0};
    if (!json_object_getn(known_faults(self), text.data, text.size)) {
        if (json_object_size(self->by_text) >= MOST_REMEMBERED) {
            json_object_clear(self->by_text);
            self->stopped_seen = 0;
        }
        json_object_setn_new(self->by_text, text.data, text.size,
                             compile(owner->tables.host, text));
    }
    const json_t *fault = json_object_getn(self->by_text, text.data, text.size);
    return (script_problem){json_string_value(json_object_get(fault, "cause")),
                            (size_t)json_integer_value(json_object_get(fault, "line"))};
}

void script_faults_release(script_faults *self) {
    json_decref(self->by_text);
}
