/* What the stages of a plan share: room to sort in, and lists of runs. */
#include "prepare/plan.h"

sort_entry *plan_sort_space(frame_plan *plan, size_t count) {
    buffer_clear(&plan->order);
    return context_extend(plan->resources->context, &plan->order, 2 * count * sizeof(sort_entry));
}

void plan_add_run(frame_plan *plan, byte_buffer *runs, const draw_run *run) {
    draw_run *last = runs->size ? (draw_run *)(runs->data + runs->size) - 1 : NULL;
    if (last && last->views == run->views && run_continues(last, run))
        last->count += run->count;
    else
        context_append(plan->resources->context, runs, run, sizeof *run);
}
