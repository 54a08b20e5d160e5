/* `cairn ray`. */
#include "commands/commands.h"
#include "commands/report.h"
#include "formats/error.h"

static cairn_value hit_value(arena *memory, const cairn_simulation_view *view,
                             const cairn_hit *hit) {
    return RECORD_OF(memory, {"part", report_target(view, hit->part)},
                     {"distance", VALUE_NUMBER(hit->distance)},
                     {"point", value_of_doubles(memory, hit->point, 3)},
                     {"normal", value_of_floats(memory, hit->normal, 3)});
}

static bool cast(const cairn_simulation_view *view, const request *asked, cairn_error *error) {
    if (!view->queries)
        return error_set(error, "%s: the plugin casts no rays", view->library_path);
    cairn_hit hit;
    /* To the plugin a reach of zero is no limit, but --max 0 means just what it says. */
    bool is_hit = view->queries->cast_ray(view->world, &asked->ray, NULL, &hit) &&
                  !(asked->given & OPTION(MAX) && asked->ray.reach == 0 && hit.distance > 0);
    arena memory = {0};
    return output_print(is_hit ? hit_value(&memory, view, &hit) : VALUE_NULL, &memory, error);
}

exit_status command_ray(const request *asked, cairn_error *error) {
    session run;
    bool done =
        session_open(&run, asked, asked->operands[0], error) && cast(run.view, asked, error);
    session_close(&run);
    return done ? STATUS_DONE : STATUS_FAILED;
}
