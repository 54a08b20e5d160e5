#include "client/divergence.h"

#include <formats/error.h>
#include <formats/list.h>
#include <formats/text.h>
#include <inttypes.h>

static const char *const aspect_names[CAIRN_ASPECT_COUNT] = {
    [CAIRN_ASPECT_RUN] = "the run's moment",
    [CAIRN_ASPECT_MOTION] = "the parts' motion",
    [CAIRN_ASPECT_MODEL] = "the parts, joints and forces",
    [CAIRN_ASPECT_SOLVER] = "the solver's state",
    [CAIRN_ASPECT_SCENE] = "the scene",
    [CAIRN_ASPECT_SCRIPTS] = "the scripts' memory",
    [CAIRN_ASPECT_RULES] = "the rules' memory",
    [CAIRN_ASPECT_SECTIONS] = "the application sections",
};

void divergence_note(divergence *self, const shared_world *world, const char *what) {
    error_set(&self->report, "it was the host's at step %" PRIu64 ", and at step %" PRIu64 " %s",
              self->good_step, world_status(world).step, what);
}

bool divergence_name_aspects(const short_checksum *own, const short_checksum *hosts,
                             cairn_error *what) {
    bool differs = false;
    for (size_t aspect = 0; aspect < CAIRN_ASPECT_COUNT; aspect++) {
        if (!memcmp(own->sums[aspect], hosts->sums[aspect], sizeof *own->sums))
            continue;
        if (differs)
            error_set(what, "%s; %s", what->message, aspect_names[aspect]);
        else
            error_set(what, "these differed: %s", aspect_names[aspect]);
        differs = true;
    }
    return differs;
}

/* Their poses and velocities, bit for bit. */
static bool moves_alike(const cairn_part_state *a, const cairn_part_state *b) {
    const size_t start = offsetof(cairn_part_state, position),
                 end = offsetof(cairn_part_state, mass);
    return b && !memcmp((const char *)a + start, (const char *)b + start, end - start);
}

void divergence_compare_parts(divergence *self, const shared_world *world,
                              const byte_buffer *before) {
    const cairn_simulation_view *view = world->view;
    byte_buffer after = {0};
    LIST_READ(&after, cairn_part_state, view->physics->read_parts, view->world,
              CAIRN_PART_ANY_MOTION);
    size_t count = 0;
    cairn_id first = 0;
    FOR_EACH_IN (cairn_part_state, part, &after)
        if (!moves_alike(part, find_id(before->data, LIST_COUNT(before, cairn_part_state),
                                       sizeof *part, part->id)))
            first = count++ ? first : part->id;
    buffer_release(&after);
    if (!count)
        return;
    const char *name = view->physics->name(view->world, first);
    cairn_error label;
    if (name)
        error_set(&label, "%s", text_quote(name).text);
    else
        error_set(&label, "%" PRIu64, first);
    if (count > 1)
        error_set(&label, "%s and %zu more", label.message, count - 1);
    error_set(&self->report, "%s. By step %" PRIu64 ", part %s moved differently",
              self->report.message, world_status(world).step, label.message);
}
