/* What the stages of a plan share: room to sort in, and lists of runs. */
#include "prepare/plan.h"

sort_entry *plan_sort_space(frame_plan *plan, size_t count) {
    return list_reserve(plan->resources->context, &plan->order, sizeof(sort_entry), 2 * count);
}

bool plan_add_run(frame_plan *plan, list *runs, const draw_run *run) {
    draw_run *last = runs->count ? (draw_run *)runs->items + (runs->count - 1) : NULL;
    if (last && last->views == run->views && run_continues(last, run)) {
        last->count += run->count;
        return true;
    }
    draw_run *added = list_append(plan->resources->context, runs, sizeof *added);
    if (added) {
        *added = *run;
    }
    return added != NULL;
}
