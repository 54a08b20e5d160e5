#include "runner/messages.h"
#include "shell/shell.h"

#include <formats/list.h>

/* FNV-1a. */
static uint64_t hash_scripts(shell *self) {
    uint64_t hash = 0xCBF29CE484222325U;
    byte_buffer scripts = document_scripts(self->document);
    FOR_EACH_IN (cairn_scene_script, script, &scripts)
        for (size_t i = 0; i < script->source.size; i++)
            hash = (hash ^ ((const uint8_t *)script->source.data)[i]) * 0x100000001B3U;
    return hash;
}

static void count_runs(shell *self) {
    run_count *runs = &self->notices.runs;
    bool is_running = shell_snapshot(self)->run.state != CAIRN_RUN_STOPPED;
    runs->begun += is_running && !runs->is_running;
    runs->is_running = is_running;
}

static bool is_stale(shell *self, notice *shown) {
    const run_count *runs = &self->notices.runs;
    bool is_of_script = strstr(shown->entry.message, MESSAGE_SCRIPT_STOPPED);
    if (shown->origin.is_known)
        return (shown->origin.run && shown->origin.run != runs->begun) ||
               (is_of_script && shown->origin.scripts != hash_scripts(self));
    /* The log runs ahead of the snapshot, which shows the notice's world only once no job is left.
     */
    if (document_settle(self->document, 0)) {
        count_runs(self);
        shown->origin = (notice_origin){true, runs->is_running ? runs->begun : 0,
                                        is_of_script ? hash_scripts(self) : 0};
    }
    return false;
}

bool stale_notices_hide(shell *self) {
    bool hid = false;
    count_runs(self);
    for (size_t i = 0; i < self->notices.count; i++) {
        notice *shown = notices_at(&self->notices, i);
        if (shown->hidden_at > self->widgets_time && shown->entry.level > CAIRN_LOG_INFO &&
            is_stale(self, shown)) {
            shown->hidden_at = 0;
            hid = true;
        }
    }
    return hid;
}
