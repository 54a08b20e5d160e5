/* `cairn ray`. */
#include "commands/commands.h"
#include "commands/report.h"
#include "formats/error.h"

static void write_hit(json_writer *writer, const cairn_simulation_view *view,
                      const cairn_hit *hit) {
    json_begin_object(writer, JSON_ONE_LINE);
    json_write_key(writer, "part");
    report_write_target(writer, view, hit->part);
    output_number(writer, "distance", hit->distance);
    json_write_key(writer, "point");
    json_write_doubles(writer, hit->point, 3);
    json_write_key(writer, "normal");
    json_write_floats(writer, hit->normal, 3);
    json_end_object(writer);
}

static bool cast(const cairn_simulation_view *view, const request *asked, cairn_error *error) {
    if (!view->queries)
        return error_set(error, "%s: the plugin casts no rays", view->library_path);
    cairn_hit hit;
    /* To the plugin a reach of zero is no limit, but --max 0 means just what it says. */
    bool is_hit = view->queries->cast_ray(view->world, &asked->ray, NULL, &hit) &&
                  !(asked->given & OPTION(MAX) && asked->ray.reach == 0 && hit.distance > 0);
    json_writer writer;
    output_begin(&writer);
    if (is_hit)
        write_hit(&writer, view, &hit);
    else
        json_write_null(&writer);
    return output_end(&writer, error);
}

exit_status command_ray(const request *asked, cairn_error *error) {
    session run;
    bool done =
        session_open(&run, asked, asked->operands[0], error) && cast(run.view, asked, error);
    session_close(&run);
    return done ? STATUS_DONE : STATUS_FAILED;
}
