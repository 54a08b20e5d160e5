/* Draws worlds offscreen: the scene plugin describes a frame, and the renderer draws it. */
#ifndef HOST_VIDEO_STUDIO_H
#define HOST_VIDEO_STUDIO_H

#include "formats/buffer.h"

#include <cairn/exports.h>
#include <cairn/scene_view.h>

typedef struct studio {
    const cairn_renderer_interface *rendering;
    const cairn_scene_views *views;
    const cairn_scenes *scenes;
    cairn_renderer *renderer;
    cairn_view *view;
    cairn_video settings;
    bool holds_framing; /* a world with no camera keeps the one that framed its first picture */
    cairn_render_camera framing;
    double followed_at[3]; /* where the followed part was last seen */
    byte_buffer parts, previous, static_parts, constraints;
    double previous_time;
    cairn_render_camera camera; /* of the last picture */
    byte_buffer pixels;         /* of the last picture: RGBA, top row first */
} studio;

/* `settings` with each zero replaced by its default. Accepts NULL. */
cairn_video studio_complete_settings(const cairn_video *settings);

/* Close it even after a failure. */
bool studio_open(studio *set, const cairn_host *host, const cairn_video *settings,
                 cairn_error *error);
void studio_close(studio *set);

/* Remembers the world as it stands, before a step. */
void studio_remember(studio *set, const cairn_simulation_view *world);
/* Draws a world that has a scene, `fraction` of the way from what was remembered to now. */
bool studio_draw(studio *set, const cairn_simulation_view *world, double fraction,
                 cairn_error *error);

#endif
