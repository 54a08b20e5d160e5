/* Where the time of a step and of a frame goes. */
#include "shell/shell.h"
#include "widgets/controls.h"

static phrase summarize_steps(const plot_data *kept) {
    double sum = 0, worst = 0;
    for (size_t i = 0; i < kept->count; i++) {
        double seconds = plot_data_at(kept, i)->step_seconds;
        sum += seconds;
        worst = seconds > worst ? seconds : worst;
    }
    if (!kept->count)
        return phrase_of("No steps yet");
    return phrase_of("Step: mean %.2f ms, worst %.2f ms", 1e3 * sum / (double)kept->count,
                     1e3 * worst);
}

static void draw_profiler(shell *self, void *state) {
    (void)state;
    const display *screen = &self->display;
    cairn_render_statistics drawn = {.size = sizeof drawn};
    if (screen->graphics.renderer)
        screen->graphics.rendering->statistics(screen->graphics.renderer, &drawn);
    control_label("summary", 0, GUI_FAINT_TEXT,
                  phrase_of("%s  ·  Frame: %.1f ms, %s, %s", summarize_steps(&self->plot_data).text,
                            1e3 * screen->frame_seconds,
                            phrase_count(drawn.draw_calls, "draw call").text,
                            phrase_count(drawn.triangles, "triangle").text)
                      .text);
    gui_tooltip(drawn.device);
    plot_counters(self, "ms", "Whole step");
}

const panel profiler_panel = {"Profiler", SIDE_BOTTOM, draw_profiler, .plots = true};
